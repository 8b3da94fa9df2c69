package view_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/cmd/demo/internal/view"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/systems"
)

// A rig plays the view without a display.
type rig struct {
	*host.Host
	t       testing.TB
	view    *view.View
	game    *village.Game
	screen  *ebiten.Image
	now     time.Time
	devices host.Devices
	log     []string
}

func newRig(t testing.TB, config village.Config) *rig {
	var err error
	if config.Level == nil {
		config.Level, err = level.Load(assets.FS(), assets.Level)
		assert.NoError(t, err)
	}
	r := &rig{t: t, screen: ebiten.NewImage(1120, 680), now: time.Unix(1, 0)}
	r.game, err = village.New(config)
	assert.NoError(t, err)
	r.view, err = view.New(r.game)
	assert.NoError(t, err)
	report.Follow(r.game, func(e report.Entry) { r.log = append(r.log, e.Text) })
	hosting := r.view.Config()
	hosting.Now, hosting.Devices = func() time.Time { return r.now }, func() host.Devices { return r.devices }
	r.Host = host.New(r.game.Game, hosting)
	r.press()
	return r
}

// press plays a frame of five ticks.
func (r *rig) press(keys ...input.Key) {
	r.now, r.devices.Pressed = r.now.Add(time.Second/12), keys
	assert.NoError(r.t, r.Update())
	r.Draw(r.screen)
}

func (r *rig) point(x, y float64) { r.devices.Cursor = r.Camera().ToScreen(geom.V(x, y)) }

func (r *rig) click(x, y float64) {
	r.point(x, y)
	r.press(input.KeyMouseLeft)
}

// await plays until the log has a text, for at most 20 seconds of the game.
func (r *rig) await(text string) {
	r.t.Helper()
	for range 240 {
		for i, line := range r.log {
			if strings.Contains(line, text) {
				r.log = r.log[i+1:]
				return
			}
		}
		r.press()
	}
	r.t.Fatalf("the log never had %q: %q", text, r.log)
}

func (r *rig) hero() geom.Vec {
	at, _ := systems.PointOf(r.World(), village.Hero(r.World()))
	return at
}

// find returns the middle of the last text on the screen that has some words.
func (r *rig) find(words string) (middle geom.Vec) {
	r.t.Helper()
	var shown []string
	for text, area := range r.Texts() {
		if shown = append(shown, text); strings.Contains(text, words) {
			middle = area.Center()
		}
	}
	if middle == (geom.Vec{}) {
		r.t.Fatalf("the screen does not show %q: %q", words, shown)
	}
	return middle
}

// tool returns the middle of the label of a button of the toolbar.
func (r *rig) tool(title string) geom.Vec {
	r.t.Helper()
	for text, area := range r.Texts() {
		if first, _, _ := strings.Cut(text, "\n"); first == title {
			return area.Center()
		}
	}
	r.t.Fatalf("the toolbar has no %q", title)
	return geom.Vec{}
}

func TestGhostFollowsTheCursorAndAClickBuildsThere(t *testing.T) {
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeyQ, input.KeyB)
	r.point(20, 18)
	r.press()
	if site := behaviors.Ghost.Get(r.World(), behaviors.GhostOf(r.World(), village.Hero(r.World()))); site.Footprint.Rect() != geom.R(19, 17, 21, 19) {
		t.Errorf("the ghost is on %v", site.Footprint)
	}
	r.click(28, 18)
	r.await("hut placed at 27,17")
	r.await("quest won")
}

func TestBuildingCanBeOrderedWhilePaused(t *testing.T) {
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeySpace)
	r.press(input.Key2)
	r.click(25.5, 17.5)
	r.press(input.KeySpace)
	r.await("well placed at 25,17")
}

func TestGamepadBuildsAheadOfTheHero(t *testing.T) {
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeyGamepadLeft)
	r.press(input.KeyGamepadX)
	r.press(input.KeyGamepadA)
	r.await("hut placed at 19,16")
}

