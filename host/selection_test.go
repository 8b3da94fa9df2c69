package host_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

// A callsign of "foe" cannot be selected.
var callsign = ecs.NewComponent[string]("callsign")

func unitShape(w *ecs.World, e ecs.Entity) (box geom.Rect) {
	if name := callsign.Get(w, e); name != nil && *name != "foe" {
		box = geom.R(-.5, -.5, .5, .5)
	}
	return box
}

// An army has the walkers a, b and a foe, and a hall, at x = 1, 3, 5 and 7.
type army struct {
	*rig
	orders  int
	dragged geom.Vec
}

func newArmy(t *testing.T) *army {
	a := new(army)
	a.rig = newRig(t, newGame(systems.Movement, func(w *ecs.World) {
		w.Use(callsign)
		*systems.Grid.Get(w) = *nav.NewGrid(20, 20)
		for i, name := range []string{"a", "b", "foe", "hall"} {
			if e := w.Spawn(callsign.With(name), systems.Position.With(systems.At(geom.V(float64(1+2*i), 1)))); name != "hall" {
				systems.Walker.Add(w, e, systems.Body{Speed: 1, Radius: .3})
			}
		}
	}), host.Config{
		Keys: host.Keymap{"order": {input.KeyMouseRight, input.KeyTouchTap}},
		Update: func(h *host.Host) {
			a.dragged = a.dragged.Add(h.Input().Drag())
			if h.Select(unitShape); h.Input().Pressed("order") {
				a.orders++
			}
		},
		Draw: func(f *host.Frame) { f.Card(geom.R(0, 0, 100, 100)) },
	})
	return a
}

func (r *rig) pixel(x, y float64) geom.Vec { return r.Camera().ToScreen(geom.V(x, y)) }

// sweep drags the mouse between two pixels, with some keys down.
func (r *rig) sweep(from, to geom.Vec, keys ...input.Key) {
	r.hold(append(keys, input.KeyMouseLeft)...)
	r.devices.Cursor = from
	r.frame(time.Second, input.KeyMouseLeft)
	r.devices.Cursor = to
	r.frame(0)
	r.hold(keys...)
	r.frame(0)
	r.hold()
}

func (r *rig) wantSelected(want ...string) {
	r.t.Helper()
	var names []string
	for _, e := range r.Selected() {
		names = append(names, *callsign.Get(r.World(), e))
	}
	if slices.Sort(names); !slices.Equal(names, want) {
		r.t.Errorf("%q are selected, want %q", names, want)
	}
}

func TestTheMouseSelectsByBoxAndByClick(t *testing.T) {
	a := newArmy(t)
	a.sweep(a.pixel(9, 3), a.pixel(0, 0))
	a.wantSelected("a", "b")
	a.sweep(geom.V(50, 50), a.pixel(2, 3)) // from a card
	a.wantSelected("a", "b")
	a.sweep(a.pixel(6, 0), a.pixel(9, 3))
	a.wantSelected("hall")
	a.sweep(a.pixel(1.2, 1), a.pixel(1.3, 1))
	a.wantSelected("a")
	a.sweep(a.pixel(2, 1), a.pixel(4, 1), input.KeyShiftLeft)
	a.wantSelected("a", "b")
	a.sweep(a.pixel(1, 1), a.pixel(1, 1), input.KeyShiftLeft)
	a.wantSelected("b")
	a.sweep(a.pixel(5, 1), a.pixel(5, 1))
	a.wantSelected()
}

func TestABoxKeepsItsCornerInTheWorldAsTheViewScrolls(t *testing.T) {
	a := newArmy(t)
	a.hold(input.KeyMouseLeft)
	a.clickAt(a.pixel(2, 0))
	a.Camera().MoveTo(geom.V(2, 0))
	a.devices.Cursor = a.pixel(4, 2)
	a.frame(0)
	a.hold()
	a.frame(0)
	a.wantSelected("b")
}

