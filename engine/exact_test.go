package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func TestAValueTooDeepToSaveStillCountsInTheHashAndTheDiff(t *testing.T) {
	trees := ecs.NewResource[tree]("ai")
	g := engine.New(engine.Config{}, using(trees, deaths))
	leaf := trees.Get(g.World())
	for range 500 {
		leaf.Branches = make([]tree, 1)
		leaf = &leaf.Branches[0]
	}
	for part, change := range map[string]func(){
		"resource/deaths": func() { *deaths.Get(g.World())++ },
		"resource/ai":     func() { leaf.Branches = []tree{} },
	} {
		before, hash, sum := snapshot(t, g), g.Hash(), g.Checksum()
		change()
		equal(t, "the hash or the checksum is the same", g.Hash() == hash || g.Checksum() == sum, false)
		d, _ := engine.Diff(before, snapshot(t, g))
		equal(t, "the part that differs", d.Part, part)
	}
}

func TestTheDeepestValueIsHashedAndRewoundOnEveryPlatform(t *testing.T) {
	type chain struct {
		Name string
		Next []chain
	}
	chains := ecs.NewResource[chain]("chain")
	g := engine.New(engine.Config{}, using(chains))
	for c, i := chains.Get(g.World()), 0; i < 10_000; i++ {
		*c = chain{"link", []chain{*c}}
	}
	h := g.KeepHistory(engine.HistoryConfig{})
	assert.NoError(t, h.Err())
	g.Step()
	*chains.Get(g.World()) = chain{}
	g.Step()
	assert.NoError(t, h.Rewind(0))
	links := 0
	for c := *chains.Get(g.World()); c.Next != nil; c = c.Next[0] {
		links++
	}
	equal(t, "links", links, 10_000)
	hash := g.Hash()
	chains.Get(g.World()).Name = "first"
	equal(t, "the hash misses a change", g.Hash() == hash, false)
}

func TestAValueThatContainsItselfIsAnErrorThatNamesItOnEveryPlatform(t *testing.T) {
	type web map[string]web
	webs := ecs.NewResource[web]("web")
	g := engine.New(engine.Config{}, using(webs, deaths))
	h, s, hash := g.KeepHistory(engine.HistoryConfig{Interval: 1, Span: 1}), snapshot(t, g), g.Hash()
	a, b := web{}, web{}
	a["left"], a["right"], b["left"], b["right"] = b, b, a, a
	*webs.Get(g.World()) = a

	assert.Mentions(t, g.Snapshot(s), "resource/web", "holds itself")
	assert.Mentions(t, g.Restore(s), "empty")
	assert.Mentions(t, g.Save(io.Discard), "resource/web")
	endless := g.Hash()
	*deaths.Get(g.World())++
	equal(t, "the hash misses another change", g.Hash() == endless, false)
	g.Step()
	assert.NoError(t, h.Rewind(0))
	equal(t, "the hash after a rewind", g.Hash(), hash)
}

// talker says a word in each tick, and then panics in those that are listed.
func talker(ticks ...int64) *engine.Game {
	return engine.New(engine.Config{}, using(said), func(w *ecs.World) {
		w.AddSystem("talk", func(w *ecs.World) { events.Send(w, said.To(0, fmt.Sprint(w.Tick()))) })
		w.AddSystem("bug", func(w *ecs.World) {
			for _, tick := range ticks {
				if w.Tick() == tick {
					panic("boom")
				}
			}
		})
	})
}

func TestAReplayGoesOnPastThePanicsThatTheGameRecoveredFrom(t *testing.T) {
	g, other := talker(3, 4), talker(3, 4)
	live, replayed := enginetest.Record(g, said), enginetest.Record(other, said)
	file := record(t, g, func() {
		for range 9 {
			panicOf(func() { g.Step() })
		}
	})
	p := replay(t, other, file)
	assert.NoError(t, playOut(p))
	assert.Equal(t, replayed.Events, live.Events)
	assert.Mentions(t, p.Recovered(), "tick 4: boom")
	assert.NoError(t, p.SeekTo(6))

	assert.NoError(t, playOut(replay(t, talker(), file)))
	assert.Mentions(t, playOut(replay(t, talker(3, 4, 6), file)), "tick 6: boom")
}

func TestARecordingOutlivesAPanicThatLeavesAStateThatCannotBeSaved(t *testing.T) {
	game := func() *engine.Game {
		g := talker(3)
		said.On(g.World(), 0, func(w *ecs.World, _ *events.Event[string]) { systems.AfterFunc(w, time.Second, func() {}) })
		return g
	}
	g, other := game(), game()
	assert.NoError(t, playOut(replay(t, other, record(t, g, func() {
		for range 9 {
			panicOf(func() { g.Step() })
		}
	}))))
	equal(t, "the hash", other.Hash(), g.Hash())
}

func TestARecordingThatIsClosedAfterACrashEndsInThatCrash(t *testing.T) {
	g := talker(2)
	file := record(t, g, func() { panicOf(func() { enginetest.Run(g, time.Second) }) })
	assert.Mentions(t, playOut(replay(t, talker(2), file)), "tick 2: boom")
}

func TestACommandThatFailsItsValidationIsRecordedAsItWasPlayed(t *testing.T) {
	paid := events.New[even]("paid")
	rules := func(w *ecs.World) {
		w.Use(paid, deaths)
		paid.On(w, 0, func(w *ecs.World, e *events.Event[even]) { *deaths.Get(w) += int(e.Data) })
	}
	g, other := engine.New(engine.Config{}, rules), engine.New(engine.Config{}, rules)
	assert.NoError(t, playOut(replay(t, other, record(t, g, func() { g.Step(paid.For(0, 3)); g.Step() }))))
	equal(t, "the sum", *deaths.Get(other.World()), 3)
}

