package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"
	_ "image/jpeg"
	"image/png"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

const maxPixels = 64 << 20

var errBadJob = errors.New("cannot make a thumbnail")

// A Job asks for a picture that fits a square of Side pixels.
type Job struct {
	Picture []byte
	Side    int
}

// thumbnail runs in the workers, and returns a PNG file.
var thumbnail = pool.Register("thumbnail", func(ctx context.Context, job Job) ([]byte, error) {
	picture, err := decode(job.Picture)
	if err != nil {
		return nil, fmt.Errorf("%w: %w; send a PNG, JPEG or GIF of at most %d pixels", errBadJob, err, maxPixels)
	}
	from := picture.Bounds()
	longer := max(from.Dx(), from.Dy(), job.Side)
	to := image.Pt(max(from.Dx()*job.Side/longer, 1), max(from.Dy()*job.Side/longer, 1))
	small := image.NewRGBA(image.Rectangle{Max: to})
	corner := func(x, y int) image.Point { return from.Min.Add(image.Pt(x*from.Dx()/to.X, y*from.Dy()/to.Y)) }
	for y := range to.Y {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range to.X {
			small.Set(x, y, average(picture, image.Rectangle{Min: corner(x, y), Max: corner(x+1, y+1)}))
		}
	}
	var file bytes.Buffer
	err = png.Encode(&file, small)
	return file.Bytes(), err
})

func decode(file []byte) (image.Image, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if header.Width*header.Height > maxPixels {
		return nil, fmt.Errorf("it is %d by %d", header.Width, header.Height)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	return picture, err
}

func average(picture image.Image, area image.Rectangle) color.Color {
	var red, green, blue, alpha int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, a := picture.At(x, y).RGBA()
			red, green, blue, alpha = red+int(r), green+int(g), blue+int(b), alpha+int(a)
		}
	}
	n := max(area.Dx()*area.Dy(), 1)
	return color.RGBA64{R: uint16(red / n), G: uint16(green / n), B: uint16(blue / n), A: uint16(alpha / n)}
}
