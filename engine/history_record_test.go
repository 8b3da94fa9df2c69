package engine_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// replayHistory plays what a history writes in another game, as far as it goes.
func replayHistory(t *testing.T, h *engine.History, viewer *engine.Game) *engine.Playback {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, h.Record(&file))
	playback, err := viewer.Replay(&file)
	assert.NoError(t, err)
	for playback.Next() {
	}
	return playback
}

func TestAHistoryAsARecordingLeadsToThePresentThroughEditsRewindsAndClosures(t *testing.T) {
	g, random := newArena(), ecs.Rand(1)
	h := g.KeepHistory(engine.HistoryConfig{Span: 2 * time.Second, Interval: time.Second / 6})
	for range 60 {
		play(g, 2+random.IntN(12), 1)
		switch first, last, _ := h.Range(); random.IntN(4) {
		case 0:
			g.World().Spawn()
		case 1:
			assert.NoError(t, h.Rewind(max(first, last-int64(random.IntN(15)))))
		case 2:
			systems.AfterFunc(g.World(), systems.Duration(g.World(), int64(1+random.IntN(2))), func() { g.World().Spawn() })
			play(g, 2, 1)
		}
		viewer, before, epoch := newArena(), g.Hash(), g.World().Epoch()
		playback := replayHistory(t, h, viewer)
		assert.NoError(t, playback.Err())
		assert.Equal(t, []any{viewer.Hash(), g.Hash(), g.World().Epoch()}, []any{before, before, epoch})
	}
	play(g, 300, 1)
	first, last, _ := h.Range()
	assert.Equal(t, replayHistory(t, h, newArena()).Info(), engine.RecordingInfo{Ticks: last - first, Checkable: true, Complete: true})
	h.Close()
	assert.Mentions(t, h.Record(new(bytes.Buffer)), "closed")
}

func TestAHistoryAsARecordingShowsADivergenceAndEndsWithAPanic(t *testing.T) {
	total, explode := ecs.NewResource[int]("total"), events.New[ecs.Tag]("explode")
	counting := func(step int) *engine.Game {
		return engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(total, explode)
			w.AddSystem("count", func(w *ecs.World) { *total.Get(w) += step })
			explode.On(w, events.Default, func(*ecs.World, *events.Event[ecs.Tag]) { panic("boom") })
		})
	}
	g := counting(1)
	h := g.KeepHistory(engine.HistoryConfig{})
	for range 100 {
		g.Step()
	}
	assert.Panics(t, "boom", func() { g.Step(explode.For(events.Broadcast, ecs.Tag{})) })
	assert.Mentions(t, replayHistory(t, h, counting(1)).Err(), "panicked in tick 101: boom")
	divergence := new(engine.Divergence)
	assert.Equal(t, errors.As(replayHistory(t, h, counting(2)).Err(), &divergence), true)
	assert.Equal(t, divergence.Tick, 60)
}
