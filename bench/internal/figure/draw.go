package figure

import "math"

// The palette of Okabe and Ito, which the colour-blind can tell apart.
var palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"}

// Colour returns the colour of a plot's i-th curve.
func Colour(i int) string { return palette[i%len(palette)] }

// LogScale maps low..high to from..to.
func LogScale(low, high, from, to float64) func(float64) float64 {
	return func(v float64) float64 {
		share := 0.5
		if high > low {
			share = math.Log(v/low) / math.Log(high/low)
		}
		return math.Round(100*(from+share*(to-from))) / 100
	}
}
