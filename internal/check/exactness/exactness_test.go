package exactness

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// A frame is a tick and the calls that are made after it, with what the unbroken
// game made of them.
type frame struct {
	commands []events.Command
	edits    []ecs.Rand

	hash     engine.Hash
	events   []string
	panicked bool
	state    engine.Snapshot
}

// A trial is one random game. frames[0] is its start, and frames[n] is tick n.
type trial struct {
	*testing.T
	dice
	parts  []part
	frames []*frame

	game      *engine.Game
	history   *engine.History
	recording bytes.Buffer
}

// inTick runs f as the simulation, and returns the events of the tick that it ends on.
func inTick(g *engine.Game, f func()) (texts []string, repeats bool) {
	r := rigs.Get(g.World())
	r.heard, r.inTick = nil, true
	defer func() { r.inTick = false }()
	f()
	for _, e := range r.heard {
		if e.tick == g.World().Tick() { // the others were left by a panic or an edit
			texts, repeats = append(texts, e.text), repeats || e.repeat
		}
	}
	return texts, repeats
}

func (f *frame) step(g *engine.Game) (texts []string, repeats, panicked bool) {
	texts, repeats = inTick(g, func() { panicked = !survives(func() { g.Step(f.commands...) }) })
	return texts, repeats, panicked
}

func (f *frame) edit(g *engine.Game) {
	for _, seed := range f.edits {
		survives(func() { makeCall(g.World(), seed) })
	}
}

// playUnbroken ends on a tick that has no edits and no panic.
func (t *trial) playUnbroken(ticks int) {
	t.game = newGame(t.Uint64(), t.parts)
	t.history = t.game.KeepHistory(engine.HistoryConfig{Interval: 1e9 / 4})
	recorder, err := t.game.Record(&t.recording, engine.RecordConfig{HashEvery: 1e9 / 20})
	assert.NoError(t, err)
	for f := new(frame); ; {
		f.hash = t.game.Hash()
		assert.NoError(t, t.game.Snapshot(&f.state))
		t.frames = append(t.frames, f)
		if len(t.frames) > ticks && f.edits == nil && !f.panicked {
			break
		}
		f = new(frame)
		for range t.IntN(4) {
			f.commands = append(f.commands, called.For(events.Broadcast, t.seed()))
		}
		for t.IntN(5) == 0 {
			f.edits = append(f.edits, t.seed())
		}
		f.events, _, f.panicked = f.step(t.game)
		f.edit(t.game)
		look(t.game, &t.dice)
	}
	assert.NoError(t, recorder.Close())
}

// agree requires that g is where the unbroken game was after a tick and its edits.
func (t *trial) agree(way string, g *engine.Game, tick int) {
	t.Helper()
	if want := t.frames[tick]; g.Hash() != want.hash {
		var got engine.Snapshot
		assert.NoError(t, g.Snapshot(&got))
		d, _ := engine.Diff(&want.state, &got)
		t.Fatalf("%s differs after tick %d (its last call was %s): %v", way, tick, rigs.Get(g.World()).last, d)
	}
}

func (t *trial) agreeInEvents(way string, got []string, tick int) {
	t.Helper()
	if want := t.frames[tick].events; !slices.Equal(got, want) {
		t.Fatalf("%s has other events in tick %d:\n%q, want\n%q", way, tick, got, want)
	}
}

// follow plays on for some ticks, as the unbroken game did.
func (t *trial) follow(way string, g *engine.Game, ticks int) {
	t.Helper()
	from := int(g.World().Tick())
	t.agree(way, g, from)
	for tick := from + 1; tick <= from+ticks && tick < len(t.frames); tick++ {
		got, _, _ := t.frames[tick].step(g)
		t.frames[tick].edit(g)
		t.agree(way, g, tick)
		t.agreeInEvents(way, got, tick)
	}
}

func (t *trial) anyTick() int { return t.IntN(len(t.frames)) }

// checkLoads hands the game on, from one fresh process to the next.
func (t *trial) checkLoads() {
	g := newGame(0, t.parts)
	assert.NoError(t, g.Restore(&t.frames[0].state))
	for int(g.World().Tick()) < len(t.frames)-1 {
		var file bytes.Buffer
		assert.NoError(t, g.Save(&file))
		g = newGame(t.Uint64(), t.parts)
		assert.NoError(t, g.Load(&file))
		t.follow("a load", g, 1+t.IntN(30))
	}
}

// checkRollbacks keeps a ring of snapshots, as a networked game does.
func (t *trial) checkRollbacks() {
	g := newGame(0, t.parts)
	assert.NoError(t, g.Restore(&t.frames[0].state))
	var ring [8]engine.Snapshot
	for furthest := 0; furthest < len(t.frames)-1; {
		tick := int(g.World().Tick())
		assert.NoError(t, g.Snapshot(&ring[tick%len(ring)]))
		if tick == furthest && t.IntN(8) == 0 {
			new(frame).step(g) // a wrong guess, which must leave no trace
			assert.NoError(t, g.Restore(&ring[max(tick-t.IntN(len(ring)), 0)%len(ring)]))
		}
		t.follow("a rollback", g, 1)
		furthest = max(furthest, int(g.World().Tick()))
	}
}

