package main

func things() []tag {
	gem := art("..CCc.. .CwCcc. CCCccdd .cccdd. ..cdd.. ...d...")
	heart := art(".rr...rr. rRRr.rrrr rRrrrrrrm rrrrrrrrm .rrrrrrm. ..rrrrm.. ...rrm... ....m....")
	key := art(".YYy........ Yy.yy....... y...yYYYYyyy yy.yo...y.yo .ooo....o.o.")
	floating := func(name string, c canvas, light rune) tag {
		return animate(name, 140, 6, func(i int) canvas {
			return newCanvas(c.w+2, c.h+6).draw(0, []int{0, 1, 2, 3, 2, 1}[i], c.inked()).glowing(28, light)
		})
	}
	spike := art("..w.. ..J.. .JJj. .JJj. .Jjj. JJjji Jjjii Jjjii")
	spikes := newCanvas(16, 16)
	for x := range 3 {
		spikes.draw(5*x, 7+x%2, spike.inked())
	}
	return []tag{
		floating("gem", gem, 'c'), floating("heart", heart, 'r'), floating("key", key, 'y'),
		still("life", heart.inked()), still("lost-life", heart.swapped("rRm", "iii").inked()),
		still("wand", art("..........oYY. ..hnnNNNNNyYwY ..........oYY.").inked().crop(-8, 0, 24, 5)),
		animate("bolt", 50, 2, func(i int) canvas { return art(".yYy. yYwYy YwwwY yYwYy .yYy.").stretched(5-i, 5-i).glowing(22, 'y') }),
		animate("venom", 90, 2, func(i int) canvas {
			return art(".ggg. gGwgg gGGgg gggge .gee.").stretched(5+i, 6-i).inked().glowing(22, 'g')
		}),
		still("glow", glow(128, rgb(0xffb060), .22)),
		still("spikes", spikes), still("door", door()), still("lift", lift()),
		animate("exit", 110, 6, archway),
	}
}

func door() canvas {
	c := newCanvas(14, 46).each(func(x, y int) ink {
		switch {
		case y%18 > 2 && y%18 < 6 && x%4 == 1 && y%18 == 4:
			return palette['J']
		case y%18 > 2 && y%18 < 6:
			return palette['i']
		}
		return palette[rune("Nnnnh"[x%5])]
	})
	return c.draw(3, 26, art(".YYyy. Yykkyo Yykkyo yyykyo yyykyo .oooo.").inked()).inked()
}

func lift() canvas {
	return newCanvas(46, 6).each(func(x, y int) ink {
		switch {
		case y >= 2 && y <= 3 && x%10 >= 1 && x%10 <= 4:
			return palette[rune("Cc"[y-2])]
		case y == 5 && (x < 3 || x > 42):
			return ink{}
		}
		return palette[rune("Jjjjii"[y])]
	}).inked()
}

// archway is the way to the next level, with rings of light that run inward.
func archway(frame int) canvas {
	return newCanvas(32, 48).each(func(x, y int) ink {
		r := distance(2*x-31, min(2*y-44, 0)) / 2
		switch {
		case r > 16:
			return ink{}
		case r > 15 || r > 11 && r <= 12:
			return palette['k']
		case r > 11 && y%6 == 0:
			return palette['i']
		case r > 11:
			return palette['j']
		}
		return palette[rune("vvupuv"[(int(distance(2*x-31, y-30)/3)+frame)%6])]
	}).glowing(80, 'p')
}
