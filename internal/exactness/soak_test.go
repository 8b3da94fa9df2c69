package exactness

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/assert"
	"github.com/tickwork/tickwork/internal/soak"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
)

// newOnlineGame has all parts, and lets each player make any of their calls.
func newOnlineGame() *engine.Game {
	online := part{
		plugin: func(w *ecs.World) {
			netplay.AllowBroadcasts(w, called)
			r := rigs.Get(w)
			r.calm, r.inTick = true, true
		},
		calls: slices.Repeat(collision.calls, 8), // so that a level gets crowded before it ends
	}
	return newGame(1, append([]part{online, basics}, parts...))
}

// A guest is a player in the match, with their line.
type guest struct {
	*netplay.Session
	line *nettest.Line
}

// Three players make random calls of every package, collision and scenes among
// them, over lines that stall and break. The third often leaves for a newcomer.
func TestSoakOfAMatchWithCollisionAndScenes(t *testing.T) {
	network, d, heap := nettest.New(nettest.Config{Seed: 1}), dice{Rand: 1}, soak.Heap{}
	join := func(roundTrip time.Duration) guest {
		line := network.Line(nettest.Quality{RoundTrip: roundTrip, Jitter: roundTrip / 4})
		s, err := netplay.Join(newOnlineGame, netplay.Config{URLs: []string{nettest.URL}, Transport: line})
		assert.NoError(t, err)
		return guest{s, line}
	}
	guests := []guest{join(0), join(60 * time.Millisecond), join(150 * time.Millisecond)}
	run := func(d time.Duration) {
		network.Run(d, guests[0].Session, guests[1].Session, guests[2].Session)
		for _, g := range guests {
			assert.NoError(t, g.Err())
			assert.Equal(t, g.Stats().Desyncs, 0)
			rigs.Get(g.Game().World()).heard, rigs.Get(g.Confirmed().World()).heard = nil, nil
		}
	}
	var crossings, levels, newcomers int
	physics.Entered.Observe(guests[0].Confirmed().World(), func(events.Effect[physics.Crossing]) { crossings++ })
	scene.LevelChanged.Observe(guests[0].Confirmed().World(), func(events.Effect[string]) { levels++ })

	for step, steps := 1, soak.Size(3000, 500_000); step <= steps; step++ {
		g := oneOf(&d, guests...)
		if d.IntN(3) == 0 {
			g.Submit(called.For(events.Broadcast, d.seed()))
		}
		switch {
		case step%2000 == 1000:
			assert.NoError(t, guests[2].Close())
			guests[2] = join(d.duration() / 2)
			newcomers++
		case step%2000 == 0:
			g.line.Cut(5 * d.duration())
		case d.IntN(300) == 0:
			g.line.Stall(d.duration())
		}
		run(nettest.DefaultFrame)
		heap.At(t, step, steps)
	}

	run(10 * time.Second)
	hashes := map[int64]engine.Hash{}
	for range 60 {
		run(nettest.DefaultFrame)
		hashes[guests[0].Confirmed().World().Tick()] = guests[0].Confirmed().Hash()
	}
	for _, g := range guests[1:] {
		for hashes[g.Confirmed().World().Tick()] == 0 && g.Confirmed().World().Tick() < guests[0].Confirmed().World().Tick() {
			network.Run(nettest.DefaultFrame, g.Session)
		}
		assert.Equal(t, g.Confirmed().Hash(), hashes[g.Confirmed().World().Tick()])
	}
	rollbacks := guests[1].Stats().Corrections
	t.Logf("%d triggers entered, %d levels built, %d newcomers, %d rollbacks", crossings, levels, newcomers, rollbacks)
	if min(crossings, levels, newcomers, int(rollbacks)) == 0 {
		t.Error("the match was too easy")
	}
}
