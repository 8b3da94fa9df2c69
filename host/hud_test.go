package host_test

import (
	"fmt"
	"image/color"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// onScreen calls draw for a frame of some size.
func onScreen(width, height int, config host.Config, draw func(f *host.Frame)) *host.Host {
	config.Draw = draw
	h := host.New(newGame(), config)
	h.Draw(ebiten.NewImage(width, height))
	return h
}

// where returns the place of a text that is on the screen, or else an empty one.
func (r *rig) where(text string) geom.Rect {
	for shown, area := range r.Texts() {
		if shown == text {
			return area
		}
	}
	return geom.Rect{}
}

func TestWhatIsPlacedNeverOverlapsAndIsOnTheScreenWholeOrNotAtAll(t *testing.T) {
	random, fitted := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		onScreen(150+random.IntN(1200), 200+random.IntN(700), host.Config{}, func(f *host.Frame) {
			var taken []geom.Rect
			screen := geom.Rect{Max: f.Size}
			for range 12 {
				anchor, size := geom.V(float64(random.IntN(3)), float64(random.IntN(3))).Scale(.5), geom.V(1+400*random.Float64(), 1+120*random.Float64())
				areas := []geom.Rect{}
				if count := random.IntN(12); count < 6 {
					areas = append(areas, f.Place(anchor, size))
				} else {
					_, areas = f.Row(anchor, count, size.Scale(.4))
				}
				for _, area := range areas {
					if !area.Overlaps(screen) {
						continue
					}
					if screen.Clamp(area.Min) != area.Min || screen.Clamp(area.Max) != area.Max || slices.ContainsFunc(taken, area.Overlaps) {
						t.Fatalf("on a screen of %v, %v is cut or overlaps one of %v", f.Size, area, taken)
					}
					taken, fitted = append(taken, area), fitted+1
				}
			}
		})
	}
	assert.Equal(t, fitted > 5000, true)
}

func TestARowWrapsEvenlyOnAPhoneAndAListKeepsItsOrder(t *testing.T) {
	for width, want := range map[int]string{1280: "[7]", 390: "[4 3]", 200: "[2 2 2 1]"} {
		onScreen(width, 844, host.Config{}, func(f *host.Frame) {
			whole, cells := f.Row(geom.V(.5, 1), 7, geom.V(64, 64))
			var rows []int
			for i, cell := range cells {
				if i == 0 || cell.Min.Y != cells[i-1].Min.Y {
					rows = append(rows, 0)
				}
				rows[len(rows)-1]++
			}
			assert.Equal(t, []any{fmt.Sprint(rows), whole.Max.Y, whole.Center().X}, []any{want, 836.0, float64(width / 2)})

			f.Place(geom.V(1, 0), geom.V(100, 50))
			wide, narrow := f.Place(geom.Vec{}, geom.V(2000, 10)), f.Place(geom.Vec{}, geom.V(10, 10))
			assert.Equal(t, []float64{wide.Min.Y, narrow.Min.Y}, []float64{62, 76})
		})
	}
}

func TestWhatIsOnlyDrawnTakesNoClicks(t *testing.T) {
	area := geom.R(10, 10, 200, 60)
	r := newRig(t, newGame(), host.Config{Draw: func(f *host.Frame) {
		f.Fill(area, color.NRGBA{A: 255})
		f.Bar(area, .5, color.NRGBA{A: 255})
		f.Image(testSheet().Sprite(0), area)
		f.TextIn("words", area, host.TextStyle{Background: color.NRGBA{A: 255}})
		f.Printf("more")
		f.Card(area.Add(geom.V(0, 100)))
	}})
	r.clickAt(geom.V(20, 120))
	r.frame(time.Second)
	r.clickAt(geom.V(20, 20))
	r.ticks(1)
	assert.Equal(t, len(r.applied), 1)
	assert.Mentions(t, r.applied[0], "poke 20,20")
}

// A barracks has one button, which trains.
type barracks struct {
	*rig
	trained  int
	disabled bool
}

var trainButton = geom.R(300, 500, 380, 560)

