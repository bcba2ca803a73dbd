package main

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
)

// isotherms is the number of bands that lines divide the temperatures into.
const isotherms = 24

// palette runs from cold to hot, as red, green and blue.
var palette = [][3]float64{
	{12, 28, 92}, {38, 104, 178}, {140, 196, 226}, {250, 244, 222}, {250, 178, 88}, {214, 62, 40}, {110, 8, 34},
}

// shade returns the colour of a level from 0 to 1.
func shade(level, brightness float64) color.RGBA {
	at := level * float64(len(palette)-1)
	i := min(int(at), len(palette)-2)
	mix := func(channel int) uint8 {
		from, to := palette[i][channel], palette[i+1][channel]
		return uint8(brightness * (from + (at-float64(i))*(to-from)))
	}
	return color.RGBA{mix(0), mix(1), mix(2), 255}
}

// draw gives each of the n x n points a pixel.
func draw(plate []float64, n int) image.Image {
	coldest := slices.Min(plate)
	span := max(slices.Max(plate)-coldest, math.SmallestNonzeroFloat64)
	level := func(x, y int) float64 { return (plate[min(y, n-1)*n+min(x, n-1)] - coldest) / span }
	band := func(x, y int) int { return min(int(level(x, y)*isotherms), isotherms-1) }

	picture := image.NewRGBA(image.Rect(0, 0, n, n))
	for y := range n {
		for x := range n {
			brightness := 1.0
			if b := band(x, y); b != band(x+1, y) || b != band(x, y+1) {
				brightness = 0.75
			}
			picture.SetRGBA(x, y, shade(level(x, y), brightness))
		}
	}
	return picture
}

// writePicture writes to path, or without one to a new temporary file, and returns
// the file's name.
func writePicture(path string, plate []float64, n int) (string, error) {
	var f *os.File
	var err error
	if path == "" {
		f, err = os.CreateTemp("", "heat-*.png")
	} else {
		f, err = os.Create(path)
	}
	if err != nil {
		return "", err
	}
	return f.Name(), errors.Join(png.Encode(f, draw(plate, n)), f.Close())
}
