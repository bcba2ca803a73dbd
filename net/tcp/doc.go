// Package tcp is the transport that joins ranks with one TCP connection for each
// pair. Programs do not use it directly: it registers itself, package mpi
// imports it, and the setting btl selects it.
//
// A connection is made when either rank first sends, and counts only after both
// ends have proved that they know the job's secret. If both dial at once, the
// lower rank keeps whichever connection it has first. Between nodes, traffic is
// encrypted and authenticated, unless the setting encrypt is off.
//
// The rank that waits reads the sockets itself. A header and the user's bytes
// leave in one system call, and large messages are read straight into their
// place. A thread in epoll wakes a rank that sleeps.
//
// A goroutine sends heartbeats, so a rank that computes is never silent, and
// one that is silent for the liveness limit is lost. A connection that ends
// without a goodbye is lost too.
package tcp