func TestFailureIsExplained(t *testing.T) {
	r := newRig(t, village.Config{Wood: 5})
	r.press(input.Key1)
	r.click(28, 18)
	r.find("Not enough wood")
}

func TestClickGathersFromATreeAndRingsTheBell(t *testing.T) {
	r := newRig(t, village.Config{Villagers: 2})
	r.click(23.5, 13.5)
	r.await("names will be called")
	tree, _ := systems.PointOf(r.World(), systems.Nearest(r.World(), r.hero(), 50, village.Source.Has))
	r.Camera().SetZoom(1)
	r.press()
	r.click(tree.X, tree.Y-1)
	r.await("gathered 10 wood")
}

func TestQuickLoadReturnsToTheQuickSave(t *testing.T) {
	useOwnConfigFolder(t)
	r := newRig(t, village.Config{Villagers: 3})
	r.press(input.KeyF9)
	r.find("no quick save yet")

	r.press(input.KeySpace)
	saved := r.game.Hash()
	r.press(input.KeyF5, input.KeySpace)
	r.click(20, 16)
	r.await("locomotion completed")
	r.press(input.KeySpace, input.KeyF9)
	if r.game.Hash() != saved {
		t.Error("the loaded state is not the saved one")
	}

	config, err := os.UserConfigDir()
	assert.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(config, "tickwork", "*.save"))
	if err != nil || len(files) != 1 {
		t.Fatalf("the saves are %q: %v", files, err)
	}
	assert.NoError(t, os.WriteFile(files[0], []byte("scribble"), 0o644))
	r.press(input.KeyF9)
	r.find("Not loaded")
}

func TestLookingAroundNeverChangesTheGame(t *testing.T) {
	config := village.Config{Villagers: 20, Wood: 100}
	r, bare := newRig(t, config), newRig(t, config).game
	r.press(input.KeyF1, input.KeyH)
	r.devices.Held = []input.Key{input.KeyMouseMiddle}
	for i := range 100 {
		r.devices.Wheel, r.devices.Cursor = float64(i%7-3), geom.V(float64(100+5*i), 300)
		r.press()
	}
	for bare.World().Tick() < r.World().Tick() {
		bare.Step()
	}
	if bare.Hash() != r.game.Hash() {
		t.Error("the hashes differ")
	}
}

// crowdRig has 100 villagers on the screen, and others far away.
func crowdRig(t testing.TB, offScreen int) *rig {
	const side = 256
	rows := strings.Repeat(strings.Repeat(".", side)+"\n", side)
	l, err := level.Load(fstest.MapFS{"open.map": {Data: fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n%s", side, side, rows)}}, "open.map")
	assert.NoError(t, err)
	l.Objects = []*level.Object{{Class: "hero", Pos: geom.V(20.5, 12.5)}}
	for i := range 100 + offScreen {
		at := geom.V(float64(15+i%10), float64(8+i/10))
		if i >= 100 {
			at = geom.V(float64(50+i%200), float64(40+i/200*4))
		}
		l.Objects = append(l.Objects, &level.Object{Class: "villager", Pos: at.Add(geom.V(.5, .5))})
	}
	return newRig(t, village.Config{Level: l, Villagers: village.LevelsOwn})
}

func TestVillagersOffScreenAreNotVisited(t *testing.T) {
	if visited := crowdRig(t, 2000).view.Visited(); visited < 100 || visited > 150 {
		t.Errorf("a frame with 100 villagers on screen visited %d entities", visited)
	}
}

// BenchmarkScene times the gathering of one frame's sprites, up to the batch's draw call.
func BenchmarkScene(b *testing.B) {
	for _, offScreen := range []int{0, 10_000} {
		b.Run(fmt.Sprint("offscreen=", offScreen), func(b *testing.B) {
			r := crowdRig(b, offScreen)
			f := &host.Frame{World: r.World(), Camera: r.Camera(), Screen: r.screen, Scale: 1}
			b.ReportAllocs()
			for b.Loop() {
				f.Begin(f.Camera)
				r.view.DrawScene(f)
			}
			b.ReportMetric(float64(f.Len()), "sprites")
		})
	}
}
