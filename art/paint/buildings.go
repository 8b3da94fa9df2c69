package main

// headroom is how far a building's picture rises above its footprint.
const headroom = 16

func masonry(w, h int) *canvas {
	return newCanvas(w, h).each(func(x, y int) ink {
		switch {
		case y%4 == 3, (x+y/4*4)%8 == 7:
			return 's'
		case y%4 == 0:
			return 'g'
		}
		return 'G'
	})
}

func planks(w, h int) *canvas {
	return newCanvas(w, h).each(func(_, y int) ink { return "oow"[y%3] })
}

// roof returns rows of shingles in a ramp of three inks, narrower at the ridge by inset on each side.
func roof(w, h, inset int, ramp string) *canvas {
	return newCanvas(w, h).each(func(x, y int) ink {
		edge := min(x, w-1-x) - inset*(h-1-y)/(h-1)
		joint := (x + y/4*3) % 6
		switch {
		case edge < 0:
			return blank
		case y == 0, edge == 0 && x < w/2:
			return ramp[2]
		case y == h-1, edge == 0, y%4 == 0 && joint != 0, y%4 == 3 && joint == 0:
			return ramp[0]
		case y%4 == 2 && joint > 1 && joint < 5 && noise((x+y/4*3)/6, y, w, w) > x:
			return ramp[2]
		}
		return ramp[1]
	})
}

// thatch returns three layers of straw with rounded shoulders.
func thatch(w, h int) *canvas {
	return newCanvas(w, h).each(func(x, y int) ink {
		edge := min(x, w-1-x) - (h-y)*(h-y)*8/(h*h)
		row := (y + noise(x, y/7, 0, 2)) % 7
		switch {
		case edge < 0:
			return blank
		case y == 2:
			return 'w'
		case y == h-1, row == 6, edge < 2 && x > w/2:
			return 'o'
		case row > 3-noise(x, y/7, 1, 3)-x*3/w+2:
			return 'Y'
		}
		return 'y'
	})
}

// plaster is a timber-framed wall on a stone footing, shaded by its eaves.
func plaster(w, h int) *canvas {
	c := filled(w, h, 'm').rect(0, 0, w, 3, 'D').rect(0, 0, 2, h, 'w').rect(w-2, 0, 2, h, 'w')
	return c.rect(0, 0, w, 1, 'W').draw(0, h-3, masonry(w, 3).rect(0, 2, w, 1, 's'))
}

func door() *canvas {
	return art(`..WWWW.. .WowowW. WoowowwW WoowowwW WoowowwW WoowoywW WoowowwW WoowowwW WwwwwwwW gggggggg`)
}

func window() *canvas {
	return art(`.WWWWW. .WxWcW. .WcWbW. .WbWbW. 3r3p3r3 .wwwww.`)
}

func chimney() *canvas { return art(`gggg SSSS gGGs GGss gGGs GGss`).inked() }

func hut() *canvas {
	c := newCanvas(32, 32+headroom).draw(3, 30, planks(26, 16)).rect(3, 30, 26, 2, 'W')
	c.rect(3, 32, 1, 14, 'd').rect(28, 32, 1, 14, 'w').draw(7, 36, door().swapped("ow", "rR")).draw(18, 35, window())
	return c.draw(1, 9, thatch(30, 21)).outlined('k').draw(20, 5, chimney()).rect(2, 44, 30, 4, shade)
}

func hall() *canvas {
	c := newCanvas(48, 32+headroom).draw(3, 29, plaster(42, 17)).draw(1, 8, roof(46, 21, 4, "Rrq"))
	c.draw(6, 34, window()).draw(35, 34, window())
	gable := newCanvas(24, 16).each(func(x, y int) ink {
		switch in := y - max(x-12, 11-x); {
		case in < 0, in > 4 && y == 15 && (x < 3 || x > 20):
			return blank
		case in < 5:
			return "kqrRD"[in]
		}
		return 'm'
	})
	c.rect(15, 29, 18, 14, 'm').rect(15, 29, 1, 14, 'w').rect(32, 29, 1, 14, 'w').draw(12, 17, gable)
	c.draw(21, 25, art(".wwww. wxxWxw wxxWxw wxWWxw wxxxxw .wwww."))
	leaf := art(`...WWW .WWowW .WoowW WooowW WooowW WooowW WoooyW WooowW WooowW WwwwwW gggggg`)
	c.draw(18, 35, leaf).draw(24, 35, leaf.mirrored())
	c.draw(23, 1, art("y....... wbbbb... wbbbbbbb wBBBBB.. w....... w....... w......."))
	return c.outlined('k').rect(2, 44, 46, 4, shade)
}

