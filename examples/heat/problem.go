package main

import "math"

// The plate is the unit square. Its steady temperature u obeys -∇²u = heating. The
// heaters have a shape for which u is known, and the plate's rim is held at that
// temperature, so the answer can be checked.

// radius is how far a heater spreads.
const radius = 0.05

// A heater of negative power cools.
var heaters = []struct{ x, y, power float64 }{
	{0.27, 0.30, 1.0},
	{0.76, 0.70, 0.8},
	{0.50, 0.54, 0.25},
	{0.72, 0.24, -0.9},
	{0.24, 0.76, -0.8},
}

// blurred is the square of the distance to a heater, but never less than radius².
func blurred(dx, dy float64) float64 { return dx*dx + dy*dy + radius*radius }

func heating(x, y float64) (sum float64) {
	for _, h := range heaters {
		d := blurred(x-h.x, y-h.y)
		sum += h.power * 4 * radius * radius / (d * d)
	}
	return sum
}

func exact(x, y float64) (sum float64) {
	for _, h := range heaters {
		sum -= h.power * math.Log(blurred(x-h.x, y-h.y))
	}
	return sum
}
