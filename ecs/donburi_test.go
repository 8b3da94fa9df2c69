package ecs_test

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// The tests here do what goes wrong in a world of donburi's own.

func donburiCount(w *ecs.World, types ...donburi.IComponentType) int {
	return donburi.NewQuery(filter.Contains(types...)).Count(w.Donburi())
}

func TestSpawnWithAThenAddBThenSpawnWithBothGivesTwoEntities(t *testing.T) {
	_, w := newGame()
	compB.Add(w, w.Spawn(compA.With(1)), 2)
	w.Spawn(compA.With(3), compB.With(4))
	assert.Equal(t, allA.With(compB).Count(w), 2)
	assert.Equal(t, donburiCount(w, compA.Donburi(w), compB.Donburi(w)), 2)
}

func TestChangesInsideAQueryNeitherSkipNorRepeatNorVisitTheDead(t *testing.T) {
	_, w := newGame()
	e := numbered(w, 300)
	visits := 0
	allA.Each(w, func(self ecs.Entity, a *int) {
		visits++
		assert.Equal(t, *a, 2*visits-1)
		w.Despawn(e[*a+1])
		bags.Add(w, self, bag{})
	})
	assert.Equal(t, visits, 150)
}

func TestAStaleOrForeignDonburiHandleHarmsNoEntity(t *testing.T) {
	_, w := newGame()
	old := w.Spawn(compA.With(1))
	stale := w.DonburiEntry(old).Entity()
	w.Despawn(old)
	fresh := w.Spawn(compA.With(2))
	entry := w.DonburiEntry(fresh)
	_, big := newGame()
	foreign := big.DonburiEntry(numbered(big, 1000)[1000]).Entity()
	for _, e := range []donburi.Entity{stale, foreign, donburi.Null} {
		assert.Equal(t, w.Donburi().Valid(e), false)
		gone := w.Donburi().Entry(e)
		assert.Equal(t, gone.Valid() || gone.HasComponent(compA.Donburi(w)), false)
		gone.RemoveComponent(compA.Donburi(w))
		gone.Remove()
		assert.Panics(t, "out of range", func() { gone.AddComponent(compB.Donburi(w)) })
		assert.Equal(t, w.FromDonburi(e), 0)
	}
	assert.Equal(t, w.DonburiEntry(old), nil)
	assert.Equal(t, entry.Valid() && w.FromDonburi(entry.Entity()) == fresh, true)
}

func TestSixtyFourWorldsRunOnSixtyFourGoroutines(t *testing.T) {
	var group sync.WaitGroup
	var counts [64]int
	for i := range counts {
		group.Go(func() {
			g, w := newGame()
			own := ecs.NewComponent[int]("own")
			w.Use(own)
			numbered(w, i)
			allA.Each(w, func(e ecs.Entity, _ *int) { own.Add(w, e, i) })
			g.Step()
			counts[i] = donburiCount(w, own.Donburi(w))
		})
	}
	group.Wait()
	for i, n := range counts {
		assert.Equal(t, n, i)
	}
}

func TestAQueryDoesNotKeepAWorldAlive(t *testing.T) {
	_, w := newGame()
	numbered(w, 1)
	assert.Equal(t, allA.Count(w), 1)
	pointer := weak.Make(w)
	runtime.GC()
	assert.Equal(t, pointer.Value() == nil, true)
}

func TestAnAttachHookMaySpawnAndADetachHookMayDespawnItsOwnEntity(t *testing.T) {
	_, w := newGame()
	var bystander ecs.Entity
	compA.OnAttach(w, func(w *ecs.World, _ ecs.Entity, _ *int) { w.Spawn(compB.With(1)) })
	compA.OnDetach(w, func(w *ecs.World, e ecs.Entity, _ *int) {
		w.Despawn(e)
		bystander = w.Spawn(compB.With(2))
	})
	e := w.Spawn(compA.With(1), compB.With(0))
	assert.Equal(t, compA.Remove(w, e), true)
	assert.Equal(t, w.Alive(e), false)
	assert.Equal(t, []int{*compB.Get(w, bystander), w.Len(), donburiCount(w, compB.Donburi(w))}, []int{2, 2, 2})
}

