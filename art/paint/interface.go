package main

import "strings"

// sliceBorder is the width of the edges of a nine-slice picture, which do not stretch.
const sliceBorder = 4

func icon(picture string) *canvas { return art(picture).inked().centred(cell, cell) }

func woodIcon() *canvas {
	return icon(`
		........owww.. .......oowwwW. ......oowwwWW. .....oowWwWWW. ....oowwwWWW.. ...oowwwWWW... ..mmmmwWWW....
		.mddddmWW..... .mdoodmW...... .mdoodm....... .mddddm....... ..mmmm........`)
}

func bellIcon() *canvas {
	return icon(`
		.....YY..... ....yyyY.... ...yxyyYY... ..yxyyyyYY.. ..yxyyyyYY.. ..yxyyyyYY.. ..yyyyyyYY..
		.yyyyyyyYYY. yxxyyyyyyYYY YYYYYYYYoooo .....ww..... .....ww.....`)
}

func hourglassIcon() *canvas {
	return icon(`
		oooooooooo wwwwwwwwww .cxcccccc. .cxyyyyYc. ..cyyyYc.. ...cyYc... ....yY.... ...ccYc... ..cxcycc..
		.cxcyyYcc. .cyyyyyYY. oooooooooo wwwwwwwwww`)
}

func questIcon() *canvas {
	return icon(`
		..xxxxxxxxmd. ..xxxxxxxxdDd ..xwwwwwwxDdd ..xxxxxxxx... ..xwwwxwwx... ..xxxxxxxx... ..xwwwwxxx...
		..xxxxxrrx... ..mmmmmrRm... dmmmmmmRmR... dDddddddD.... .DDDDDDD.....`)
}

// chestIcon shows an arrow going into or out of a chest.
func chestIcon(arrow string) *canvas {
	chest := art(`oWWWWWWWWWWo oooooooooooo wwwwwyywwwww YwwwwYYwwwwY YYWWWWWWWWYY`).inked()
	return newCanvas(cell, cell).draw(1, 9, chest).draw(3, 0, art(arrow).inked())
}

func saveIcon() *canvas {
	return chestIcon(`..5443.. ..5443.. ..5443.. 55544433 .544443. ..5443.. ...43...`)
}

func loadIcon() *canvas {
	return chestIcon(`...cb... ..cbbB.. .cbbbbB. ccbbbBBB ..cbbB.. ..cbbB.. ..cbbB..`)
}

func pauseIcon() *canvas { return icon(strings.Repeat(`cbbB...cbbB `, 11)) }

func helpIcon() *canvas {
	return icon(`..xxxxx.. .xxxxxxm. xxm...xxm xxm...xxm .....xxm. ....xxm.. ...xxm... ...xxm... ......... ......... ...xxm... ...mmm...`)
}

// ring lies under a hero. It is pale, so that a tint gives its colour.
func ring() *canvas {
	return newCanvas(18, 10).oval(0, 0, 18, 10, 'x').oval(2, 2, 14, 6, '?').swapped("?", ".")
}

func pointer() *canvas { return art(`xxxxx .xxx. ..x..`).inked() }

func alert() *canvas {
	return art(`
		.xxxxxxxx. xxxxrrxxxx xxxxrrxxxx xxxxrrxxxx xxxxRRxxxx xxxxxxxxxx xxxxrrxxxx mxxxRRxxxm .mmmxxmmm. ...mxm.... ...mm..... ...m......`).inked()
}

// marker is a ring that closes on the spot that was clicked.
func marker() (frames []*canvas) {
	for _, w := range []int{16, 14, 12, 10, 8} {
		h := w - 4 + (16-w)/6*2
		ring := newCanvas(w, h).oval(0, 0, w, h, 'x').oval(1, 1, w-2, h-2, '?').swapped("?", ".")
		c := newCanvas(18, 14).draw(9-w/2, 8-h/2, ring.swapped("x", "W")).draw(9-w/2, 7-h/2, ring)
		frames = append(frames, c.draw(8, 6, art("yy YY")))
	}
	return frames
}

// nineSlice draws rings from the outside in, each in one ink for the top and
// sides and another for the bottom, around a fill.
func nineSlice(top, bottom string, fill ink) *canvas {
	return newCanvas(cell, cell).each(func(x, y int) ink {
		dx, dy := min(x, cell-1-x), min(y, cell-1-y)
		ring := min(dx, dy, dx+dy-2)
		switch {
		case ring < 0:
			return blank
		case ring >= len(top):
			return fill
		case y > cell/2 && dy <= dx:
			return bottom[ring]
		}
		return top[ring]
	})
}

// windowIcon is the hut at twice its size.
func windowIcon() *canvas {
	c := newCanvas(48, 48).oval(0, 30, 48, 18, '2').oval(0, 29, 48, 17, '4').draw(8, -4, hut())
	return newCanvas(96, 96).each(func(x, y int) ink { return c.at(x/2, y/2) })
}
