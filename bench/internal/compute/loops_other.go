//go:build !amd64

package compute

var stencil, combine, dot, copySquare = plainStencil, plainCombine, plainDot, plainCopySquare
