package main

import "math"

// The stones repeat after this many pixels, so that cells can share tiles.
const stonePeriod, stoneSize = 32, 8

// stoneAt returns the middle of the stone that has a pixel, and whether the pixel lies in a crack.
func stoneAt(x, y int) (midX, midY int, crack bool) {
	const across = stonePeriod / stoneSize
	nearest, second := math.Inf(1), math.Inf(1)
	for i := range 9 {
		column, row := x/stoneSize+i%3-1, y/stoneSize+i/3-1
		px := column*stoneSize + noise(column&(across-1), row&(across-1), 2, stoneSize)
		py := row*stoneSize + noise(column&(across-1), row&(across-1), 3, stoneSize-2)
		d := distance(2*(px-x), 3*(py-y))
		if d < nearest {
			midX, midY = px, py
		}
		nearest, second = min(nearest, d), min(second, max(nearest, d))
	}
	return midX, midY, second-nearest < 2.4
}

// depth returns how far a pixel is from the air, in steps of 4 pixels, up to 5.
func (c *cave) depth(x, y int) int {
	for step := range 5 {
		for i := range 9 {
			if reach := 4*step + 4; !c.solid(x+(i%3-1)*reach, y+(i/3-1)*reach) {
				return step
			}
		}
	}
	return 5
}

// paintRock draws stones that fade into the dark, moss on all that faces up, and the planks.
func (c *cave) paintRock() canvas {
	return newCanvas(c.w*cell, c.h*cell).each(func(x, y int) ink {
		if !c.solid(x, y) {
			return c.plankInk(x, y)
		}
		thickness := 3 + noise(x%stonePeriod/2, 0, 4, 3)
		for up := 1; up <= thickness+1; up++ {
			if !c.solid(x, y-up) {
				return []ink{c.moss[0], c.moss[1], c.moss[2], c.deep}[min(up-1, 1)+up/thickness+up/(thickness+1)]
			}
		}
		midX, midY, crack := stoneAt(x, y)
		light := []float64{.85, .6, .36, .2, .1, 0}[c.depth(midX, midY)]
		switch {
		case !c.solid(x-1, y) || !c.solid(x+1, y) || !c.solid(x, y+1):
			light = .1
		case crack:
			light *= .25
		case y < midY-1:
			light *= 1.15
		case y > midY+1:
			light *= .75
		}
		return mix(c.deep, c.rock, light)
	})
}

func (c *cave) plankInk(x, y int) ink {
	column, row := x/cell, y/cell
	x, y = x%cell, y%cell
	end := x < 6 && c.at(column-1, row) != plank || x > 9 && c.at(column+1, row) != plank
	switch {
	case c.at(column, row) != plank:
	case y < 5 && x == 15 || y == 4:
		return palette['k']
	case y == 2 && x%11 == 2:
		return palette['y']
	case y < 4:
		return palette[rune("Nnnh"[y])]
	case end && y < 8 && (x%11 == 2 || x%11 == 3):
		return palette['h']
	}
	return ink{}
}

// A light is one of lightInks, at a place in cells.
type light struct {
	kind int
	x, y float64
}

var lightInks = []ink{rgb(0xff9a40), rgb(0x40c8ff), rgb(0xff60c0)}

