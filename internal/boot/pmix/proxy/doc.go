// Package proxy lets a static program call a shared library.
//
// A static program has no dynamic loader, and so no dlopen. It also cannot count on
// a helper program being installed. So this package makes one: an executable of
// 2 KiB, written to memory, that names the system's loader and C library. Its code
// (routines_*.s) does one thing. It reads a function's address and arguments from a
// socket, makes the call, and writes the result back. All else, from dlopen to
// starting threads, is done by such calls. What arguments point to lies in memory
// that both processes map.
//
// The helper is no child of the program and blocks all signals, so neither a wait
// for children nor a signal to the job meets it. It exits when its sockets close.
package proxy
