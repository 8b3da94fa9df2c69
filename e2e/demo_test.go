//go:build e2e

package e2e

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// The village, and how the demo shows it.
const zoom = 2

var (
	windowSize = image.Pt(1120, 680)
	heroStart  = geom.V(22.5, 16.5)
	bellAt     = geom.V(23.5, 14.5)
	ghostGreen = color.NRGBA{R: 0x6c, G: 0xf0, B: 0x7a}
	ghostRed   = color.NRGBA{R: 0xff, G: 0x4a, B: 0x40}
	linkGold   = color.NRGBA{R: 0xff, G: 0xd3, B: 0x5e}
)

// A sight turns the village's cells into pixels.
type sight func(x, y float64) image.Point

// settle waits until a view of some size has come to rest on a hero at a point.
func (c *camera) settle(size image.Point, hero geom.Vec) sight {
	c.t.Helper()
	lens := host.NewCamera(host.CameraConfig{Zoom: zoom, Bounds: geom.R(0, 0, 48, 32)})
	lens.SetViewport(image.Rectangle{Max: size}, 1)
	lens.MoveTo(hero)
	at := func(x, y float64) image.Point {
		p := lens.ToScreen(geom.V(x, y))
		return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y)))
	}
	c.seeSprite("the camera at rest", "bell", at(bellAt.X, bellAt.Y))
	return at
}

func (c *camera) seeSprite(what, name string, origin image.Point) picture {
	c.t.Helper()
	s := loadSprite(c.t, name, zoom)
	return c.see(what, func(p picture) bool {
		_, found := p.find(s, around(origin, 2))
		return found
	})
}

func (c *camera) seeOutline(what string, centre image.Point, line color.NRGBA) {
	c.t.Helper()
	c.see(what, func(p picture) bool { return p.count(around(centre, 16*zoom+3), line) > 400 })
}

// button finds the toolbar's button for a building by its picture.
func (c *camera) button(building string) (at image.Point) {
	c.t.Helper()
	s := loadSprite(c.t, building, 1)
	c.see("the toolbar", func(p picture) (found bool) {
		at, found = p.find(s, image.Rect(0, p.Rect.Max.Y-100, p.Rect.Max.X, p.Rect.Max.Y))
		return found
	})
	return at
}

// A demo is the village game in a window.
type demo struct {
	*window
	program string
}

// save presses F5, and returns the state in the file that it writes.
func (d demo) save() summary {
	d.t.Helper()
	var saves []string
	list := func() bool {
		saves, _ = filepath.Glob(filepath.Join(d.config, "tickwork", "*.save")) // the pattern is well formed
		return len(saves) > 0
	}
	if list() {
		assert.NoError(d.t, os.Remove(saves[0]))
	}
	d.do("key F5")
	if !eventually(list) {
		d.t.Fatal("F5 wrote no save")
	}
	return headless(d.t, d.program, "-load", saves[0], "-ticks", "0")
}

func (d demo) want(s summary, wood, buildings, ghosts int) {
	d.t.Helper()
	if s.Wood != wood || s.Buildings != buildings || s.Ghosts != ghosts {
		d.t.Fatalf("the state is %+v, want %d wood, %d buildings and %d ghosts", s, wood, buildings, ghosts)
	}
}

func (d demo) quit() summary {
	d.t.Helper()
	d.do("keydown ctrl key q")
	d.awaitEnd()
	return parseSummary(d.t, d.await(`"hash"`))
}

func (s summary) at() geom.Vec { return geom.V(s.Hero.X, s.Hero.Y) }

