package main

import (
	"bytes"
	"fmt"
	"image"
	"strings"
)

// A canvas is a picture in inks. Drawing outside it is ignored.
type canvas struct {
	w, h int
	pix  []ink
}

func newCanvas(w, h int) *canvas { return filled(w, h, blank) }

func filled(w, h int, k ink) *canvas { return &canvas{w, h, bytes.Repeat([]ink{k}, w*h)} }

// art reads a picture whose rows are separated by white space.
func art(text string) *canvas {
	rows := strings.Fields(text)
	for _, row := range rows {
		if len(row) != len(rows[0]) {
			panic(fmt.Sprintf("paint: row %q must be as long as %q", row, rows[0]))
		}
	}
	return &canvas{len(rows[0]), len(rows), []ink(strings.Join(rows, ""))}
}

func (c *canvas) contains(x, y int) bool { return x >= 0 && y >= 0 && x < c.w && y < c.h }

func (c *canvas) at(x, y int) ink {
	if !c.contains(x, y) {
		return blank
	}
	return c.pix[y*c.w+x]
}

// set draws one pixel. Blank draws nothing, and shade shows only where nothing else does.
func (c *canvas) set(x, y int, k ink) {
	if c.contains(x, y) && k != blank && (k != shade || c.at(x, y) == blank) {
		c.pix[y*c.w+x] = k
	}
}

// each draws the ink that f gives for every pixel.
func (c *canvas) each(f func(x, y int) ink) *canvas {
	for i := range c.pix {
		c.set(i%c.w, i/c.w, f(i%c.w, i/c.w))
	}
	return c
}

func (c *canvas) draw(x, y int, src *canvas) *canvas {
	for i, k := range src.pix {
		c.set(x+i%src.w, y+i/src.w, k)
	}
	return c
}

func (c *canvas) rect(x, y, w, h int, k ink) *canvas { return c.draw(x, y, filled(w, h, k)) }

// oval fills the ellipse inside a rectangle.
func (c *canvas) oval(x, y, w, h int, k ink) *canvas {
	return c.draw(x, y, newCanvas(w, h).each(func(i, j int) ink {
		dx, dy := (2*i+1-w)*h, (2*j+1-h)*w
		if dx*dx+dy*dy > w*w*h*h {
			return blank
		}
		return k
	}))
}

func (c *canvas) crop(x, y, w, h int) *canvas { return newCanvas(w, h).draw(-x, -y, c) }

func (c *canvas) mirrored() *canvas {
	return newCanvas(c.w, c.h).each(func(x, y int) ink { return c.at(c.w-1-x, y) })
}

// swapped returns a copy in which each ink of from is replaced by its match in to.
func (c *canvas) swapped(from, to string) *canvas {
	return newCanvas(c.w, c.h).each(func(x, y int) ink {
		if i := strings.IndexByte(from, c.at(x, y)); i >= 0 {
			return to[i]
		}
		return c.at(x, y)
	})
}

// outlined returns a copy of the same size with a line around what is drawn.
func (c *canvas) outlined(k ink) *canvas {
	line := newCanvas(c.w, c.h).each(func(x, y int) ink {
		if c.at(x-1, y) == blank && c.at(x+1, y) == blank && c.at(x, y-1) == blank && c.at(x, y+1) == blank {
			return blank
		}
		return k
	})
	return line.draw(0, 0, c)
}

// inked returns a copy that is a pixel larger on each side, with a dark outline.
func (c *canvas) inked() *canvas { return c.crop(-1, -1, c.w+2, c.h+2).outlined('k') }

// centred returns a copy in the middle of a canvas of the given size.
func (c *canvas) centred(w, h int) *canvas { return c.crop((c.w-w)/2, (c.h-h)/2, w, h) }

// noise returns a number in [0, n) that depends only on its arguments.
func noise(x, y, seed, n int) int {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return int((h ^ h>>16) % uint32(n))
}

// trimmed returns a copy with no blank margin.
func (c *canvas) trimmed() *canvas {
	var drawn image.Rectangle
	for i, k := range c.pix {
		if k != blank {
			drawn = drawn.Union(image.Rect(i%c.w, i/c.w, i%c.w+1, i/c.w+1))
		}
	}
	return c.crop(drawn.Min.X, drawn.Min.Y, drawn.Dx(), drawn.Dy())
}

// doubled returns a copy of twice the size, whose slopes stay smooth.
func (c *canvas) doubled() *canvas {
	return newCanvas(2*c.w, 2*c.h).each(func(x, y int) ink {
		dx, dy := x%2*2-1, y%2*2-1
		x, y = x/2, y/2
		if k := c.at(x+dx, y); k == c.at(x, y+dy) && k != c.at(x-dx, y) && k != c.at(x, y-dy) {
			return k
		}
		return c.at(x, y)
	})
}
