package main

import "image"

// armySprites returns the sheet of Skirmish: the village's things, and each side's people and buildings.
func armySprites() (all []sprite) {
	for _, s := range sprites() {
		switch s.name {
		case "tree", "woodpile", "shadow", "marker", "ring", "icon/wood", "ui/panel", "ui/button/idle", "ui/button/hover":
			all = append(all, s)
		}
	}
	all = append(all, still("icon/army", swordsIcon(), 0, 0), still("icon/run", bootIcon(), 0, 0),
		still("arrow", art(`xyyyyyyxx`).inked(), 5, 1))
	for _, side := range []struct{ name, ramp string }{{"blue/", "NBb"}, {"red/", "Rrq"}} {
		paint := func(c *canvas) *canvas { return c.swapped("RrqNBb", side.ramp+side.ramp) }
		for _, b := range []struct {
			name        string
			built, site *canvas
		}{{"hall", hall(), site(3*cell, 2*cell)}, {"barracks", barracks(), site(2*cell, 2*cell)}, {"tower", tower(), wellSite()}} {
			built := paint(b.built)
			all = append(all, still(side.name+b.name, built, built.w/2, built.h-(b.site.h-headroom)/2),
				building(side.name+b.name+"/site", paint(b.site)))
		}
		for _, who := range soldiers() {
			for _, s := range soldierSprites(who) {
				for i, frame := range s.frames {
					s.frames[i] = paint(frame)
				}
				s.name = side.name + s.name
				all = append(all, s)
			}
		}
	}
	return all
}

// soldiers wear red, which each side's colour replaces.
func soldiers() []character {
	const gap = ".............. "
	hood := `......rq...... ....rrqqrr.... ...rrqrrrrr... ..rrqrrrrrrr.. ..rrrrrrrrRR.. `
	helmet := `x............x xm..gggggs..mx .xmggxggggsmx. ..ggxgggggss.. ..SSSSSSSSSS..`
	worker := cast()[2]
	worker.name, worker.inks = "worker", "wofFrRW"
	return []character{
		worker,
		{"archer", "RrfFrRW", [3]string{hood + `..rR......RR..`, hood + gap, hood + `..rrRR........`}},
		{"giant", "WwFoqrR", [3]string{helmet, helmet, helmet}},
	}
}

// soldierSprites returns how one stands, walks and strikes, and its icon.
func soldierSprites(who character) (all []sprite) {
	draw, origin := figure, image.Pt(figureOriginX, figureOriginY)
	switch who.name {
	case "archer":
		draw = archer
	case "giant":
		origin = origin.Mul(2)
		draw = func(who character, face facing, p pose) *canvas {
			return bareFigure(who, face, p).doubled().outlined('k')
		}
	}
	for i, name := range []string{"idle", "walk", "strike"} {
		for face, faceName := range facingNames {
			s := sprite{name: who.name + "/" + name + "/" + faceName, origin: origin, frameMS: motions[i].frameMS, loop: true}
			for _, p := range motions[i].poses {
				s.frames = append(s.frames, draw(who, facing(face), p))
			}
			all = append(all, s)
		}
	}
	icon := draw(who, down, pose{}).trimmed()
	return append(all, sprite{name: who.name, frames: []*canvas{icon}, origin: image.Pt(icon.w/2, icon.h)})
}

// archer holds a bow, and raises it where others swing a hammer.
func archer(who character, face facing, p pose) *canvas {
	bow := art(`oo.. x.o. x..o x..o x..w x..w x..o x..o x.o. oo..`)
	x, y := [...]int{down: 20, up: 20, right: 18}[face], 17+p.crouch
	if p.arms >= hammerRaised {
		x, y, p = x+2+int(p.arms)%2, 15, pose{stride: 1}
	}
	return bareFigure(who, face, p).draw(x, y, bow).outlined('k')
}

func barracks() *canvas {
	c := newCanvas(32, 32+headroom).draw(3, 30, masonry(26, 16)).rect(3, 30, 26, 2, 'S').draw(1, 12, roof(30, 18, 3, "Rrq"))
	c.draw(7, 36, door()).draw(19, 34, art(`ggggggg grrxrrg grrxrrg gxxxxxg grrxrrg .grxrg. ..ggg..`).inked())
	c.draw(15, 5, art("y....... wrrrr... wrrrrrrr wRRRRR.. w....... w....... w......."))
	return c.outlined('k').rect(2, 44, 30, 4, shade)
}

func tower() *canvas {
	c := newCanvas(cell, 40).draw(3, 18, masonry(10, 20)).rect(3, 18, 10, 2, 'S').rect(7, 24, 2, 5, 'k')
	c.draw(2, 11, planks(12, 7)).rect(4, 11, 8, 3, 'k').draw(1, 2, roof(14, 9, 6, "Rrq"))
	return c.outlined('k').oval(0, 34, 16, 6, shade)
}

func swordsIcon() *canvas {
	sword := art(`xg.......... gxg......... .gxg........ ..gxg....... ...gxg...... ....gxg..... .....gxg.y.. ......gxyY.. .......yY... ......yY.w.. ..........wy ..........yY`)
	return sword.mirrored().draw(0, 0, sword).inked().centred(cell, cell)
}

func bootIcon() *canvas {
	return icon(`....mmmmm.... ....dddddx... xxx.oowww.... ....oowww.... .xx.oowww.... ....oowwww... xxx.oowwwooo. ....owwwwwwww ....wwwwwwwww ....WWW.WWWWW`)
}