func TestDemoIsPlayedWithRealInputAndReplaysHeadless(t *testing.T) {
	program, recording := build(t, "cmd/demo"), filepath.Join(t.TempDir(), "run.replay")
	d := demo{window: openWindow(t, "Tickwork", program, "-json", "-villagers", "0", "-record", recording), program: program}

	t.Log("walk by click")
	at := d.settle(windowSize, heroStart)
	d.click(at(19.5, 16.5))
	d.await("path.found", `"grid_length":3`)
	d.await("locomotion", "completed")
	at = d.settle(windowSize, geom.V(19.5, 16.5))

	t.Log("take over with keys")
	d.do("key F3") // paused, so that the walk cannot end before the key goes down
	d.see("the timeline", showsPause)
	d.click(at(8.5, 16.5))
	d.do("key F4")
	d.await("path.found")
	d.do("keydown d key F4")
	d.await("locomotion", "interrupted")
	d.await("locomotion", "action.started")
	d.do("keyup d key F3")
	d.await("locomotion", "completed")
	d.do("key F2")
	s := d.save()
	if s.Hero.X < 19.49 || s.Hero.Action != "" {
		t.Fatalf("the key did not turn the hero back: %+v", s)
	}
	d.click(d.settle(windowSize, s.at())(26.5, 18.5))
	d.await("locomotion", "completed")
	at = d.settle(windowSize, geom.V(26.5, 18.5))

	t.Log("pick a building in the panel, whose preview outlasts a click on water")
	hut := d.button("hut")
	d.pick(hut)
	d.point(at(31, 23))
	d.seeOutline("a red ghost", at(31, 23), ghostRed)
	d.do("click 1")
	d.want(d.save(), 100, 0, 1)
	d.do("key Escape")
	d.await("construct", "interrupted")

	t.Log("interrupt a build and get the wood back")
	d.pick(hut)
	d.point(at(28, 18))
	d.seeOutline("a green ghost", at(28, 18), ghostGreen)
	d.do("key F3")
	d.see("the timeline", showsPause)
	d.do("click 1 key F4")
	d.await("path.found")
	d.want(d.save(), 70, 0, 1)
	d.do("key Escape key F3 key F2")
	d.await("construct", "interrupted")
	d.want(d.save(), 100, 0, 0)

	t.Log("finish one")
	at = d.settle(windowSize, d.save().at())
	d.pick(hut)
	d.click(at(28, 18))
	d.await("building.placed", `"x":27,"y":17`)
	d.await("construct", "completed")

	t.Log("save, walk away and load")
	saved := d.save()
	d.want(saved, 70, 1, 0)
	at = d.settle(windowSize, saved.at())
	d.seeSprite("the hut", "hut", at(28, 18))
	d.click(at(21.5, 16.5))
	d.await("locomotion", "completed")
	d.settle(windowSize, geom.V(21.5, 16.5))
	d.do("key F9")
	at = d.settle(windowSize, saved.at())
	loaded := d.save()
	d.want(loaded, 70, 1, 0)
	if loaded.Hero != saved.Hero {
		t.Fatalf("saved %+v but loaded %+v", saved, loaded)
	}

	t.Log("build a well, and rewind to before it")
	d.pick(d.button("well"))
	d.click(at(25.5, 17.5))
	d.await("building.placed", "well")
	d.do("key F3")
	d.see("the timeline", showsPause)
	built := d.save()
	d.want(built, 60, 2, 0)
	d.point(image.Pt(900, windowSize.Y-20))
	d.do("mousedown 1")
	d.see("a drag on the bar", func(p picture) bool { return p.count(around(image.Pt(950, windowSize.Y-20), 2), toolAccent) == 0 })
	d.point(image.Pt(5, windowSize.Y-20))
	d.see("the start of the bar", func(p picture) bool { return p.count(around(image.Pt(310, windowSize.Y-20), 2), toolAccent) == 0 })
	d.do("mouseup 1")
	rewound := d.save()
	d.want(rewound, 70, 1, 0)
	if rewound.Hash != saved.Hash {
		t.Fatalf("rewound to %+v, not to the loaded state %+v", rewound, saved)
	}

	t.Log("play on from there, and replay it all")
	d.do("key F3 key F2")
	d.click(d.settle(windowSize, saved.at())(21.5, 16.5))
	d.await("locomotion", "completed")
	played := d.quit()
	if replayed := headless(t, program, "-replay", recording); replayed != played {
		t.Errorf("played %+v but replayed %+v", played, replayed)
	}
}

// pick clicks a building's button, which must start a preview and nothing else.
func (d demo) pick(button image.Point) {
	d.t.Helper()
	d.click(button)
	if line := d.await("action."); !hasAll(line, "action.started", "construct") {
		d.t.Fatalf("a click on the panel gave %s", line)
	}
}

// showsPause looks for the timeline's lit Play button.
func showsPause(p picture) bool {
	return p.count(image.Rect(0, p.Rect.Max.Y-40, 64, p.Rect.Max.Y), toolAccent) > 500
}

func TestBellQuestAndInspectorWorkInASmallWindow(t *testing.T) {
	program := build(t, "cmd/demo")
	d := demo{window: openWindow(t, "Tickwork", program, "-json"), program: program}
	d.settle(windowSize, heroStart)
	small := image.Pt(720, 480)
	d.do("windowsize", d.id, small.X, small.Y)
	d.click(d.settle(small, heroStart)(bellAt.X, bellAt.Y-.5))
	d.do("key q key t")
	d.await("quest.started")
	d.do("key Prior key Prior")
	d.await("rollcall.called")
	d.await("quest.lost")
	d.do("key F1")
	d.see("the inspector", showsInspector)
	if s := d.quit(); s.at() != heroStart {
		t.Errorf("a click on the bell moved the hero: %+v", s)
	}
}

func TestLosingTheFocusStopsTheHero(t *testing.T) {
	program := build(t, "cmd/demo")
	d := demo{window: openWindow(t, "Tickwork", program, "-json"), program: program}
	d.settle(windowSize, heroStart)
	d.do("keydown a")
	d.await("locomotion", "action.started")
	d.do("windowfocus", d.root())
	d.await("locomotion", "completed")
}

func TestScreenshotRunEndsInTheSameStateAsHeadless(t *testing.T) {
	program, shot := build(t, "cmd/demo"), filepath.Join(t.TempDir(), "shot.png")
	w := newDisplay(t)
	windowed := parseSummary(t, string(run(t, w.command(program, "-json", "-tour", "-ticks", "900", "-screenshot", shot))))
	if want := headless(t, program, "-tour", "-ticks", "900"); windowed != want {
		t.Errorf("the window ended in %+v, and headless in %+v", windowed, want)
	}
	file, err := os.ReadFile(shot)
	assert.NoError(t, err)
	if _, found := decode(t, file).find(loadSprite(t, "hut", zoom), image.Rectangle{Max: windowSize}); !found {
		t.Error("the screenshot does not show the tour's hut")
	}
}
