package main

import "image"

// A sprite is a named picture or animation. Its frames have one size.
type sprite struct {
	name    string
	frames  []*canvas
	origin  image.Point
	frameMS int
	loop    bool
	border  int
}

func still(name string, c *canvas, originX, originY int) sprite {
	return sprite{name: name, frames: []*canvas{c}, origin: image.Pt(originX, originY)}
}

// building has its origin at the centre of its footprint.
func building(name string, c *canvas) sprite {
	return still(name, c, c.w/2, headroom+(c.h-headroom)/2)
}

func sliced(name string, c *canvas) sprite {
	return sprite{name: name, frames: []*canvas{c}, border: sliceBorder}
}

// sprites returns everything on the sprite sheet.
func sprites() []sprite {
	bellOrigin := image.Pt(16, 29)
	all := []sprite{
		building("hut", hut()), building("hut/site", site(2*cell, 2*cell)),
		building("hall", hall()), building("hall/site", site(3*cell, 2*cell)),
		building("well", well()), building("well/site", wellSite()),
		still("tree", appleTree(), 16, 26),
		still("tree/stump", stump(), 8, 7),
		still("woodpile", woodPile(), 8, 8),
		still("bell", bell(0), bellOrigin.X, bellOrigin.Y),
		{name: "bell/ring", frames: []*canvas{bell(-1), bell(0), bell(1), bell(0)}, origin: bellOrigin, frameMS: 110, loop: true},
		still("shadow", newCanvas(12, 6).oval(0, 0, 12, 6, shade), 6, 1),
		{name: "marker", frames: marker(), origin: image.Pt(9, 7), frameMS: 80},
		still("alert", alert(), 5, 14),
		still("ring", ring(), 9, 3),
		still("pointer", pointer(), 3, 5),
		still("icon/wood", woodIcon(), 0, 0),
		still("icon/bell", bellIcon(), 0, 0),
		still("icon/hourglass", hourglassIcon(), 0, 0),
		still("icon/quest", questIcon(), 0, 0),
		still("icon/save", saveIcon(), 0, 0),
		still("icon/load", loadIcon(), 0, 0),
		still("icon/pause", pauseIcon(), 0, 0),
		still("icon/help", helpIcon(), 0, 0),
		sliced("ui/panel", nineSlice("kowd", "kwWd", 'm')),
		sliced("ui/button/idle", nineSlice("Wx", "Wo", 'd')),
		sliced("ui/button/hover", nineSlice("Wx", "WY", 'y')),
		sliced("ui/button/pressed", nineSlice("kw", "kY", 'Y')),
		sliced("ui/button/disabled", nineSlice("sg", "sG", 'g')),
	}
	for _, who := range cast() {
		for _, m := range motions {
			for face, faceName := range facingNames {
				s := sprite{
					name:   who.name + "/" + m.name + "/" + faceName,
					origin: image.Pt(figureOriginX, figureOriginY), frameMS: m.frameMS, loop: m.loop,
				}
				for _, p := range m.poses {
					s.frames = append(s.frames, figure(who, facing(face), p))
				}
				all = append(all, s)
			}
		}
	}
	return all
}
