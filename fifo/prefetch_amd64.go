package fifo

// prefetchForWrite starts to take p's line from the other core's cache.
//
//go:noescape
func prefetchForWrite(p *byte)

// prefetch starts to fetch the line at p.
//
//go:noescape
func prefetch(p *byte)