// checkCorrections guesses ahead in one game, and copies another over it, as a match does.
func (t *trial) checkCorrections() {
	confirmed, drawn := newGame(0, t.parts), newGame(t.Uint64(), t.parts)
	assert.NoError(t, confirmed.Restore(&t.frames[0].state))
	for int(confirmed.World().Tick()) < len(t.frames)-1 {
		for range t.IntN(4) {
			(&frame{commands: []events.Command{called.For(events.Broadcast, t.seed())}}).step(drawn)
			look(drawn, &t.dice)
		}
		assert.NoError(t, drawn.CopyFrom(confirmed))
		t.follow("a correction", drawn, t.IntN(8))
		t.follow("a game that was copied", confirmed, 1+t.IntN(8))
	}
}

func (t *trial) checkRestores() {
	other := newGame(t.Uint64(), t.parts)
	for range 5 {
		for range 10 {
			(&frame{commands: []events.Command{called.For(events.Broadcast, t.seed())}}).step(other)
		}
		assert.NoError(t, other.Restore(&t.frames[t.anyTick()].state))
		t.follow("a restore into another game", other, 15)
	}
}

func (t *trial) rewind(tick int) {
	inTick(t.game, func() { assert.NoError(t, t.history.Rewind(int64(tick))) })
	t.agree("a rewind", t.game, tick)
}

func (t *trial) checkRewinds() {
	for range 20 {
		t.rewind(t.anyTick())
	}
	t.rewind(len(t.frames) - 1)
	t.rewind(len(t.frames) / 2)
	t.follow("the game after a rewind", t.game, 20)

	// Without its edits the game goes another way, and must not call that a repeat.
	start := t.IntN(len(t.frames) / 2)
	t.rewind(start)
	for tick := start + 1; tick < start+20; tick++ {
		if got, repeats, _ := t.frames[tick].step(t.game); repeats {
			t.agreeInEvents("a repeat", got, tick)
		}
	}
}

func (t *trial) checkReplay() {
	g := newGame(t.Uint64(), t.parts)
	p, err := g.Replay(&t.recording)
	assert.NoError(t, err)
	for tick := 1; tick < len(t.frames); tick++ {
		got, _ := inTick(g, func() { p.Next() })
		assert.NoError(t, p.Err())
		t.agree("the replay", g, tick)
		if !t.frames[tick].panicked {
			t.agreeInEvents("the replay", got, tick)
		}
	}
	for range 10 {
		tick := t.anyTick()
		inTick(g, func() { assert.NoError(t, p.SeekTo(int64(tick))) })
		t.agree("a seek", g, tick)
	}
}

// TestEveryWayOfKeepingAGameAgrees plays all parts together, and each with the
// basic one alone, where its calls meet more often.
func TestEveryWayOfKeepingAGameAgrees(t *testing.T) {
	seeds := 2 * len(parts)
	if os.Getenv("TICKWORK_FULL") == "1" {
		seeds = 600
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			trial := &trial{T: t, dice: dice{Rand: ecs.Rand(seed)}, parts: append([]part{basics}, parts...)}
			if seed%2 == 1 {
				trial.parts = []part{basics, parts[seed/2%len(parts)]}
			}
			trial.playUnbroken(120)
			trial.checkReplay()
			trial.checkLoads()
			trial.checkRollbacks()
			trial.checkCorrections()
			trial.checkRestores()
			trial.checkRewinds()
		})
	}
}

// TestEveryCallBetweenTicksIsNoticed makes each call on its own, in a game where
// no hook draws a number, and no event is sent, that would give it away.
func TestEveryCallBetweenTicksIsNoticed(t *testing.T) {
	for i, p := range append([]part{basics}, parts...) {
		trial := &trial{T: t, dice: dice{Rand: ecs.Rand(i)}, parts: []part{p}}
		if i > 0 {
			trial.parts = []part{basics, p}
		}
		trial.playUnbroken(100)
		g := trial.game
		rigs.Get(g.World()).meddles = false
		for _, c := range p.calls {
			for range 20 {
				assert.NoError(t, g.Restore(&trial.frames[trial.anyTick()].state))
				for _, disable := range rigs.Get(g.World()).disablers {
					disable(g.World())
				}
				trial.history = g.KeepHistory(engine.HistoryConfig{})
				survives(func() { c.do(g.World(), &dice{trial.seed(), g.World()}) })
				inTick(g, func() {
					if !survives(func() { g.Step() }) {
						return
					}
					want := g.Checksum()
					assert.NoError(t, trial.history.Rewind(g.World().Tick()))
					if g.Checksum() != want {
						t.Errorf("%s between ticks was lost in a rewind to the present", c.name)
					}
				})
			}
		}
	}
}
