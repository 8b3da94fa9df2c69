package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func rangeOf(h *engine.History) string { return fmt.Sprint(h.Range()) }

func TestRewindReachesEveryTickInBothDirectionsWithoutEffects(t *testing.T) {
	g := newArena()
	h, log := g.KeepHistory(engine.HistoryConfig{}), enginetest.Record(g, struck)
	hashes := append([]engine.Hash{g.Hash()}, play(g, 300, 1)...)
	played := len(log.Events)
	for i := range int64(301) {
		assert.NoError(t, h.Rewind(i*131%301))
		equal(t, "the hash", g.Hash(), hashes[i*131%301])
	}
	equal(t, "effects", len(log.Events), played)
	equal(t, "the range", rangeOf(h), "0 300 true")
	assert.Mentions(t, h.Rewind(301), "301", "not in the history")
}

func TestAfterARewindTheGameGoesOnWithTheSameOrOtherCommands(t *testing.T) {
	g := newArena()
	h := g.KeepHistory(engine.HistoryConfig{})
	first := play(g, 300, 1)
	assert.NoError(t, h.Rewind(100))
	equal(t, "the same commands", slices.Equal(play(g, 200, 1), first[100:]), true)

	assert.NoError(t, h.Rewind(130))
	second, unbroken := play(g, 100, 2), newArena()
	play(unbroken, 130, 1)
	equal(t, "other commands", slices.Equal(second, play(unbroken, 100, 2)), true)
	equal(t, "the range", rangeOf(h), "0 230 true")
	for i, want := range slices.Concat(first[:130], second) {
		assert.NoError(t, h.Rewind(int64(i+1)))
		equal(t, "the hash on the new line", g.Hash(), want)
	}
}

func TestEffectsAreRepeatsUntilTheCommandsPart(t *testing.T) {
	g := engine.New(engine.Config{}, using(said))
	h, log := g.KeepHistory(engine.HistoryConfig{}), enginetest.Record(g, said)
	say := func(words ...string) {
		for _, word := range words {
			g.Step(said.For(0, word))
		}
	}
	say("a", "b", "c", "d")
	assert.NoError(t, h.Rewind(0))
	say("a", "b", "x", "d")
	assert.NoError(t, h.Rewind(3))
	say("d", "e")
	var fresh string
	for _, e := range log.Events {
		if !e.Repeat {
			fresh += e.Data
		}
	}
	equal(t, "the effects that are not repeats", fresh, "abcdxde")
}

func TestTheHistoryKeepsItsSpan(t *testing.T) {
	g := newArena()
	h := g.KeepHistory(engine.HistoryConfig{Span: 2 * time.Second, Interval: time.Second / 2})
	hashes := play(g, 500, 1)
	equal(t, "the range", rangeOf(h), "360 500 true")
	assert.NoError(t, h.Rewind(360))
	equal(t, "the oldest hash", g.Hash(), hashes[359])
	assert.Mentions(t, h.Rewind(359), "not in the history")
}

func TestTheHistoryStaysWithinItsBudget(t *testing.T) {
	for _, budget := range []int{100, 400_000} {
		g := newArena()
		h := g.KeepHistory(engine.HistoryConfig{Budget: budget})
		var hashes []engine.Hash
		for range 600 {
			hashes = append(hashes, play(g, 1, 1)...)
			equal(t, "over budget", h.Size() > budget || h.Size() < 0, false)
		}
		first, _, ok := h.Range()
		equal(t, "anything kept", ok, budget > 100)
		if ok {
			equal(t, "kept a few seconds", first > 0 && first < 500, true)
			assert.NoError(t, h.Rewind(first+59))
			equal(t, "the hash", g.Hash(), hashes[first+58])
		}
	}
}

func TestTheHistorySkipsTicksWithAPendingClosureAndNeverRunsOneAgain(t *testing.T) {
	calls := 0
	g := engine.New(engine.Config{}, using(said), func(w *ecs.World) {
		said.On(w, 0, func(w *ecs.World, _ *events.Event[string]) { systems.AfterFunc(w, time.Second/6, func() { calls++ }) })
	})
	h := g.KeepHistory(engine.HistoryConfig{})
	enginetest.Run(g, time.Second/6)
	g.Step(said.For(0, ""))
	enginetest.Run(g, time.Second/6)
	systems.AfterFunc(g.World(), 0, func() { calls++ })
	enginetest.Run(g, time.Second)
	for tick, lands := range map[int64]int64{10: 10, 11: 10, 20: 10, 21: 21, 22: 22, 50: 50} {
		assert.NoError(t, h.Rewind(tick))
		equal(t, "the tick", g.World().Tick(), lands)
	}
	equal(t, "calls", calls, 2)
}

func TestALoadStartsTheHistoryAfreshAndCloseEndsIt(t *testing.T) {
	g := newArena()
	replaced := g.KeepHistory(engine.HistoryConfig{})
	h := g.KeepHistory(engine.HistoryConfig{})
	play(g, 20, 1)
	file := saved(t, g)
	play(g, 100, 1)
	assert.NoError(t, g.Load(bytes.NewReader(file)))
	replaced.Close()
	g.Step()
	equal(t, "the range", rangeOf(h), "20 21 true")
	h.Close()
	g.Step()
	equal(t, "after Close", fmt.Sprint(rangeOf(h), h.Size(), replaced.Size()), "0 0 false0 0")
}

func TestChangesBetweenTicksSurviveARewindAndAReplay(t *testing.T) {
	first := func(w *ecs.World) ecs.Entity { return everyone.First(w) }
	for name, edit := range map[string]func(w *ecs.World){
		"spawn":   func(w *ecs.World) { w.Spawn() },
		"despawn": func(w *ecs.World) { w.Despawn(first(w)) },
		"remove":  func(w *ecs.World) { fighters.Remove(w, first(w)) },
		"set":     func(w *ecs.World) { fighters.Set(w, first(w), fighter{Health: 9, items: map[string]int{}}) },
		"send":    func(w *ecs.World) { events.Send(w, enlisted.To(0, 9)) },
		"task":    func(w *ecs.World) { systems.After(w, 0, enlisted.To(0, 9)) },
		"pause":   func(w *ecs.World) { fighters.Get(w, first(w)).Poison.Pause(w) },
		"random":  func(w *ecs.World) { w.Rand().Uint64() },
	} {
		g := newArena()
		h := g.KeepHistory(engine.HistoryConfig{})
		var hashes []engine.Hash
		file := record(t, g, func() {
			hashes = play(g, 10, 1)
			edit(g.World())
			hashes = append(hashes, play(g, 10, 1)...)
			edit(g.World())
		})
		other := newArena()
		assert.NoError(t, playOut(replay(t, other, file)))
		equal(t, name+": the replay's hash", other.Hash(), g.Hash())
		for _, tick := range []int64{5, 20, 11} {
			assert.NoError(t, h.Rewind(tick))
			equal(t, name+": the hash after a rewind", g.Hash(), hashes[tick-1])
		}
	}
}

func TestAViewsChangesAddNoStartingState(t *testing.T) {
	g := newArena()
	file := record(t, g, func() {
		g.Step()
		portrait.Add(g.World(), everyone.First(g.World()), nil)
		g.Step()
	})
	equal(t, "starting states", bytes.Count(file, []byte("\x65world")), 1)
}
