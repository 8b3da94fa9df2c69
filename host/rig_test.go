package host_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// oneTick is a frame that pays for exactly one tick at the rig's rate.
const oneTick = 20 * time.Millisecond

var (
	poke    = events.New[geom.Vec]("poke")
	steer   = events.New[geom.Vec]("steer")
	heading = ecs.NewResource[geom.Vec]("heading")
)

// A rig plays a small game through a host, with a clock and devices of its own.
type rig struct {
	*host.Host
	t       *testing.T
	game    *engine.Game
	screen  *ebiten.Image
	now     time.Time
	devices host.Devices
	applied []string // commands, as "tick name x,y"
}

func newGame(plugins ...func(*ecs.World)) *engine.Game {
	return engine.New(engine.Config{Rate: 50}, append(plugins, func(w *ecs.World) {
		w.Use(poke, steer, heading)
		steer.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) { *heading.Get(w) = e.Data })
	})...)
}

func newRig(t *testing.T, game *engine.Game, config host.Config) *rig {
	r := &rig{t: t, game: game, screen: ebiten.NewImage(800, 600), now: time.Unix(1, 0)}
	for _, command := range []events.Type[geom.Vec]{poke, steer} {
		command.Observe(game.World(), func(e events.Effect[geom.Vec]) {
			r.applied = append(r.applied, fmt.Sprintf("%d %s %g,%g", e.Tick, command.Name(), e.Data.X, e.Data.Y))
		})
	}
	config.Now = func() time.Time { return r.now }
	config.Devices = func() host.Devices { return r.devices }
	if config.Update == nil {
		config.Update = func(h *host.Host) {
			if h.Input().Pressed(host.Click) {
				h.Submit(poke.For(events.Broadcast, h.Input().Cursor()))
			}
			host.Hold(h, events.Broadcast, steer, h.Input().Direction())
		}
	}
	r.Host = host.New(game, config)
	r.frame(0)
	return r
}

// frame lets time pass, in which keys are pressed, and then updates and draws.
func (r *rig) frame(elapsed time.Duration, pressed ...input.Key) {
	r.t.Helper()
	r.now, r.devices.Pressed = r.now.Add(elapsed), pressed
	if err := r.Update(); err != nil {
		r.t.Fatal(err)
	}
	r.Draw(r.screen)
}

func (r *rig) ticks(n int) {
	for range n {
		r.frame(oneTick)
	}
}

func (r *rig) hold(keys ...input.Key) { r.devices.Held = keys }

func (r *rig) clickAt(at geom.Vec) {
	r.devices.Cursor = at
	r.frame(0, input.KeyMouseLeft)
}

func (r *rig) button(label string) geom.Rect {
	r.t.Helper()
	area, ok := r.Button(label)
	if !ok {
		r.t.Fatalf("there is no button %q", label)
	}
	return area
}

func (r *rig) press(label string) { r.t.Helper(); r.clickAt(r.button(label).Center()) }

// choose presses buttons of a menu, each after a look at it.
func (r *rig) choose(labels ...string) {
	r.t.Helper()
	for _, label := range labels {
		r.frame(time.Second)
		r.press(label)
	}
}

// keys presses keys one after another.
func (r *rig) keys(keys ...input.Key) {
	for _, key := range keys {
		r.frame(0, key)
	}
}

func (r *rig) wantHidden(text string) {
	r.t.Helper()
	if shown := r.MenuAndToolText(); strings.Contains(shown, text) {
		r.t.Errorf("the screen shows %q:\n%s", text, shown)
	}
}

func (r *rig) wantApplied(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.applied, want) {
		r.t.Errorf("the commands were %q, want %q", r.applied, want)
	}
}

func (r *rig) wantTick(want int64) {
	r.t.Helper()
	if got := r.World().Tick(); got != want {
		r.t.Fatalf("the tick is %d, want %d", got, want)
	}
}

func (r *rig) wantShown(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.MenuAndToolText(), text) {
			r.t.Errorf("the screen does not show %q:\n%s", text, r.MenuAndToolText())
		}
	}
}
