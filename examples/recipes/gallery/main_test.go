package main

import (
	"bytes"
	"fmt"
	"image"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/slots"
)

type rig struct {
	*host.Host
	t       *testing.T
	screen  *ebiten.Image
	now     time.Time
	devices host.Devices
}

func newRig(t *testing.T, language int, size image.Point) *rig {
	r := &rig{t: t, screen: ebiten.NewImage(size.X, size.Y), now: time.Unix(1, 0)}
	game, config := newGallery(language, slots.OpenDir(t.TempDir()))
	config.Now, config.Devices = func() time.Time { return r.now }, func() host.Devices { return r.devices }
	r.Host = host.New(game, config)
	r.frame()
	return r
}

// frame plays one, and checks that none of its texts is cut or overlaps another.
func (r *rig) frame(pressed ...input.Key) {
	r.t.Helper()
	r.now, r.devices.Pressed = r.now.Add(time.Second/2), pressed
	if err := r.Update(); err != nil {
		r.t.Fatal(err)
	}
	r.Draw(r.screen)
	var taken []geom.Rect
	screen := geom.R(0, 0, float64(r.screen.Bounds().Dx()), float64(r.screen.Bounds().Dy()))
	for text, area := range r.Texts() {
		if screen.Clamp(area.Min) != area.Min || screen.Clamp(area.Max) != area.Max || slices.ContainsFunc(taken, area.Overlaps) {
			r.t.Errorf("%q at %v is cut, or overlaps", text, area)
		}
		taken = append(taken, area)
	}
}

// find returns the middle of the last text that has the wording of some English.
func (r *rig) find(english string, args ...any) (middle geom.Vec) {
	r.t.Helper()
	for text, area := range r.Texts() {
		if strings.Contains(text, r.Translate(english, args...)) {
			middle = area.Center()
		}
	}
	if middle == (geom.Vec{}) {
		r.t.Fatalf("the screen does not show %q", english)
	}
	return middle
}

func (r *rig) touch(path ...geom.Vec) {
	r.t.Helper()
	for _, at := range path {
		r.devices.Touches = []host.Touch{{Pos: at}}
		r.frame()
	}
	r.devices.Touches = nil
	r.frame()
}

func (r *rig) tap(labels ...string) {
	r.t.Helper()
	for _, label := range labels {
		r.touch(r.find(label))
		r.frame()
	}
}

func TestEachScreenFitsInEachLanguageAndWorksByTouch(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for language, name := range recipes.Languages {
		for _, size := range []image.Point{{1280, 720}, {390, 844}} {
			t.Run(fmt.Sprint(name, size), func(t *testing.T) {
				r := newRig(t, language, size)
				r.touch(r.Camera().ToScreen(geom.V(21, 15)), r.Camera().ToScreen(geom.V(23, 17)))
				r.find("Selected: %d of %d", 1, 6)
				r.tap("Hit", "Night", "Fog", "Shader", "Talk")
				if health := *recipes.Health.Get(r.World(), r.Selected()[0]); health != 7 {
					t.Errorf("the health is %d", health)
				}
				for range 4 {
					r.touch(geom.V(float64(size.X/2), float64(size.Y-60)))
				}

				before, minimap := r.Camera().Center(), geom.V(20, r.find("Talk").Y)
				if size.X < size.Y {
					minimap.Y -= 100
				}
				if r.touch(minimap); r.Camera().Center().X >= before.X {
					t.Errorf("the minimap left the camera at %v", r.Camera().Center())
				}

				r.frame(input.KeyEscape)
				r.tap("Keys", "Reset keys", "Cancel", "Back", "Load", "empty", "Back", "Save", "empty")
				r.find("Saved")
				for range 15 { // until the notice has gone
					r.frame()
				}
				r.frame(input.KeyEscape)
				r.tap("Save", "The village", "Overwrite", "Travel")
			})
		}
	}
	if logged.Len() > 0 {
		t.Errorf("a letter or a verb is missing: %s", &logged)
	}
}
