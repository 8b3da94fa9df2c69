package host_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

func TestSwitchPlaysAnotherGameAndKeepsTheChoicesKeyFromIt(t *testing.T) {
	first, second := newGame(), newGame()
	var started *ecs.World
	jumps := 0
	r := newRig(t, first, host.Config{})
	next := host.Config{
		Now: func() time.Time { return r.now }, Devices: func() host.Devices { return r.devices },
		Keys:  host.Keymap{"jump": {input.KeySpace}},
		Start: func(h *host.Host) { started = h.World() },
		Update: func(h *host.Host) {
			if h.Input().Held("jump") {
				jumps++
			}
		},
	}
	r.ShowMenu(host.Menu{Items: []host.MenuItem{host.Item("Go", func() error {
		r.Submit(poke.For(events.Broadcast, geom.Vec{}))
		r.Switch(second, next)
		return nil
	})}})
	r.down(input.KeySpace)
	wantEqual(t, "the world in the choice's frame", r.World(), first.World())
	before := first.World().Tick()
	r.ticks(4)
	wantEqual(t, "the world that was started", started, second.World())
	wantEqual(t, "the first game's tick", first.World().Tick(), before)
	r.wantTick(3)
	wantEqual(t, "jumps by the key that chose", jumps, 0)
	wantEqual(t, "the second game's hash", second.Hash(), stepped(3))
	r.hold()
	r.ticks(1)
	r.frame(oneTick, input.KeySpace)
	wantEqual(t, "jumps by a new press", jumps, 1)
}

// stepped returns the hash of a new game after some ticks with no commands.
func stepped(ticks int) engine.Hash {
	g := newGame()
	for range ticks {
		g.Step()
	}
	return g.Hash()
}

func TestALoadOfTheGameThatWasLeftDoesNotDisturbTheNext(t *testing.T) {
	first, second := newGame(), newGame()
	var start engine.Snapshot
	assert.NoError(t, first.Snapshot(&start))
	r := newRig(t, first, host.Config{})
	r.Switch(second, host.Config{})
	r.ticks(1)
	r.SetSelected(second.World().Spawn())
	assert.NoError(t, first.Restore(&start))
	wantEqual(t, "selected", len(r.Selected()), 1)
	assert.NoError(t, second.Restore(&start))
	wantEqual(t, "selected after its own restore", len(r.Selected()), 0)
}
