package exactness

import (
	"cmp"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/soak"
	"github.com/tickwork/tickwork/internal/core"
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
	// Random calls find new archetypes for hours. A world keeps a bounded number of empty ones, which is no leak.
	heap.Prepare = func() {
		for _, g := range guests {
			(*core.World)(g.Game().World()).DropEmptyArchetypes()
			(*core.World)(g.Confirmed().World()).DropEmptyArchetypes()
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
	// The peers confirm a tick at different times, so each is compared with whoever was first.
	hashes, agreed := map[int64]engine.Hash{}, map[int64][3]bool{}
	for range 60 {
		guests[0].Submit(called.For(events.Broadcast, d.seed())) // idle ticks come in batches, which differ by peer
		run(nettest.DefaultFrame)
		for i, g := range guests {
			tick, hash := g.Confirmed().World().Tick(), g.Confirmed().Hash()
			hashes[tick] = cmp.Or(hashes[tick], hash)
			assert.Equal(t, hash, hashes[tick])
			peers := agreed[tick]
			peers[i] = true
			agreed[tick] = peers
		}
	}
	if !slices.Contains(slices.Collect(maps.Values(agreed)), [3]bool{true, true, true}) {
		t.Error("no tick was compared among all three")
	}
	rollbacks := guests[1].Stats().Corrections
	t.Logf("%d triggers entered, %d levels built, %d newcomers, %d rollbacks", crossings, levels, newcomers, rollbacks)
	if min(crossings, levels, newcomers, int(rollbacks)) == 0 {
		t.Error("the match was too easy")
	}
}
