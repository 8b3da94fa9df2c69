//go:build e2e

package e2e

import (
	"image"
	"strings"
	"testing"
)

// A phone is a page of 390 by 844 points, with three pixels to a point.
type phone struct{ *browser }

var phoneSize = image.Pt(390, 844)

// tap drifts by 6 points, which is 18 pixels, with frames between its events.
func (p phone) tap(at image.Point) {
	p.t.Helper()
	p.touch("touchStart", at)
	p.evaluate(frames)
	p.touch("touchMove", at.Add(image.Pt(0, 6)))
	p.touch("touchEnd")
	p.evaluate(frames)
}

// tool taps a button of the toolbar, which has two rows of five.
func (p phone) tool(column, row int) {
	p.t.Helper()
	p.tap(image.Pt(53+71*column, 715+77*row))
}

// cell returns the point that is some cells from the hero, once the camera rests.
func cell(x, y float64) image.Point {
	return phoneSize.Div(2).Add(image.Pt(int(x*16*zoom), int(y*16*zoom)))
}

func (p phone) seeAt(what, name string, at image.Point) {
	p.t.Helper()
	s := loadSprite(p.t, name, 3*zoom)
	p.see(what, func(pic picture) bool {
		_, found := pic.find(s, around(at.Mul(3), 3))
		return found
	})
}

func TestTheWholeVillageIsPlayedByTouchOnAPhone(t *testing.T) {
	p := phone{openBrowser(t, serve(t)+"&utm_source=news", phoneSize, 3)}
	p.do("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	p.seeAt("the bell", "bell", cell(1, -2))
	// Three million pixels are slow to draw in software, so let each frame run more ticks.
	for _, key := range []string{"PageUp", "PageUp", "PageUp", "PageUp", "F2"} {
		p.key(key)
		p.evaluate(frames)
	}
	confirm, cancel := image.Pt(120, 608), image.Pt(270, 608)

	t.Log("save, read the help, and cancel a preview")
	p.tool(1, 1)
	p.tool(4, 1)
	p.tool(2, 0)
	p.console.await("action.started", "construct")
	p.seeAt("the help and a preview", "bell", cell(1, -2))
	p.tap(cancel)
	p.console.await("construct", "interrupted")
	p.tool(4, 1)

	t.Log("the first tap only places the ghost")
	p.tool(0, 0)
	p.tap(cell(1.5, .5))
	p.see("a green ghost", func(pic picture) bool {
		return pic.count(around(cell(1.5, .5).Mul(3), 3*(16*zoom+3)), ghostGreen) > 3000
	})
	p.tap(cell(1.5, .5))
	p.console.await("building.placed", `"x":23,"y":16`)
	p.console.await("construct", "completed")

	t.Log("take the hut down")
	p.tap(cell(1.5, .5))
	p.seeAt("the question", "hut", cell(1.5, .5))
	p.tap(confirm)
	p.console.await("building.demolished")

	t.Log("the quest, a wait, the bell and a walk")
	p.tool(0, 1)
	p.console.await("quest.started")
	p.tool(4, 0)
	p.console.await("wait.done")
	p.tool(3, 0)
	p.console.await("rollcall.failed")
	p.tap(cell(-3, 0))
	p.console.await("path.found", `"grid_length":3`)
	p.seeAt("the end of the walk", "bell", cell(4, -2))

	t.Log("load, drag the view, pause, and open and close the timeline")
	p.tool(2, 1)
	p.see("the question", func(pic picture) bool { return pic.count(pic.Rect, villageGold) > 100_000 })
	p.tap(image.Pt(195, 510))
	p.seeAt("the loaded village", "bell", cell(1, -2))
	p.touch("touchStart", cell(0, 3))
	p.seeAt("a finger that rests", "bell", cell(1, -2))
	p.touch("touchMove", cell(2, 3))
	p.seeAt("the dragged view", "bell", cell(3, -2))
	p.touch("touchEnd")
	p.tool(3, 1)
	p.tap(confirm)
	showsTimeline := func(pic picture) bool { return pic.count(pic.Rect, toolAccent) > 5000 }
	p.see("the timeline", showsTimeline)
	p.tap(image.Pt(360, 820))
	p.see("the timeline closed", func(pic picture) bool { return !showsTimeline(pic) })
}

func TestThePageSaysWhyTheGameHasEnded(t *testing.T) {
	url := serve(t)
	b := openBrowser(t, url+"&seed=abc", image.Pt(640, 480), 1)
	shows := func(words string) {
		t.Helper()
		b.see("the reason", func(picture) bool { return strings.Contains(b.evaluate("document.body.innerText"), words) })
		b.see("the link", func(p picture) bool { return p.count(p.Rect, linkGold) > 20 })
	}
	shows(`invalid value "abc"`)
	b.visit(url)
	b.settle(image.Pt(640, 480), heroStart)
	b.chord("Control", "KeyQ", "q")
	shows("The game has ended")
}
