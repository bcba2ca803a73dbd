// Package memcopy holds the copy kernels: contiguous ones for memory that
// another core has just written or is about to read, and strided ones for
// datatypes. Each is chosen by cpuid and has a plain Go twin.
package memcopy