func newBarracks(t *testing.T) *barracks {
	b := new(barracks)
	b.rig = newRig(t, newGame(), host.Config{
		Keys: host.Keymap{"train": {input.KeyT}},
		Draw: func(f *host.Frame) {
			f.Button("train", "Train", trainButton, host.ButtonOptions{
				Icon: testSheet().Sprite(0), Tooltip: "Costs 5", Disabled: b.disabled, OnPress: func() { b.trained++ },
			})
		},
	})
	return b
}

func TestAButtonIsPressedByAClickATapAndItsKeyUnlessItIsDisabled(t *testing.T) {
	b := newBarracks(t)
	for _, disabled := range []bool{false, true} {
		b.disabled = disabled
		b.frame(time.Second)
		b.clickAt(trainButton.Center())
		b.tap(trainButton.Center())
		b.keys(input.KeyT)
		b.ticks(1)
		assert.Equal(t, b.trained, 3)
	}
	b.disabled = false
	b.ShowMenu(host.Menu{})
	b.frame(0)
	b.keys(input.KeyT)
	assert.Equal(t, b.trained, 3)
	b.wantApplied()
}

func TestABadgeKeepsClearOfItsButtonsLabel(t *testing.T) {
	icon := host.Sprite{Image: ebiten.NewImage(16, 16)}
	for _, area := range []geom.Rect{geom.R(0, 0, 84, 68), geom.R(0, 0, 150, 36)} {
		r := newRig(t, newGame(), host.Config{Draw: func(f *host.Frame) {
			f.Button("", "Train an archer", area, host.ButtonOptions{Icon: icon, Badge: "120"})
		}})
		texts := maps.Collect(r.Texts())
		if badge := texts["120"]; badge.Empty() || area.Clamp(badge.Max) != badge.Max || badge.Overlaps(texts["Train an archer"]) {
			t.Errorf("in %v the texts are %v", area, texts)
		}
	}
}

func TestATooltipShowsUnderTheMouseOrARestingFingerWhichThenPressesNothing(t *testing.T) {
	b := newBarracks(t)
	shows := func() bool { return !b.where("Costs 5").Empty() }
	b.devices.Cursor = trainButton.Center()
	b.frame(0)
	assert.Equal(t, shows() && !b.where("Costs 5").Overlaps(trainButton), true)

	b.touch(trainButton.Center())
	assert.Equal(t, shows(), false)
	b.frame(time.Second)
	assert.Equal(t, shows(), true)
	b.touch()
	assert.Equal(t, []any{shows(), b.trained}, []any{false, 0})

	b.disabled = true
	b.frame(time.Second)
	b.touch(trainButton.Center())
	assert.Equal(t, shows(), true)
}

func TestAMinimapHoldsItsControlAndASplitScreenIsTheWorld(t *testing.T) {
	var seen []string
	minimap := host.NewCamera(host.CameraConfig{Bounds: geom.R(0, 0, 200, 200), Fit: true})
	half := host.NewCamera(host.CameraConfig{})
	half.MoveTo(geom.V(1000, 0))
	r := newRig(t, newGame(), host.Config{
		Keys: host.Keymap{"map": nil, "order": {input.KeyMouseRight}},
		Update: func(h *host.Host) {
			for _, c := range []host.Control{"map", "order", host.Click} {
				if at := h.Input().CursorWorld(); h.Input().Held(c) {
					seen = append(seen, fmt.Sprintf("%s %.0f,%.0f", strings.TrimPrefix(string(c), "tickwork."), at.X, at.Y))
				}
			}
		},
		Draw: func(f *host.Frame) {
			own := f.Camera
			f.Card(geom.R(0, 0, 120, 120))
			f.View("map", minimap, geom.R(10, 10, 110, 110), func(f *host.Frame) {
				assert.Equal(t, []any{f.Camera.Visible(), f.Screen.Bounds().Dx()}, []any{geom.R(0, 0, 200, 200), 100})
			})
			f.View("", half, geom.R(400, 0, 800, 600), func(f *host.Frame) { assert.Equal(t, f.Place(geom.Vec{}, geom.V(1, 1)).Min, geom.V(408, 8)) })
			assert.Equal(t, f.Camera == own && f.Screen.Bounds().Dx() == 800, true)
			assert.Panics(t, "NewCamera", func() { f.View("", own, geom.R(0, 0, 1, 1), nil) })
		},
	})
	r.sweep(geom.V(20, 30), geom.V(210, 30))
	r.devices.Cursor = geom.V(60, 60)
	r.keys(input.KeyMouseRight)
	r.frame(time.Second)
	r.touch(geom.V(100, 100))
	r.touch(geom.V(135, 100))
	r.touch()
	r.sweep(geom.V(616, 300), geom.V(392, 300))
	r.frame(time.Second)
	r.tap(geom.V(600, 332))
	r.frame(time.Second)
	r.clickAt(geom.V(384, 300))
	click := strings.TrimPrefix(string(host.Click), "tickwork.")
	assert.Equal(t, seen, []string{
		"map 20,40", "map 400,40", "order 100,100", "map 180,180", "map 250,180",
		click + " 1001,0", click + " 987,0", click + " 1000,2", click + " -1,0",
	})
}

