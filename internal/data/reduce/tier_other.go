//go:build !amd64

package reduce

func vectorTiers() []tier { return nil }
