package main

import "math"

// A network is a square mesh of unequal resistors. Some nodes also have a wire to
// the node opposite, so that ranks have distant neighbours too. Every node leaks
// to the ground, which makes the matrix positive definite.
type network struct{ side int }

const (
	leak = 0.01 // a lower bound of the eigenvalues
	// A node has at most five wires, and none conducts more than 2.
	largestEigenvalue = 2*5*2 + leak
)

// row returns the entries of a node's equation.
func (w network) row(node int) []entry {
	entries := []entry{{node, leak}}
	wire := func(exists bool, other int) {
		if exists {
			conductance := 1 + float64((node+other)%5)/4
			entries[0].value += conductance
			entries = append(entries, entry{other, -conductance})
		}
	}
	y, x, opposite := node/w.side, node%w.side, w.side*w.side-1-node
	wire(y > 0, node-w.side)
	wire(y < w.side-1, node+w.side)
	wire(x > 0, node-1)
	wire(x < w.side-1, node+1)
	wire(min(node, opposite)%37 == 0, opposite)
	return entries
}

// solution is the voltage at a node.
func solution(node int) float64 { return math.Cos(float64(node) / 100) }
