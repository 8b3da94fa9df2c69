package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strings"
)

type ink = color.NRGBA

func rgb(hex uint32) ink { return ink{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255} }

// palette gives the letters of [art] their colours. A capital is the lighter one.
var palette = map[rune]ink{
	'k': rgb(0x120e1e), 'w': rgb(0xfffbea),
	'o': rgb(0xd9822b), 'y': rgb(0xffc53d), 'Y': rgb(0xfff0a0),
	's': rgb(0xffcfa3), 'h': rgb(0x6b3a2a), 'n': rgb(0x8f5a36), 'N': rgb(0xc48a52),
	'm': rgb(0x9c2448), 'r': rgb(0xf0435a), 'R': rgb(0xffa3a8),
	'b': rgb(0x3a62c8), 'B': rgb(0x6a9cf5),
	'd': rgb(0x2588b8), 'c': rgb(0x52dcf0), 'C': rgb(0xd0fbff),
	'e': rgb(0x2c7a46), 'g': rgb(0x62c84e), 'G': rgb(0xc0f27c),
	'v': rgb(0x46286e), 'u': rgb(0x7a44b0), 'p': rgb(0xc07ce8), 'P': rgb(0xf2d6ff),
	'i': rgb(0x4a4e6a), 'j': rgb(0x8088a8), 'J': rgb(0xd0d8ec),
}

// mix returns the colour that lies a part t of the way from a to b.
func mix(a, b ink, t float64) ink {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + float64((float64(b)-float64(a))*t)) }
	return ink{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: part(a.A, b.A)}
}

// A canvas is a picture. Drawing outside it is ignored.
type canvas struct {
	*image.NRGBA
	w, h int
}

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h)), w, h} }

// art reads a picture whose rows are separated by white space.
func art(text string) canvas {
	rows := strings.Fields(text)
	c := newCanvas(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, letter := range row {
			c.SetNRGBA(x, y, palette[letter])
		}
	}
	return c
}

// each sets every pixel for which f gives a colour.
func (c canvas) each(f func(x, y int) ink) canvas {
	for i := range c.w * c.h {
		if k := f(i%c.w, i/c.w); k.A > 0 {
			c.SetNRGBA(i%c.w, i/c.w, k)
		}
	}
	return c
}

func (c canvas) has(x, y int) bool { return c.NRGBAAt(x, y).A > 0 }

func (c canvas) draw(x, y int, src canvas) canvas {
	draw.Draw(c.NRGBA, src.Rect.Add(image.Pt(x, y)), src.NRGBA, image.Point{}, draw.Over)
	return c
}

func (c canvas) rect(x, y, w, h int, k ink) canvas {
	return c.draw(x, y, newCanvas(w, h).each(func(int, int) ink { return k }))
}

func (c canvas) crop(x, y, w, h int) canvas {
	return newCanvas(w, h).each(func(i, j int) ink { return c.NRGBAAt(x+i, y+j) })
}

func (c canvas) centred(w, h int) canvas { return c.crop((c.w-w)/2, (c.h-h)/2, w, h) }

// stretched returns a copy of another size.
func (c canvas) stretched(w, h int) canvas {
	return newCanvas(w, h).each(func(x, y int) ink { return c.NRGBAAt((2*x+1)*c.w/(2*w), (2*y+1)*c.h/(2*h)) })
}

// swapped returns a copy in which each letter's colour of from is replaced by its match in to.
func (c canvas) swapped(from, to string) canvas {
	return newCanvas(c.w, c.h).each(func(x, y int) ink {
		for i, letter := range from {
			if c.NRGBAAt(x, y) == palette[letter] {
				return palette[rune(to[i])]
			}
		}
		return c.NRGBAAt(x, y)
	})
}

// inked returns a copy that is a pixel larger on each side, with a dark outline.
func (c canvas) inked() canvas {
	return newCanvas(c.w+2, c.h+2).each(func(x, y int) ink {
		if c.has(x-2, y-1) || c.has(x, y-1) || c.has(x-1, y-2) || c.has(x-1, y) {
			return palette['k']
		}
		return ink{}
	}).draw(1, 1, c)
}

// glow returns a round light, which fades to its edge in steps.
func glow(size int, k ink, strength float64) canvas {
	return newCanvas(size, size).each(func(x, y int) ink {
		near := max(1-distance(2*x+1-size, 2*y+1-size)/float64(size), 0)
		near = math.Ceil(near*12) / 12
		k.A = uint8(255 * strength * near * near)
		return k
	})
}

// glowing returns the picture in the middle of a halo.
func (c canvas) glowing(size int, letter rune) canvas {
	return glow(size, palette[letter], .5).draw(0, 0, c.centred(size, size))
}

func (c canvas) png() []byte {
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, c.NRGBA) // a buffer takes every write
	return out.Bytes()
}

func distance(dx, dy int) float64 { return math.Sqrt(float64(dx*dx + dy*dy)) }

func abs(n int) int { return max(n, -n) }

// noise returns a number in [0, n) that depends only on its arguments.
func noise(x, y, seed, n int) int {
	h := uint32(x)*73856093 ^ uint32(y)*19349663 ^ uint32(seed+7)*83492791
	for range 2 {
		h = (h ^ h>>16) * 0x45d9f3b
	}
	return int((h ^ h>>16) % uint32(n))
}