func longMenu(chosen *int) host.Menu {
	m := host.Menu{Title: "Long"}
	for i := range 30 {
		m.Items = append(m.Items, host.Item(fmt.Sprintf("Row %02d", i), func() error { *chosen = i; return nil }))
	}
	return m
}

func TestALongMenuScrollsByKeysTheWheelAndAFinger(t *testing.T) {
	r, chosen := newRig(t, newGame(), host.Config{}), -1
	whole := func(label string) bool { return r.button(label).Min.Y >= 0 && r.button(label).Max.Y <= 600 }
	r.ShowMenu(longMenu(&chosen))
	r.frame(0)
	assert.Equal(t, []any{r.button("Row 00").Size().Y, whole("Row 29"), r.where("Long").Empty()}, []any{44.0, false, false})
	r.keys(input.KeyUp)
	assert.Equal(t, whole("Row 29"), true)
	r.keys(input.KeyDown)
	assert.Equal(t, r.where("Long").Empty(), false)

	top := r.button("Row 00").Min.Y
	r.devices.Wheel = -2
	r.frame(0)
	r.devices.Wheel = 0
	assert.Equal(t, r.button("Row 00").Min.Y, top-100)

	start := r.button("Row 10").Center()
	r.touch(start)
	r.touch(start.Sub(geom.V(0, 300)))
	r.touch()
	assert.Equal(t, []any{r.button("Row 00").Min.Y, chosen}, []any{top - 400, -1})
	r.frame(time.Second)
	r.tap(r.button("Row 15").Center())
	assert.Equal(t, chosen, 15)
}

func TestANoticeAndTheTouchControlsKeepClearOfTheHUD(t *testing.T) {
	var bar geom.Rect
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"jump": nil}, Draw: func(f *host.Frame) {
		bar = f.Place(geom.V(.5, 1), geom.V(800, 100))
		f.TouchButtons("jump")
	}})
	r.ShowNotice("Saved")
	r.tap(geom.V(300, 100))
	for _, text := range []string{"Saved", "jump"} {
		if at := r.where(text); at.Empty() || at.Max.Y > bar.Min.Y {
			t.Errorf("%q is at %v, and the bar at %v", text, at, bar)
		}
	}
}

func TestTypingIntoAToolkitPressesNoButton(t *testing.T) {
	typing, presses := true, 0
	r := newRig(t, newGame(), host.Config{
		Keys: host.Keymap{"build": {input.KeyB, input.KeyGamepadX}},
		Update: func(h *host.Host) {
			if typing {
				h.TakeKeyboard()
			}
		},
		Draw: func(f *host.Frame) {
			f.Button("build", "Build", geom.R(0, 0, 80, 40), host.ButtonOptions{OnPress: func() { presses++ }})
		},
	})
	want := func(after string, n int) {
		t.Helper()
		if presses != n {
			t.Fatalf("after %s the button has been pressed %d times, want %d", after, presses, n)
		}
	}
	r.keys(input.KeyB)
	want("a typed letter", 0)
	r.devices.Gamepads = []host.Gamepad{{Held: []input.Key{input.KeyGamepadX}}}
	r.frame(0)
	want("the gamepad's button", 1)
	typing = false
	r.frame(0)
	r.keys(input.KeyB)
	want("the key, with the typing over,", 2)
}
