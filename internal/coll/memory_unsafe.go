package coll

import "unsafe"

// address serves only to compare buffers, which are on the heap and stay put.
func address(mem []byte) int { return int(uintptr(unsafe.Pointer(unsafe.SliceData(mem)))) }

// slotsAt views the start of a member's part.
func slotsAt(mem []byte) *[slotCount]slot {
	return (*[slotCount]slot)(unsafe.Pointer(unsafe.SliceData(mem[:slotsSize])))
}
