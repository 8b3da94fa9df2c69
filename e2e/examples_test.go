//go:build e2e

package e2e

import (
	"image"
	"image/color"
	"testing"
)

var (
	toolBack   = color.NRGBA{R: 0x1e, G: 0x1b, B: 0x26}
	toolAccent = color.NRGBA{R: 0xf6, G: 0xc8, B: 0x5a}
)

func showsInspector(p picture) bool {
	side := image.Rect(p.Rect.Max.X-300, 0, p.Rect.Max.X, 300)
	return p.count(side, toolBack) > 300*300/2 && p.count(side, toolAccent) > 500
}

func TestMinimalReleasesFireflies(t *testing.T) {
	w := openWindow(t, "Fireflies", build(t, "examples/minimal"))
	w.see("the hint", func(p picture) bool { return p.count(p.Rect, color.NRGBA{R: 255, G: 255, B: 255}) > 100 })
	w.click(image.Pt(400, 300))
	w.see("fireflies", func(p picture) bool { return p.count(p.Rect, color.NRGBA{R: 255, G: 230, B: 110}) > 200 })
	w.do("key F1")
	w.see("the inspector", showsInspector)
}

func TestEmbeddedGrowsAFlowerWhereClicked(t *testing.T) {
	w := openWindow(t, "Garden", build(t, "examples/embedded"))
	w.see("the garden", func(p picture) bool { return p.count(p.Rect, color.NRGBA{R: 36, G: 66, B: 48}) > 1000 })
	w.click(image.Pt(400, 300))
	w.see("a grown flower", func(p picture) bool {
		return p.count(around(image.Pt(400, 300-3*16), 12), color.NRGBA{R: 255, G: 130, B: 170}) > 300
	})
	w.do("key F1")
	w.see("the inspector", showsInspector)
}