func TestAnEntityMayHaveNoComponents(t *testing.T) {
	_, w := newGame()
	bare, stripped := w.Spawn(), w.Spawn(compA.With(1))
	compA.Remove(w, stripped)
	assert.Equal(t, w.Alive(bare) && w.Alive(stripped), true)
	assert.Equal(t, []int{w.Donburi().Len(), donburiCount(w)}, []int{2, 2})
}

func TestAComponentMayBeFirstUsedAfterTwoThousandArchetypes(t *testing.T) {
	_, w := newGame()
	bits := make([]ecs.Component[ecs.Tag], 11)
	for i := range bits {
		bits[i] = ecs.NewComponent[ecs.Tag](fmt.Sprint("bit", i))
		w.Use(bits[i])
	}
	var last ecs.Entity
	for set := range 2048 {
		last = w.Spawn()
		for i, c := range bits {
			if set>>i&1 == 1 {
				c.Add(w, last, ecs.Tag{})
			}
		}
	}
	compA.Add(w, last, 7)
	assert.Equal(t, len(w.Donburi().Archetypes()) > 2000, true)
	assert.Equal(t, *donburi.Get[int](w.DonburiEntry(last), compA.Donburi(w)), 7)
	assert.Equal(t, ecs.NewQuery1(bits[0]).Without(bits[10]).Count(w), 512)
	assert.Equal(t, donburiCount(w, bits[0].Donburi(w), bits[10].Donburi(w)), 512)
}

func TestValuesAreCopiedInAndAMissingOneIsNil(t *testing.T) {
	_, w := newGame()
	value := bags.With(bag{Items: []string{"axe"}})
	first, second := w.Spawn(value), w.Spawn(value)
	bags.Get(w, first).Items[0] = "saw"
	assert.Equal(t, bags.Get(w, second).Items[0], "axe")
	assert.Equal(t, compA.Get(w, first), nil)
}

func TestARemovedValueIsNoLongerReachable(t *testing.T) {
	_, w := newGame()
	image := ecs.NewViewComponent[*[64]int]("image")
	w.Use(image)
	removed, despawned := w.Spawn(image.With(new([64]int))), w.Spawn(image.With(new([64]int)))
	first, second := weak.Make(*image.Get(w, removed)), weak.Make(*image.Get(w, despawned))
	image.Remove(w, removed)
	w.Despawn(despawned)
	runtime.GC()
	assert.Equal(t, first.Value() == nil && second.Value() == nil, true)
	assert.Equal(t, w.Len(), 1)
}

func TestAWorldThatAdoptsNothingCanBeChangedThroughDonburi(t *testing.T) {
	_, w := newGame()
	d, heard := w.Donburi(), 0
	d.OnCreate(func(donburi.World, donburi.Entity) { heard++ })
	d.OnRemove(func(donburi.World, donburi.Entity) { heard += 10 })
	d.Remove(d.CreateMany(3, compA.Donburi(w))[1])
	assert.Equal(t, []int{heard, allA.Count(w)}, []int{13, 2})
}

func TestWorldOfLeadsBackFromDonburi(t *testing.T) {
	_, w := newGame()
	entry := w.DonburiEntry(w.Spawn())
	assert.Equal(t, []bool{ecs.WorldOf(w.Donburi()) == w, ecs.WorldOf(entry.World) == w}, []bool{true, true})
	assert.Equal(t, []*ecs.World{ecs.WorldOf(donburi.NewWorld()), ecs.WorldOf(nil)}, []*ecs.World{nil, nil})
}

func TestADonburiTypeTellsItsNameAndGoType(t *testing.T) {
	_, w := newGame()
	c := bags.Donburi(w)
	assert.Equal(t, fmt.Sprintln(c, c.Name(), c.Typ()), "bag bag ecs_test.bag\n")
}
