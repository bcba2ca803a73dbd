package reduce

//go:generate go run ./gen

// tier is a set of vector loops for one instruction set.
type tier struct {
	name  string
	width int                        // bytes in a vector
	find  func(name string) loopFunc // nil for a loop that the tier lacks
}

// tiers lists what this CPU can run, the best last.
var tiers = append([]tier{{"Go", 0, func(string) loopFunc { return nil }}}, vectorTiers()...)

// Instructions names the kernels in use: "AVX-512", "AVX2" or "Go".
func Instructions() string { return tiers[len(tiers)-1].name }
