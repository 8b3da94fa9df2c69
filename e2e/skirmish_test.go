//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"testing"
)

var (
	litButton = color.NRGBA{R: 0xf7, G: 0xd4, B: 0x68}
	blueRoof  = color.NRGBA{R: 0x47, G: 0x8b, B: 0xbd}
	redRoof   = color.NRGBA{R: 0xd1, G: 0x58, B: 0x47}
	redSide   = color.NRGBA{R: 255, G: 60, B: 50}
)

// A hand is the mouse or a finger.
type hand struct {
	click, order, press func(at image.Point) // press is for the toolbar
	drag                func(from, to image.Point)
}

// litMenuRow waits for a menu whose selected row is not at old, and returns that row's middle.
func litMenuRow(c *camera, what string, old image.Point) (at image.Point) {
	c.t.Helper()
	c.see(what, func(p picture) bool {
		at = image.Pt(p.Rect.Dx()/2-140, 0)
		for at.Y < p.Rect.Dy() && p.count(around(at, 6), litButton) < 13*13 {
			at.Y++
		}
		at.Y += 12
		return at.Y < p.Rect.Dy() && at != old
	})
	return at
}

// playSkirmish starts a game, builds a barracks, trains an archer, and sends it up the road.
// hall is where the player's shows, and tool gives the toolbar's buttons.
func playSkirmish(c *camera, h hand, hall image.Point, tool func(i int) image.Point, minimap image.Rectangle) {
	c.t.Helper()
	cells := func(x, y float64) image.Point { return hall.Add(image.Pt(int(32*x), int(32*y))) }
	title := litMenuRow(c, "the title", image.Point{})
	h.click(title)
	h.click(litMenuRow(c, "the skills", title))
	var enemy image.Point
	c.see("the hall, and the enemy's on the minimap", func(p picture) bool {
		for enemy = minimap.Min; enemy.Y < minimap.Max.Y && p.count(around(enemy, 2), redSide) < 25; {
			if enemy.X++; enemy.X == minimap.Max.X {
				enemy = image.Pt(minimap.Min.X, enemy.Y+1)
			}
		}
		return enemy.In(minimap) && p.count(around(hall, 48), blueRoof) > 1000
	})

	h.press(tool(4))
	c.see("the chosen button", func(p picture) bool { return p.count(around(tool(4), 34), litButton) > 1000 })
	h.click(cells(3.5, -3))
	c.see("a barracks", func(p picture) bool { return p.count(around(cells(3.5, -3.5), 32), blueRoof) > 600 })
	h.press(tool(1))
	door := around(cells(3.5, -.9), 28)
	c.see("an archer", func(p picture) bool { return p.count(door, blueRoof) > 150 })
	h.drag(door.Min, door.Max)
	c.see("its outline", func(p picture) bool { return p.count(door, villageGold) > 100 })
	h.order(cells(0, -6))
	c.see("it on the road", func(p picture) bool { return p.count(around(cells(0, -6.5), 32), villageGold) > 100 })

	h.click(enemy)
	c.see("fog over the enemy", func(p picture) bool {
		middle := around(p.Rect.Max.Div(2), 100)
		return p.count(middle, color.NRGBA{}) == middle.Dx()*middle.Dy() && p.count(p.Rect, redRoof) < 100
	})
}

func TestSkirmishIsPlayedByMouseInAWindow(t *testing.T) {
	w := openWindow(t, "Skirmish", build(t, "examples/skirmish"))
	mouse := func(button int) func(image.Point) {
		return func(at image.Point) { w.point(at); w.do("sleep .5 click", button) }
	}
	playSkirmish(&w.camera, hand{click: mouse(1), order: mouse(3), press: mouse(1), drag: func(from, to image.Point) {
		w.point(from)
		w.do("sleep .3 mousedown 1 sleep .5")
		w.point(to)
		w.see("a box", func(p picture) bool { return p.count(around(to, 2), toolAccent) > 0 })
		w.do("mouseup 1")
	}}, image.Pt(368, 360), func(i int) image.Point { return image.Pt(332+88*i, 670) }, image.Rect(8, 586, 184, 712))
}

func TestSkirmishIsPlayedByTouchOnAPhone(t *testing.T) {
	b := openBrowser(t, serveGame(t, "examples/skirmish"), phoneSize, 1)
	b.do("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	tap := phone{b}.tap
	// On a slow machine a tap that waits for frames is a rest, which only shows the tooltip.
	press := func(at image.Point) {
		b.evaluate(fmt.Sprintf(`{
			const target = document.querySelector("canvas"), finger = new Touch({identifier: 7, target, clientX: %d, clientY: %d});
			target.dispatchEvent(new TouchEvent("touchstart", {changedTouches: [finger], targetTouches: [finger]}));
			target.dispatchEvent(new TouchEvent("touchend", {changedTouches: [finger]}));
		} ""`, at.X, at.Y))
	}
	playSkirmish(&b.camera, hand{click: tap, order: tap, press: press, drag: func(from, to image.Point) {
		b.touch("touchStart", from)
		b.evaluate(frames)
		b.touch("touchMove", to)
		b.see("a box", func(p picture) bool { return p.count(around(to, 2), toolAccent) > 0 })
		b.touch("touchEnd")
	}}, phoneSize.Div(2), func(i int) image.Point { return image.Pt(63+88*(i%4), 722+72*(i/4)) }, image.Rect(8, 550, 184, 676))
}
