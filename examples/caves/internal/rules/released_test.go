package rules

import (
	"bytes"
	"os"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
)

// Release 7d4dd88 wrote this playthrough, and the slots on its way.
const released = "testdata/7d4dd88"

func TestReleasedSlotsOpenAndPlayOnWithTheirRecordedInput(t *testing.T) {
	newGame := gameMaker(t)
	recording, err := os.ReadFile(released + "/playthrough.rec")
	assert.NoError(t, err)
	playback, err := newGame().Replay(bytes.NewReader(recording))
	assert.NoError(t, err)
	commands := map[int64][]events.Command{}
	for tick, command := range playback.Commands() {
		commands[tick] = append(commands[tick], command)
	}

	moths := ecs.NewQuery1(Moth)
	for _, c := range []struct {
		slot                string
		at                  geom.Vec
		hearts, gems, moths int
		reaches             func(w *ecs.World) bool
	}{
		{"lift", geom.V(68.06916004101697, 17.5), 4, 6, 0, func(w *ecs.World) bool { return scene.CurrentLevel(w) == "depths" }},
		{"depths", geom.V(28.06666666666662, 8.375), 5, 14, 0, func(w *ecs.World) bool { return moths.Count(w) > 0 }},
		{"swarm", geom.V(63.35333333333322, 29.5), 4, 17, 1533, func(w *ecs.World) bool { return moths.Count(w) < 1400 }},
	} {
		t.Run(c.slot, func(t *testing.T) {
			game := newGame()
			assert.NoError(t, slots.OpenDir(released).Load(c.slot, game))
			w := game.World()
			hero := netplay.OwnedBy(w, 1)
			assert.Equal(t, place(w, hero), c.at)
			assert.Equal(t, []int{Health.Get(w, hero).Points, *Gems.Get(w), moths.Count(w)}, []int{c.hearts, c.gems, c.moths})
			for !c.reaches(w) {
				if w.Tick() == playback.Info().Ticks {
					t.Fatalf("the input has run out, with the hero at %v", place(w, hero))
				}
				game.Step(commands[w.Tick()+1]...)
			}
		})
	}
}

func TestTheReleasedSchemaStillFits(t *testing.T) {
	t.Setenv("TICKWORK_ACCEPT", "")
	enginetest.CheckSchema(t, gameMaker(t)(), released+"/schema")
}
