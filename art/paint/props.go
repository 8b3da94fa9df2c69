package main

// prop outlines a picture and stands it in a cell, on its shadow.
func prop(picture string) *canvas {
	a := art(picture).inked()
	x, y := (cell-a.w)/2, (cell-a.h)/2
	return newCanvas(cell, cell).draw(x, y, a).oval(x-1, min(y+a.h-4, cell-5), a.w+2, 5, shade)
}

func rock() *canvas {
	return prop(`
		...gggG..... ..gggggGs... .ggggGGGss.. .gGGGGGsss.. gGGGGsssSsG. GGGssssSsggs GsssssSSGGss ssssSSSSssSS .SSSSSS.SSS.`)
}

func pebbles() *canvas {
	return art(`.gG...... gGGs..... 3ss3..... ......gG. ......ss3 ..gs..... ..33.....`).centred(cell, cell)
}

func barrel() *canvas {
	return prop(`
		..oooooo.. .oWWWWWWo. .oWwwwwWo. .woooooow. SowowwwwWS oSssSSSSSW ooowowwwwW ooowowwwwW SoowowwwWS .SssSSSSS. ..wwwWWW..`)
}

func haystack() *canvas {
	return prop(`
		.....yy..... ...yyxyyY... ..yxyyyyYY.. .yyyyYyyyYY. .yxyyyyYyYY. yyyYyyyyyYYY RrrrrrrrrRRR yyyyyYyyYYYY yYyyyyyYyYoY .YYoYYYYoYo.`)
}

func woodPile() *canvas {
	log := art(`.ooww. owwwwW wmmmmW mdoodm mdoodm .mmdd.`).inked()
	c := newCanvas(cell, cell)
	for _, p := range [][2]int{{0, 7}, {7, 7}, {4, 1}} {
		c.draw(p[0], p[1], log)
	}
	return c.oval(0, 12, 16, 4, shade)
}

func signpost() *canvas {
	return prop(`....ow..... ddddddddd.. oWWoWWWooo. ooooooooooo oWWWoWWooo. wwwwwwwww.. ....WW..... ....ow..... ....ow..... ....ow.....`)
}

func bench() *canvas {
	return prop(`dddddddddddddd oooooooooooooo .W..........W. dddddddddddddd oooooooooooooo wwwwwwwwwwwwww .W..........W.`)
}

// fence joins its post to the neighbours in m.
func fence(m mask) *canvas {
	c := newCanvas(3*cell, 3*cell) // so that the rails get no outline at the tile's edge
	for _, y := range []int{21, 25} {
		if m.has(-1, 0) {
			c.rect(0, y, 24, 1, 'd').rect(0, y+1, 24, 1, 'o')
		}
		if m.has(1, 0) {
			c.rect(24, y, 24, 1, 'd').rect(24, y+1, 24, 1, 'o')
		}
	}
	if m.has(0, -1) {
		c.rect(23, 0, 2, 20, 'o')
	}
	if m.has(0, 1) {
		c.rect(23, 28, 2, 20, 'o')
	}
	post := art(`.WWW. WmmdW WddoW WdooW WdooW WdooW WdooW WdooW WdooW WoowW .WWW.`)
	return c.outlined('W').draw(22, 19, post).crop(cell, cell, cell, cell).oval(4, 12, 9, 4, shade)
}

// bridge is four cells by two, and spans a stream under its middle two columns.
func bridge() *canvas {
	c := newCanvas(64, 32).rect(7, 2, 50, 29, 'W')
	for x := 8; x < 56; x += 4 {
		c.rect(x, 3, 3, 26, 'o').rect(x, 7+noise(x, 0, 0, 9), 1, 7, 'd').rect(x+2, 12+noise(x, 1, 0, 9), 1, 3, 'w')
	}
	c.rect(7, 5, 50, 1, 'w')
	for _, y := range []int{0, 25} {
		c.rect(7, y, 50, 5, 'k').rect(7, y+1, 50, 1, 'd').rect(7, y+2, 50, 1, 'o').rect(7, y+3, 50, 1, 'w')
		for _, x := range []int{5, 21, 38, 54} {
			c.draw(x, y, art("mmd ddo oow oow wwW").inked())
		}
	}
	return c.rect(20, 31, 24, 1, 'N')
}

// stall is a market stand, two cells square.
func stall() *canvas {
	c := newCanvas(32, 32).rect(3, 12, 2, 18, 'w').rect(27, 12, 2, 18, 'w').rect(5, 12, 22, 9, 'W')
	c.draw(3, 23, planks(26, 7)).rect(2, 21, 28, 2, 'd')
	for i, ramp := range []string{"qrR", "543", "yyY"} {
		c.draw(6+7*i, 18, art(".qrq.. qrrrqr rRrRrR").swapped("qrR", ramp))
	}
	c.draw(1, 2, newCanvas(30, 13).each(func(x, y int) ink {
		stripe := []string{"rR", "xm"}[x/6%2]
		switch {
		case y == 12 && (x%6 == 0 || x%6 == 5), min(x, 29-x) < 2-y/2:
			return blank
		case y > 8:
			return stripe[1]
		}
		return stripe[0]
	}))
	return c.outlined('k').oval(0, 26, 32, 6, shade)
}

// bell hangs from a post and leans by swing, which is -1, 0 or 1.
func bell(swing int) *canvas {
	c := newCanvas(32, 36).draw(11, 29, masonry(10, 4)).rect(15, 22, 2, 7, 'o').rect(16, 22, 1, 7, 'w')
	c.rect(8, 9, 2, 14, 'o').rect(22, 9, 2, 14, 'w').rect(8, 22, 16, 1, 'o').rect(9, 23, 14, 1, 'w')
	c.draw(5, 3, roof(22, 6, 6, "Rrq"))
	body := art(`...WW... ..yyYY.. .yxyyYY. .yxyyYY. .yyyyYY. .yyyyYY. yyyyyYYY YYYYYooo`)
	for y := range body.h {
		c.draw(12+swing*(y/3), 9+y, body.crop(0, y, body.w, 1))
	}
	c = c.rect(15-swing, 17, 2, 1, 'w').outlined('k').oval(8, 30, 16, 6, shade)
	if swing != 0 {
		peal := art(`..x.. ...x. x...x .x..x .x..x x...x ...x. ..x..`)
		if swing < 0 {
			return c.draw(1, 11, peal.mirrored())
		}
		c.draw(26, 11, peal)
	}
	return c
}