// paintDecor draws what grows and hangs behind the heroes, and returns the lights that it gives.
func (c *cave) paintDecor() (canvas, []light) {
	crystal := art("....C..... ...CCc.... ...Ccd..C. C..Ccd.Ccd Cc.Ccd.Ccd Ccdccdccd. .cdccdcdd. .cddcddd..").swapped("cC", "dc").inked()
	mushroom := art("..pppp.... .pPppPp... uppppppu.. .uuuuuu... ...JJ..pP. ...Jj.uuuu ...Jj..J.. ...Jj..j..").inked()
	out := newCanvas(c.w*cell, c.h*cell)
	var lights []light
	for i, g := range c.cells {
		column, row := i%c.w, i/c.w
		x, y, luck := column*cell, row*cell, noise(column, row, 5, 12)
		switch {
		case g == plank && (c.at(column-1, row) == air || c.at(column+1, row) == air):
			c.paintChain(out, column, row)
		case g != air:
		case c.at(column, row+1) == rock && luck < 2:
			out.draw(x+2, y+7, []canvas{crystal, mushroom}[luck])
			lights = append(lights, light{1 + luck, float64(column) + .5, float64(row) + .7})
		case c.at(column, row+1) == rock:
			for blade := range cell {
				height := max(noise(blade, luck%3, 6, 9)-4, 0)
				out.rect(x+blade, y+cell-height, 1, height, c.moss[1+blade%2])
			}
		case c.at(column, row-1) == rock && luck < 5:
			length := 10 + 6*(luck%3)
			for j := range length {
				half := (length - j) * 5 / length
				out.rect(x+7-half, y+j, 2*half+1, 1, mix(c.deep, c.rock, .3)).rect(x+7-half, y+j, half/2+1, 1, mix(c.deep, c.rock, .55))
			}
		case c.at(column, row-1) == rock && luck < 8:
			for j := range 14 * (luck - 4) {
				out.rect(x+7+j/4%2, y+j, 1, 1, c.moss[2])
				if j%4 == 2 {
					out.rect(x+5+j/4%2*4, y+j, 2, 1, c.moss[1+j/8%2])
				}
			}
		}
	}
	for _, at := range c.flames {
		c.paintChain(out, at[0], at[1])
		lights = append(lights, light{0, float64(at[0]) + .5, float64(at[1]) + .5})
	}
	return out, lights
}

// paintChain hangs a cell from whatever is above it.
func (c *cave) paintChain(out canvas, column, row int) {
	link := art(".i. i.i i.i .i.")
	for y := row*cell - 4; c.at(column, y/cell) == air; y -= 4 {
		out.draw(column*cell+6, y, link)
	}
}

// lantern returns the frames of a hanging flame.
func lantern() (frames []canvas) {
	for _, flame := range []string{"ooyoo oyYyo oYwYo yYwYy oyYyo", "oyooo oyYoo yYwyo yYwYy oyYyo", "ooooo ooYyo oywYy yYwYy oyYyo"} {
		cage := art("...j... ..jii.. jjjiiii i.....i i.....i i.....i i.....i i.....i jjjiiii ..iii..").draw(1, 3, art(flame))
		frames = append(frames, newCanvas(cell, cell).draw(3, -1, cage.inked()))
	}
	return frames
}

// paintBackdrop draws a picture that repeats sideways: the far one is opaque, and the near one only pillars and teeth.
func (c *cave) paintBackdrop(far bool) canvas {
	const width = 384
	height, seed, shade := c.h*cell, 8, mix(c.air, c.deep, .3)
	out := newCanvas(width, height)
	if far {
		seed, shade = 9, mix(c.air, c.haze, .2)
		out.each(func(x, y int) ink {
			band := 8 - abs((y+2*((x+y)%2))%272-136)/17
			return mix(c.air, c.haze, float64(band)/10)
		})
	}
	for i := range 14 {
		middle, girth := i*width/14+noise(i, 0, seed, 20), 7+noise(i, 1, seed, 12)
		waist, gap := height/4+noise(i, 2, seed, height/2), noise(i, 3, seed, 170)-30
		for y := range height {
			half := (abs(y-waist)-gap)*girth/130 + noise(i, y/5, seed, 2)
			if abs(y-waist) < gap || !far && i%2 == 0 {
				continue
			}
			for x := middle - half; x <= middle+half; x++ {
				k := shade
				if x < middle-half+2 {
					k = mix(shade, c.haze, .25)
				}
				out.SetNRGBA((x+width)%width, y, k)
			}
		}
	}
	return out
}
