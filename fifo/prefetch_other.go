//go:build !amd64

package fifo

func prefetchForWrite(*byte) {}

func prefetch(*byte) {}
