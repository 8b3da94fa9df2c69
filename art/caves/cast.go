package main

import "math"

// hero returns the explorer, with the colours of from swapped for those of to.
func hero(from, to string) []tag {
	body := art(`
		....yyyyy...
		...yYYyyyyw.
		...yYyyyyoww
		..ooooooooo.
		...hssssss..
		...hssksks..
		...hssssss..
		...rrrrrrr..
		....bBBbb...
		....bBbbb...
		....nnynn...`).swapped(from, to)
	scarves := []canvas{art("... ..r .rr .r."), art("r.. rrr ... ..."), art("... .rr rr. ...")}
	legs := map[string]canvas{
		"stand": art("....ii.ii... ....ii.ii... ....hhhhhh.."),
		"reach": art("...iii.iii.. ..hi....ih.. ..h......hh."),
		"pass":  art("....iiii.... ...hhii..... .....hhh...."),
		"push":  art("....iiiii... ...ii..hh... ...hh......."),
		"tuck":  art("....ii.iii.. ...hh...hh.. ............"),
	}
	pose := func(stance string, dip, scarf int) canvas {
		return newCanvas(14, 14).draw(1, 11, legs[stance]).draw(1, dip, body).draw(1, 6+dip, scarves[scarf].swapped(from, to)).inked()
	}
	run := animate("run", 70, 6, func(i int) canvas { return pose([]string{"reach", "pass", "push"}[i%3], i%3%2, 1+i%2) })
	run.steps = []int{1, 4}
	standing := pose("stand", 0, 0).swapped("s", "J")
	return []tag{
		animate("idle", 450, 2, func(i int) canvas { return pose("stand", i, 0) }),
		run,
		still("jump", pose("tuck", 0, 0)),
		still("fall", pose("reach", 0, 1)),
		still("fallen", newCanvas(16, 16).each(func(x, y int) ink { return standing.NRGBAAt(18-y, x) })),
		still("face", body.crop(1, 0, 12, 8).inked()),
	}
}

func foes() []tag {
	slime := art(`
		....gggg....
		..ggGGgggg..
		.gGGgggggggg
		.gGggwkgwkg.
		gggggwkgwkgg
		gggggggggggg
		eggggggeegge
		eeggggggggee
		.eeeeeeeeee.`)
	bat := art(`
		.p..p.
		.pppp.
		pyppyp
		pppppp
		.wuuw.
		..uu..`)
	wings := []canvas{
		art("pp............pp upp..........ppu .uup........puu. .u.uu......uu.u. ................ ................ ................"),
		art("................ ................ ..ppp......ppp.. ppuuu......uuupp u.u.u......u.u.u ................ ................"),
		art("................ ................ ....p......p.... ..ppu......upp.. .puuu......uuup. .pu..........up. .u............u."),
	}
	moths := []canvas{art("C.C cdc .b."), art("... cCc .b."), art("... .c. dbd")}
	return []tag{
		animate("slime", 130, 4, func(i int) canvas {
			squash := []int{0, 1, 0, -1}[i]
			c := slime.stretched(12+2*squash, 9-squash).inked()
			return newCanvas(16, 16).draw((16-c.w)/2, 17-c.h, c)
		}),
		animate("bat", 90, 4, func(i int) canvas {
			return newCanvas(16, 16).draw(0, 6, wings[[]int{0, 1, 2, 1}[i]]).draw(5, 8-i/2, bat).inked()
		}),
		animate("moth", 70, 3, func(i int) canvas { return moths[i] }),
	}
}

func queen() []tag {
	body := art(`
		.NN............NN.
		N.NN..........NN.N
		.N.NN.y.yy.y.NN.N.
		....N.yyyyyy.N....
		.....NoyrryoN.....
		....PPPPPPPPPP....
		...PPwPPPPPPwPP...
		..PPPPPPPPPPPPPP..
		..PPPPPPPPPPPPPP..
		.pPPPPPPPPPPPPPPp.
		.pPPPPPPPPPPPPPPp.
		.pPPPPPPPPPPPPPPp.
		..pPPPPPPPPPPPPp..
		.ppPpPPPPPPPPpPpp.
		..ppppPpPPpPpppp..
		...p.pwppppwp.p...
		....vuwuuuuwuv....
		....vuppppppuv....
		....vvuuuuuuvv....
		....vuppppppuv....
		.....vuuuuuuv.....
		.....vuppppuv.....
		......vuuuuv......
		......vuppuv......
		.......vuuv.......
		........vv........`)
	shut := art(".......... .......... v........v .vv....vv. ..vvvvvv.. .v.v..v.v.")
	open := art("..mmmmmm.. .mryyyyrm. mryYkkYyrm mryYkkYyrm .mryyyyrm. ..mmmmmm..")
	dazed := art("..vvvvvv.. .vwkwwkwv. vwwwkkwwwv vwwwkkwwwv .vwkwwkwv. ..vvvvvv..")
	pose := func(eye canvas, span, lift float64) canvas {
		c := newCanvas(70, 54).each(func(x, y int) ink { return wing(math.Abs(float64(x)-34.5)/span, float64(y-27), lift) })
		return c.draw(25, 12, newCanvas(18, 26).draw(0, 0, body).draw(4, 7, eye).inked()).inked()
	}
	flying := func(eye canvas) func(int) canvas {
		return func(i int) canvas { return pose(eye, []float64{1, .85, .6, .85}[i], []float64{0, .1, .3, -.1}[i]) }
	}
	return []tag{
		animate("sleep", 800, 2, func(i int) canvas { return pose(shut, .5+float64(i)/20, -.5) }),
		animate("fly", 90, 4, flying(shut)),
		animate("glare", 70, 4, flying(open)),
		animate("stagger", 80, 2, func(i int) canvas { return pose(dazed, .8, -.4-float64(i)/10) }),
	}
}

// wing returns the colour of the queen's right wings at a point from her middle.
func wing(x, y, lift float64) ink {
	y += float64(x * lift)
	for _, w := range []struct{ x, y, long, wide, slant float64 }{{18, -8, 16, 10, .45}, {13, 9, 12, 8, -.5}} {
		u := (x - w.x) / w.long
		v := (y - w.y + float64((x-w.x)*w.slant)) / w.wide
		edge := math.Sqrt(float64(u*u) + float64(v*v))
		spot := math.Sqrt(float64((u-.3)*(u-.3)*2.2) + float64(v*v))
		switch {
		case edge > 1:
			continue
		case spot < .5:
			return palette[rune("kcdyo"[int(spot*10)])]
		case edge > .88:
			return palette['P']
		case edge > .74:
			return palette['v']
		case int(math.Abs(v/(u+1.2))*9)%3 == 2:
			return palette['p']
		}
		return palette['u']
	}
	return ink{}
}
