package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"

	"golang.org/x/image/draw"
)

const maxIconSide = 4096

// readIcon returns a file that is a whole PNG.
func readIcon(name string) ([]byte, error) {
	file, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(file))
	if err == nil && max(header.Width, header.Height) > maxIconSide {
		err = fmt.Errorf("it is over the limit of %d pixels a side", maxIconSide)
	}
	if err == nil {
		_, err = png.Decode(bytes.NewReader(file))
	}
	if err != nil {
		return nil, fmt.Errorf("the icon %s must be a PNG: %w", name, err)
	}
	return file, nil
}

// plainIcon is the sign for "play", for a game that has no icon.
func plainIcon() []byte {
	const side = 256
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for x := 48; x < side-32; x++ {
		half := (side - 32 - x) * 9 / 16
		draw.Draw(img, image.Rect(x, side/2-half, x+1, side/2+half), image.NewUniform(color.NRGBA{R: 255, G: 211, B: 94, A: 255}), image.Point{}, draw.Src)
	}
	return encodePNG(img)
}

func encodePNG(img image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer takes every write
	return file.Bytes()
}

// macIcon returns an icon as a file of the type icns, which holds one PNG of 512 pixels a side.
func macIcon(icon []byte) ([]byte, error) {
	const side = 512
	from, err := png.Decode(bytes.NewReader(icon))
	if err != nil {
		return nil, err
	}
	size := from.Bounds().Size()
	longest := max(size.X, size.Y)
	var scaler draw.Scaler = draw.CatmullRom
	if side%longest == 0 {
		scaler = draw.NearestNeighbor // which keeps pixel art sharp
	}
	size = size.Mul(side).Div(longest)
	square := image.NewNRGBA(image.Rect(0, 0, side, side))
	scaler.Scale(square, image.Rectangle{Max: size}.Add(image.Pt(side-size.X, side-size.Y).Div(2)), from, from.Bounds(), draw.Src, nil)
	chunk := func(kind string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
	}
	return chunk("icns", chunk("ic09", encodePNG(square))), nil
}
