package coll

import "unsafe"

// address is what the C library knows a plan by.
func (p *plan) address() uintptr { return uintptr(unsafe.Pointer(p)) }
