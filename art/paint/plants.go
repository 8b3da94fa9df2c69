package main

// A clump is a ball of leaves: its top left corner and its diameter.
type clump struct{ x, y, size int }

// foliage draws clumps from back to front, lit from the top left, in a ramp of
// five inks of which the first is the outline.
func foliage(w, h int, ramp string, clumps ...clump) *canvas {
	c := newCanvas(w, h)
	for n, b := range clumps {
		ball := newCanvas(b.size, b.size).oval(0, 0, b.size, b.size, ramp[1])
		c.draw(b.x, b.y, ball.each(func(x, y int) ink {
			if ball.at(x, y) == blank {
				return blank
			}
			fromLight := 20*hypot(x-b.size*2/5, y-b.size/4)/b.size + noise(x/2, y, n, 4) + 6*(b.y+y)/h
			switch {
			case fromLight < 7:
				return ramp[4]
			case fromLight < 13:
				return ramp[3]
			case fromLight < 18:
				return ramp[2]
			}
			return blank
		}))
	}
	return c.outlined(ramp[0])
}

// broadleaf is a round tree, two cells square.
func broadleaf(ramp string) *canvas {
	trunk := art(`..WWWW.. ..WWWW.. ..wwWW.. ..owwW.. ..owwW.. ..owwW.. .oowwwW. ow.wwW.W`).inked()
	crown := foliage(32, 26, ramp,
		clump{9, 11, 13}, clump{2, 9, 13}, clump{17, 9, 13}, clump{14, 3, 13}, clump{4, 4, 12}, clump{9, 1, 13}, clump{10, 9, 12})
	return newCanvas(32, 32).draw(11, 21, trunk).draw(0, 0, crown).oval(5, 25, 22, 7, shade)
}

func appleTree() *canvas {
	c := broadleaf("02345")
	for _, p := range [][2]int{{7, 12}, {13, 6}, {22, 9}, {16, 16}, {24, 16}} {
		c.draw(p[0], p[1], art("qr rR"))
	}
	return c
}

func pine() *canvas {
	c := newCanvas(32, 32).rect(14, 26, 4, 4, 'W').rect(14, 28, 2, 2, 'w')
	for _, tier := range []struct{ top, height, half int }{{13, 14, 14}, {7, 13, 11}, {1, 11, 7}} {
		c.each(func(x, y int) ink {
			off, row := max(x-16, 15-x), y-tier.top
			hem := tier.height - off*off/50 - (off+1)/2%2
			switch {
			case row < 0 || row >= hem || off > row*tier.half/(tier.height-3) || off >= tier.half:
				return blank
			case row == hem-1 && off < tier.half-3:
				return '0'
			case row == hem-2, x-16+noise(x, y/2, 0, 3) > row/4:
				return '1'
			case 16-x+noise(x, y/2, 1, 3) > row/2+1:
				return '3'
			}
			return '2'
		})
	}
	return c.outlined('0').oval(4, 24, 24, 8, shade)
}

func bush() *canvas {
	return foliage(cell, cell, "01235", clump{4, 2, 9}, clump{1, 6, 8}, clump{7, 6, 8}).oval(0, 10, 16, 6, shade)
}

func berryBush() *canvas {
	return bush().draw(3, 5, art("...p..... ...r...p. .......r. p........ r...p.... ....r...p"))
}

func stump() *canvas {
	return prop(`..mmmm.. .mdoodm. .mddddm. .wmmmmW. .owwwwW. oowwWwWW o..wW..W`)
}

func flowers(petal string, layout int) *canvas {
	c := newCanvas(cell, cell)
	bloom := art(".x. xYx .x. .23").swapped("x", petal)
	for _, p := range [][][2]int{{{2, 2}, {10, 5}, {5, 10}}, {{9, 1}, {3, 7}}}[layout] {
		c.draw(p[0], p[1], bloom)
	}
	return c
}

func mushrooms() *canvas {
	return art(`.rrr..... rxrrr.... RrrxR.... .mx...rx. 3mx3.RrrR ......m3.`).centred(cell, cell)
}

func tallGrass() *canvas {
	return art(`...5..... 5..3..5.. 3..3.3... .3.3.3..5 .32323.3. ..222..2.`).centred(cell, cell)
}

func lilyPads() *canvas {
	return art(`
		...px....... .3pxxp3..... 344pp443.... 34444.33.... .3333B...... ..BBB.......
		........44.. .......44.43 .......3443. ........BBB.`).centred(cell, cell)
}

func reeds() *canvas {
	return art(`
		...w..... ...W...w. w..W...W. W..2...W. W..2.3.2. 2..2.3.2. 2.32.32.. .232322.. .c2222c.. ..cccc...`).centred(cell, cell)
}

// bed is a furrow of soil with one plant on it.
func bed(plant string) *canvas {
	c := filled(cell, cell, 'w').rect(0, 1, cell, 1, 'o').rect(0, 14, cell, 2, 'W')
	return c.draw(0, 0, art(plant).centred(cell, cell).outlined('W'))
}

func cabbage() *canvas {
	return bed(`..3443.. .345543. 34555443 34545543 23455432 .233332. ..2222..`)
}

func pumpkin() *canvas {
	return bed(`....23... ..qq2qq.. .qyqrqqr. qyqqrqqqr qqqqrqqqr qqrqqqrqr .rrrrrrr.`)
}
