package main

import "math"

const cell = 16 // the side of a tile, in pixels

// A mask has a bit for each neighbour that has the same surface as a tile,
// clockwise from north as in Tiled's terrain sets.
type mask uint8

var compass = [8][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

const (
	surrounded mask = 0xff
	sides      mask = 0x55 // north, east, south and west
)

func (m mask) has(dx, dy int) bool {
	for i, d := range compass {
		if d == [2]int{dx, dy} {
			return m>>i&1 == 1
		}
	}
	return false
}

// reduced drops the corners that make no visible difference, which leaves 47 masks.
func (m mask) reduced() mask {
	for i := 1; i < len(compass); i += 2 {
		if d := compass[i]; !m.has(d[0], 0) || !m.has(0, d[1]) {
			m &^= 1 << i
		}
	}
	return m
}

// depth returns how many pixels inside the surface a pixel lies, with corners
// rounded, and whether the nearest edge is above it.
func (m mask) depth(x, y int) (depth int, belowEdge bool) {
	const radius = 11
	depth = cell
	nearer := func(d int, above bool) {
		if d < depth {
			depth, belowEdge = d, above
		}
	}
	for i := 1; i < len(compass); i += 2 {
		sx, sy := compass[i][0], compass[i][1]
		dx, dy := x, y
		if sx > 0 {
			dx = cell - 1 - x
		}
		if sy > 0 {
			dy = cell - 1 - y
		}
		beside, over := m.has(sx, 0), m.has(0, sy)
		if !beside {
			nearer(dx, false)
		}
		if !over {
			nearer(dy, sy < 0)
		}
		switch {
		case !beside && !over && dx < radius && dy < radius:
			nearer(radius-hypot(radius-dx, radius-dy), sy < 0 && dy <= dx+2)
		case beside && over && !m.has(sx, sy):
			nearer(hypot(dx, dy), sy < 0 && dy >= dx)
		}
	}
	return depth, belowEdge
}

func hypot(x, y int) int { return int(math.Round(math.Sqrt(float64(x*x + y*y)))) }

// ragged is depth with a wobble that lines up from one tile to the next.
func (m mask) ragged(x, y int) (depth int, belowEdge bool) {
	depth, belowEdge = m.depth(x, y)
	const wobble = "0001110000011000"
	return depth - int(wobble[(x+y)%cell]-'0'), belowEdge
}

// grass returns a tile with the given number of tufts.
func grass(tufts int) *canvas {
	c := filled(cell, cell, '4')
	shapes := []string{"3.3 .3.", "5.. 5.5", "..3 3.3 3..", "55"}
	for i := range tufts {
		c.draw(1+noise(i, tufts, 1, 12), 1+(i*5+tufts*3)%12, art(shapes[(i+tufts)%len(shapes)]))
	}
	return c
}

func dirt(m mask, variant int) *canvas {
	c := filled(cell, cell, 'd')
	for i, speck := range []string{"DD", "mm", "D", "m. DD"}[:2+(int(m)+variant)%3] {
		c.draw(noise(i, variant, int(m), 14), noise(variant, i+9, int(m), 14), art(speck))
	}
	return c.each(func(x, y int) ink {
		switch d, _ := m.ragged(x, y); {
		case d < 1:
			return '4'
		case d == 1:
			return '3'
		case d == 2:
			return 'D'
		}
		return blank
	})
}

// paving is laid over dirt, so that roads run into it.
func paving(m mask, _ int) *canvas {
	stones := art(`
		GgggggGGGggggGGg ggggggGgggggggGg ggggggGgggggggGg GggggGGGgggggGGG
		GGGGGGGGGGGGGGGG ggGGggggGGgggggG gggGgggggGgggggg gggGgggggGgggggg
		ggGGGgggGGGggggG GGGGGGGGGGGGGGGG GgggGGggggggGGgG gggggGgggggggGgg
		gggggGgggggggGgg gggggGgggggggGgg GgggGGGgggggGGGG GGGGGGGGGGGGGGGG`)
	return newCanvas(cell, cell).each(func(x, y int) ink {
		switch d, _ := m.depth(x, y); {
		case d < 3:
			return blank
		case d == 3, d < 6 && (x+y)%6 == 0:
			return 's'
		case d < 6:
			return 'g'
		case d == 6:
			return 'G'
		}
		return stones.at(x, y)
	})
}

func forestFloor(m mask, _ int) *canvas {
	return newCanvas(cell, cell).each(func(x, y int) ink {
		switch d, _ := m.ragged(x, y); {
		case d < 2, d < 4 && (x+y)%2 == 0:
			return '4'
		case d < 11, d < 13 && (x+y)%2 == 0:
			return '3'
		}
		return '2'
	})
}

// meadow is a patch of lighter grass.
func meadow(m mask, _ int) *canvas {
	return grass(int(m)%3).each(func(x, y int) ink {
		if d, _ := m.ragged(x, y); d > 3 || d > 1 && (x+y)%2 == 0 {
			return '6'
		}
		return blank
	}).draw(3+int(m)%7, 5+int(m)%5, art("5.5 .5."))
}

const waterFrames = 4

// water returns one frame of a tile whose foam laps at the bank and whose ripples come and go.
func water(m mask, frame int) *canvas {
	ripples := [waterFrames]string{"..... .cc..", ".cc.. c..cc", "..cc. .c..c", "..... ....."}
	c := filled(cell, cell, 'b')
	c.draw(2+noise(0, 0, int(m), 8), 3, art(ripples[(frame+int(m))%waterFrames]))
	c.draw(2+noise(1, 0, int(m), 8), 11, art(ripples[(frame+2)%waterFrames]).swapped("c", "B"))
	return c.each(func(x, y int) ink {
		d, belowEdge := m.ragged(x, y)
		bank := "4443wc"
		if belowEdge {
			bank = "4443owWB"
		}
		switch {
		case d < 0:
			return '4'
		case d < len(bank):
			return bank[d]
		case d == len(bank) && ((x+y)/2+frame)%waterFrames < 2:
			return 'c'
		}
		return blank
	})
}

// wall is a block of rock that tiles with itself.
func wall() *canvas {
	return masonry(cell, cell).swapped("gGs", "GsS")
}