func TestOneFingerSelectsOrOrdersAndTwoDrag(t *testing.T) {
	a := newArmy(t)
	a.touch(a.pixel(0, -1))
	a.touch(a.pixel(4, 2))
	a.touch()
	a.wantSelected("a", "b")
	a.tap(a.pixel(5, 5))
	a.wantSelected("a", "b")
	a.tap(a.pixel(7.8, 1))
	a.wantSelected("hall")
	assert.Equal(t, []any{a.orders, a.dragged}, []any{1, geom.Vec{}})

	a.touch(a.pixel(0, -1))
	a.touch(a.pixel(0, -1), a.pixel(0, 3))
	a.touch(a.pixel(4, -1), a.pixel(4, 3))
	a.touch(a.pixel(4, 2))
	a.touch()
	a.wantSelected("hall")
	assert.Equal(t, []any{a.orders, a.dragged.X}, []any{1, 64.0})

	a.touch(a.pixel(0, -1))
	a.touch(a.pixel(4, 2))
	a.devices.Touches[0].Cancelled = true
	a.frame(0)
	a.touch()
	a.wantSelected("hall")
}

func TestAMenuCallsOffABoxAndALoadClearsTheSelection(t *testing.T) {
	a := newArmy(t)
	var file bytes.Buffer
	assert.NoError(t, a.game.Save(&file))
	a.sweep(a.pixel(0, 0), a.pixel(9, 3))
	a.hold(input.KeyMouseLeft)
	a.clickAt(a.pixel(9, 9))
	a.ShowMenu(host.Menu{Back: "Resume"})
	a.hold()
	a.keys(input.KeyA, input.KeyEscape)
	a.wantSelected("a", "b")

	a.World().Despawn(a.Selected()[0])
	a.frame(0)
	a.wantSelected("b")
	assert.NoError(t, a.game.Load(&file))
	a.wantSelected()
}

func TestTheSelectionStaysRightThroughCorrections(t *testing.T) {
	muster, shield, strike := events.New[string]("muster"), events.New[ecs.Tag]("shield"), events.New[string]("strike")
	shielded, named := ecs.NewResource[bool]("shielded"), ecs.NewQuery1(callsign)
	newMatch := func() *engine.Game {
		return newGame(systems.Space, func(w *ecs.World) {
			w.Use(callsign, shielded)
			netplay.AllowBroadcasts(w, muster, shield, strike)
			muster.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
				w.Spawn(callsign.With(e.Data), systems.Position.With(systems.At(geom.V(float64(3*len(e.Data)), 1))))
			})
			shield.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { *shielded.Get(w) = true })
			strike.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
				named.Each(w, func(unit ecs.Entity, name *string) {
					if *name == e.Data && !*shielded.Get(w) {
						w.Despawn(unit)
					}
				})
			})
		})
	}
	r := &raceRig{network: nettest.New(nettest.Config{Frame: oneTick})}
	r.join(t, newMatch, 200*time.Millisecond)
	r.rig = newRig(t, r.own.Game(), host.Config{Session: r.own, Update: func(h *host.Host) { h.Select(unitShape) }})
	r.play(200)
	until := func(done func() bool) {
		t.Helper()
		for frames := 0; !done(); frames++ {
			if r.play(1); frames == 50 {
				t.Fatal("it never came to that")
			}
		}
	}

	r.rival.Submit(muster.For(events.Broadcast, "theirs"))
	r.play(2)
	r.Submit(muster.For(events.Broadcast, "a"))
	until(func() bool { return named.Count(r.World()) == 1 })
	r.clickAt(r.pixel(3, 1))
	r.frame(0)
	predicted := r.Selected()[0]
	r.play(40)
	r.wantSelected("a")
	assert.Equal(t, *callsign.Get(r.World(), predicted), "theirs")

	r.rival.Submit(shield.For(events.Broadcast, ecs.Tag{}))
	r.play(2)
	r.Submit(strike.For(events.Broadcast, "a"))
	until(func() bool { return len(r.Selected()) == 0 })
	r.play(40)
	r.wantSelected("a")
}
