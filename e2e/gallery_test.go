//go:build e2e

package e2e

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"
)

var (
	villageGold = color.NRGBA{R: 255, G: 211, B: 94}
	villageInk  = color.NRGBA{R: 59, G: 42, B: 51}
)

// tourGallery selects the villager in the middle with drag, and then tries each effect with key.
func tourGallery(c *camera, size image.Point, drag func(from, to image.Point), key func(digit string)) {
	c.t.Helper()
	hero := size.Div(2).Sub(image.Pt(48, 0))
	figure := loadSprite(c.t, "villager1/idle/down", zoom)
	coloured := func(p picture) bool { _, found := p.find(figure, around(hero.Add(image.Pt(0, 16)), 2)); return found }
	brightness := func(p picture) (sum int) {
		for x := range size.X {
			sum += int(p.NRGBAAt(x, 70).G)
		}
		return sum / size.X
	}
	c.see("the village", coloured)
	drag(hero.Sub(image.Pt(30, 30)), hero.Add(image.Pt(30, 30)))
	c.see("an outline", func(p picture) bool { return p.count(around(hero, 30), villageGold) > 100 })
	plain := c.see("the day", coloured)
	day := brightness(plain)
	for _, effect := range []string{"3", "4"} { // lights, and fog
		key(effect)
		c.see("the dark", func(p picture) bool { return brightness(p) < day*3/4 && p.NRGBAAt(hero.X, hero.Y+30).R > 150 })
		key(effect)
		c.see("the day", func(p picture) bool { return brightness(p) == day })
	}
	key("5")
	c.see("a shaded sprite", func(p picture) bool { return !coloured(p) })
	cobbles := func(p picture) (rows []byte) {
		for y := hero.Y + 44; y < hero.Y+60; y++ {
			rows = append(rows, p.Pix[p.PixOffset(hero.X, y):p.PixOffset(hero.X+30, y)]...)
		}
		return rows
	}
	inColour := func(p picture) bool {
		return !slices.ContainsFunc(figure, func(t texel) bool { return p.count(around(hero, 30), t.color) == 0 })
	}
	key("5")
	c.see("a shaded layer", func(p picture) bool { return inColour(p) && !coloured(p) && bytes.Equal(cobbles(p), cobbles(plain)) })
	key("5")
	c.see("a shaded picture", func(p picture) bool { return !bytes.Equal(cobbles(p), cobbles(plain)) })
	key("5")
	key("6")
	c.see("a fade", func(p picture) bool { return brightness(p) < day*3/4 })
	c.see("the next level", func(p picture) bool { return brightness(p) > day*9/10 && p.count(around(hero, 30), villageGold) < 50 })
	key("1")
	words := image.Rect(size.X/2-60, size.Y-125, size.X/2+170, size.Y-25)
	c.see("a dialogue", func(p picture) bool {
		return p.count(words, villageInk) > 20 && p.count(words, p.NRGBAAt(words.Max.X, words.Max.Y)) > words.Dx()*words.Dy()*2/3
	})
}

func TestTheGalleryShowsEachEffectInAWindow(t *testing.T) {
	w := openWindow(t, "Gallery", build(t, "examples/recipes/gallery"), "-language", "1")
	tourGallery(&w.camera, image.Pt(1280, 720), func(from, to image.Point) {
		w.point(from)
		w.do("sleep .3 mousedown 1 sleep .5")
		w.point(to)
		w.see("a box", func(p picture) bool { return p.count(around(to, 2), villageGold) > 0 })
		w.do("mouseup 1")
	}, func(digit string) { w.do("key", digit, "sleep .3") })
}

func TestTheGalleryShowsEachEffectOnAPhone(t *testing.T) {
	b := openBrowser(t, serveGame(t, "examples/recipes/gallery")+"?language=2", phoneSize, 1)
	b.do("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	tourGallery(&b.camera, phoneSize, func(from, to image.Point) {
		b.touch("touchStart", from)
		b.evaluate(frames)
		b.touch("touchMove", to)
		b.see("a box", func(p picture) bool { return p.count(around(to, 2), villageGold) > 0 })
		b.touch("touchEnd")
	}, func(digit string) {
		b.key("Digit" + digit)
		b.evaluate(frames)
	})
}
