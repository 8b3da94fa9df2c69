package ecs_test

import (
	"bytes"
	"iter"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/core"
)

func TestARestoreEndsAQueryWhoseFirstPageIsEmpty(t *testing.T) {
	g, w := newGame()
	for range 64 {
		w.Spawn()
	}
	numbered(w, 65)
	s, visits := snapshot(t, g), 0
	allA.Each(w, func(ecs.Entity, *int) {
		visits++
		assert.NoError(t, g.Restore(s))
	})
	assert.Equal(t, visits, 1)
}

func TestPulledQueriesMayEndInAnyOrder(t *testing.T) {
	_, w := newGame()
	w.Spawn(bags.With(bag{}))
	e := numbered(w, 3)
	nextBag, stopBags := iter.Pull(ecs.NewQuery1(bags).Entities(w))
	next, stop := iter.Pull(allA.Entities(w))
	defer stop()
	nextBag()
	next()
	stopBags()
	assert.Equal(t, ecs.NewQuery1(bags).Count(w), 1)
	w.Despawn(e[2])
	got, _ := next()
	assert.Equal(t, got, e[3])
}

func TestAQueryThatIsPulledInATickEndsWithIt(t *testing.T) {
	g, w := newGame()
	numbered(w, 3)
	next, stop := iter.Pull(allA.Entities(w))
	defer stop()
	w.AddSystem("pull", func(*ecs.World) { next() })
	g.Step()
	visits := 0
	allA.Each(w, func(ecs.Entity, *int) {
		_, more := next()
		assert.Equal(t, more, false)
		visits++
	})
	assert.Equal(t, visits, 3)
}

func TestAPictureNeverLandsOnAnotherEntityWithTheSameHandle(t *testing.T) {
	for name, goBack := range map[string]func(g *engine.Game, empty *engine.Snapshot){
		"restore": func(g *engine.Game, empty *engine.Snapshot) {
			assert.NoError(t, g.Restore(empty))
			g.World().Spawn(compA.With(2))
		},
		"load": func(g *engine.Game, _ *engine.Snapshot) {
			assert.NoError(t, g.Save(new(bytes.Buffer)))
			other, w := newGame()
			w.Spawn(compA.With(2))
			saveAndLoad(t, other, g)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := newGame()
			empty, goblin := snapshot(t, g), w.Spawn(compA.With(1))
			withGoblin := snapshot(t, g)
			goBack(g, empty)
			tree := allA.First(w)
			assert.Equal(t, tree, goblin)
			sprite.Add(w, tree, new(int))
			assert.NoError(t, g.Restore(withGoblin))
			assert.Equal(t, sprite.Has(w, goblin), false)
		})
	}
}

// newNursery spawns an entity in each tick, whose first value is the score.
func newNursery() (*engine.Game, *ecs.World) {
	g, w := newGame()
	w.AddSystem("spawn", func(w *ecs.World) {
		allA.Each(w, func(_ ecs.Entity, age *int) { *age++ })
		compA.Add(w, w.Spawn(), *score.Get(w))
	})
	return g, w
}

func stepAndDraw(g *engine.Game, ticks int) {
	for range ticks {
		g.Step()
		for e := range allA.Entities(g.World()) {
			sprite.GetOrAdd(g.World(), e, func() *int { return new(int) })
		}
	}
}

func TestPicturesSurviveASnapshotOfAnotherGameThatSpawnedTheSame(t *testing.T) {
	drawn, w := newNursery()
	confirmed, confirmedWorld := newNursery()
	stepAndDraw(drawn, 5)
	for tick := range 5 {
		*score.Get(confirmedWorld) = tick / 3 // the last two are not as predicted
		confirmed.Step()
	}
	assert.NoError(t, drawn.Restore(snapshot(t, confirmed)))
	assert.Equal(t, []int{w.Len(), ecs.NewQuery1(sprite).Count(w)}, []int{5, 3})
}

func TestARollbackKeepsThePicturesOfWhatItSpawnsAgainAlike(t *testing.T) {
	g, w := newNursery()
	dropped := 0
	sprite.OnDrop(w, func(*ecs.World, ecs.Entity, **int) { dropped++ })
	stepAndDraw(g, 1)
	s := snapshot(t, g)
	stepAndDraw(g, 4)
	(*core.World)(w).Redo(core.Corrected, func() {
		assert.NoError(t, g.Restore(s))
		g.Step()
		g.Step()
		*score.Get(w) = 9
		g.Step()
	})
	assert.Equal(t, []int{w.Len(), ecs.NewQuery1(sprite).Count(w), donburiCount(w, sprite.Donburi(w)), dropped}, []int{4, 3, 3, 2})
}