func TestEffectsAreRepeatsOnlyUpToAnEditThatTheRewindUndid(t *testing.T) {
	for from, want := range map[int64]string{1: "[4 5 6]", 3: "[]", 4: "[]"} {
		g := talker()
		h := g.KeepHistory(engine.HistoryConfig{})
		enginetest.Run(g, time.Second/20)
		g.World().Spawn()
		enginetest.Run(g, time.Second/20)
		assert.NoError(t, h.Rewind(from))
		var fresh []string
		said.Observe(g.World(), func(e events.Effect[string]) {
			if !e.Repeat {
				fresh = append(fresh, e.Data)
			}
		})
		for range 6 - from {
			g.Step()
		}
		equal(t, fmt.Sprint("what is new after a rewind to ", from), fmt.Sprint(fresh), want)
	}
}

func TestWaitingCommandsDoNotOutliveTheirTimeline(t *testing.T) {
	g := engine.New(engine.Config{}, using(said))
	file, s, log := saved(t, g), snapshot(t, g), enginetest.Record(g, said)
	p, h := replay(t, g, record(t, g, func() {})), g.KeepHistory(engine.HistoryConfig{})
	loop := engine.NewLoop(g, engine.LoopConfig{})
	for _, jump := range []func() error{
		func() error { return g.Load(bytes.NewReader(file)) }, func() error { return g.Restore(s) },
		func() error { return h.Rewind(0) }, func() error { return p.SeekTo(0) },
	} {
		loop.Submit(said.For(0, "stale"))
		assert.NoError(t, jump())
		loop.StepOnce()
		loop.Submit(said.For(0, "stale"))
		assert.NoError(t, jump())
		loop.Submit(said.For(0, "a"))
		loop.StepOnce()
	}
	equal(t, "what was said", fmt.Sprint(log.Data()), "[a a a a]")
}

func TestASeekStartsTheHistoryAndARecordingAfresh(t *testing.T) {
	file, hashes := recordArena(t, 200)
	g, other := newArena(), newArena()
	p, h := replay(t, g, file), g.KeepHistory(engine.HistoryConfig{})
	again := record(t, g, func() {
		p.Next()
		assert.NoError(t, p.SeekTo(150))
		equal(t, "the history", rangeOf(h), "150 150 true")
		p.Next()
	})
	assert.NoError(t, playOut(replay(t, other, again)))
	equal(t, "the hash", other.Hash(), hashes[150])
}

func TestASeekForwardsRunsOnlyTheTicksBetween(t *testing.T) {
	ran := 0
	g := engine.New(engine.Config{}, using(deaths), func(w *ecs.World) { w.AddSystem("count", func(*ecs.World) { ran++ }) })
	p := replay(t, g, record(t, g, func() { enginetest.Run(g, 20*time.Second) }))
	seek := func(position int64) int {
		ran = 0
		assert.NoError(t, p.SeekTo(position))
		equal(t, "what is left of a change", g.World().Len()+*deaths.Get(g.World()), 0)
		return ran
	}
	seek(500)
	equal(t, "ticks after a seek", seek(501), 1)
	*deaths.Get(g.World()) = 1
	equal(t, "ticks after a write", seek(502), 1)
	for p.Position() < 550 && p.Next() {
	}
	equal(t, "ticks after playing on", seek(551), 1)
	p.Next()
	g.World().Spawn()
	p.Next()
	equal(t, "ticks after an edit", seek(554), 3)
}

func TestTheHistoryCountsStringsThatChangeAndSharedOnesOnce(t *testing.T) {
	const size, budget = 100_000, 450_000
	notes := ecs.NewComponent[struct{ Pages []string }]("notes")
	for changes, want := range map[bool]string{true: "7 10 true", false: "0 10 true"} {
		page := strings.Repeat("a", size)
		g := engine.New(engine.Config{}, using(notes), func(w *ecs.World) {
			e := w.Spawn(notes.With(struct{ Pages []string }{[]string{page, page}}))
			w.AddSystem("write", func(w *ecs.World) {
				if changes {
					fresh := strings.Repeat("b", size)
					notes.Get(w, e).Pages = []string{fresh, fresh}
				}
			})
		})
		h := g.KeepHistory(engine.HistoryConfig{Budget: budget, Interval: 1})
		enginetest.Run(g, time.Second/6)
		equal(t, "the range", rangeOf(h), want)
		equal(t, "the size is in bounds", h.Size() > size && h.Size() <= budget, true)
	}
}

func TestTheHistoryCountsStringsInEveryKindOfValue(t *testing.T) {
	r, text := newRelease[string](""), func() string { return strings.Repeat("a", 1_000_000) }
	g := engine.New(engine.Config{}, using(r.all()...), func(w *ecs.World) {
		*r.gold.Get(w) = text()
		r.nap.Start(w, w.Spawn(r.stats.With(text())), text())
		events.Send(w, r.heal.To(0, text()))
		systems.After(w, time.Second, r.heal.To(0, text()))
	})
	equal(t, "megabytes", g.KeepHistory(engine.HistoryConfig{}).Size()/1_000_000, 5)
}

func TestAnEmptyHistorySaysWhy(t *testing.T) {
	g := newArena()
	assert.Mentions(t, g.KeepHistory(engine.HistoryConfig{Budget: 1}).Err(), "HistoryConfig.Budget is 1;")
	systems.AfterFunc(g.World(), 0, func() {})
	h := g.KeepHistory(engine.HistoryConfig{})
	equal(t, "a closure", errors.Is(h.Err(), engine.ErrClosure), true)
	g.Step()
	assert.NoError(t, h.Err())
	h.Close()
	assert.Mentions(t, h.Err(), "closed")
}