func wellShaft() *canvas {
	return art(`
		..gggggggggg.. .ggSSSSSSSSgg. ggSNNNNNNNNSgg ggNBBcBBBBBNgg GggBBBBBbBBggG GGggggggggggss
		GGsGGGsGGGsGss ssssssssssssSS GGGGsGGGsGGsss .GGGsGGGsGGsS. ..ssssssssSS..`)
}

func well() *canvas {
	c := newCanvas(cell, cell+headroom).draw(1, 19, wellShaft()).rect(2, 13, 1, 9, 'o').rect(13, 13, 1, 9, 'w')
	c.draw(1, 6, roof(14, 8, 2, "NBb")).draw(6, 14, art(".m.. .m.. owwW owwW"))
	return c.outlined('k').oval(0, 26, 16, 6, shade)
}

// cottage is a house of the level itself, three cells square.
func cottage(ramp string) *canvas {
	c := newCanvas(48, 48).draw(4, 29, plaster(40, 17)).draw(1, 4, roof(46, 25, 5, ramp))
	c.draw(20, 36, door()).draw(9, 34, window()).draw(32, 34, window())
	c.rect(17, 30, 1, 13, 'w').rect(30, 30, 1, 13, 'w')
	c.draw(12, 14, art("...mm... ..mmmm.. .mWWWWm. mmWxcWmm mmWcbWmm DDWWWWDD").inked())
	return c.outlined('k').draw(33, 1, chimney()).rect(3, 44, 44, 4, shade)
}

// site is a house's bare frame over a half-laid floor, for a footprint of w by h pixels.
func site(w, h int) *canvas {
	bottom := h + headroom
	c := newCanvas(w, bottom).rect(1, headroom+3, w-2, h-3, 'D').rect(0, headroom+4, w, h-5, 'D')
	c.rect(2, headroom+4, w-4, h-5, 'd').draw(3, headroom+7, masonry(w-6, h-10).inked().crop(1, 0, w-6, h-8).swapped("k", "S"))
	c.rect(6, headroom+11, w-12, h-17, 'D')
	for row := range 4 {
		c.draw(6, headroom+11+3*row, planks(w-12-row*w/8, 3))
	}

	frame, eaves, half := newCanvas(w, bottom), bottom-19, w/2
	for _, x := range []int{3, w - 5} {
		frame.rect(x, eaves, 1, 16, 'm').rect(x+1, eaves, 1, 16, 'd')
	}
	frame.rect(half-1, eaves-16, 1, 16, 'm').rect(half, eaves-16, 1, 16, 'd')
	for x := 1; x < half; x++ {
		y := eaves - x*16/half
		frame.draw(x, y, art("m d")).draw(w-1-x, y, art("m d"))
	}
	frame.rect(1, eaves, w-2, 1, 'm').rect(1, eaves+1, w-2, 1, 'd').draw(half-1, eaves-21, art("wrrrr wrrR. wR... w.... w...."))
	c.draw(0, 0, frame.outlined('W'))

	for y := eaves - 1; y < bottom-2; y += 3 {
		c.draw(w-14, y, art("Wo...oW WdddddW WoWWWoW"))
	}
	return c
}

func wellSite() *canvas {
	c := newCanvas(cell, cell+headroom).draw(1, 21, wellShaft().crop(0, 0, 14, 8).swapped("NBbc", "kWWw"))
	c.rect(2, 14, 1, 9, 'o').rect(13, 17, 1, 6, 'o').draw(3, 14, art("rrr rr."))
	return newCanvas(c.w, c.h).oval(0, 19, 16, 13, 'D').draw(0, 0, c.outlined('k'))
}
