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
)

// The tests here follow the faults of raw donburi that docs/donburi.md lists.

func donburiCount(w *ecs.World, types ...donburi.IComponentType) int {
	return donburi.NewQuery(filter.Contains(types...)).Count(w.Donburi())
}

func TestSpawnWithAThenAddBThenSpawnWithBothGivesTwoEntities(t *testing.T) {
	_, w := newGame()
	compB.Add(w, w.Spawn(compA.With(1)), 2)
	w.Spawn(compA.With(3), compB.With(4))
	equal(t, allA.With(compB).Count(w), 2)
	equal(t, donburiCount(w, compA.Donburi(w), compB.Donburi(w)), 2)
}

func TestChangesInsideAQueryNeitherSkipNorRepeatNorVisitTheDead(t *testing.T) {
	_, w := newGame()
	e := numbered(w, 300)
	visits := 0
	allA.Each(w, func(self ecs.Entity, a *int) {
		visits++
		equal(t, *a, 2*visits-1)
		w.Despawn(e[*a+1])
		bags.Add(w, self, bag{})
	})
	equal(t, visits, 150)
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
		equal(t, w.Donburi().Valid(e), false)
		equal(t, w.Donburi().Entry(e), nil)
		equal(t, w.FromDonburi(e), 0)
	}
	equal(t, w.DonburiEntry(old), nil)
	equal(t, entry.Valid() && w.FromDonburi(entry.Entity()) == fresh, true)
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
		equal(t, n, i)
	}
}

func TestAQueryDoesNotKeepAWorldAlive(t *testing.T) {
	_, w := newGame()
	numbered(w, 1)
	equal(t, allA.Count(w), 1)
	pointer := weak.Make(w)
	runtime.GC()
	equal(t, pointer.Value() == nil, true)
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
	equal(t, compA.Remove(w, e), true)
	equal(t, w.Alive(e), false)
	equal(t, []int{*compB.Get(w, bystander), w.Len(), donburiCount(w, compB.Donburi(w))}, []int{2, 2, 2})
}

func TestAnEntityMayHaveNoComponents(t *testing.T) {
	_, w := newGame()
	bare, stripped := w.Spawn(), w.Spawn(compA.With(1))
	compA.Remove(w, stripped)
	equal(t, w.Alive(bare) && w.Alive(stripped), true)
	equal(t, []int{w.Donburi().Len(), donburiCount(w)}, []int{2, 2})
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
	equal(t, len(w.Donburi().Archetypes()) > 2000, true)
	equal(t, *donburi.Get[int](w.DonburiEntry(last), compA.Donburi(w)), 7)
	equal(t, ecs.NewQuery1(bits[0]).Without(bits[10]).Count(w), 512)
	equal(t, donburiCount(w, bits[0].Donburi(w), bits[10].Donburi(w)), 512)
}

func TestValuesAreCopiedInAndAMissingOneIsNil(t *testing.T) {
	_, w := newGame()
	value := bags.With(bag{Items: []string{"axe"}})
	first, second := w.Spawn(value), w.Spawn(value)
	bags.Get(w, first).Items[0] = "saw"
	equal(t, bags.Get(w, second).Items[0], "axe")
	equal(t, compA.Get(w, first), nil)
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
	equal(t, first.Value() == nil && second.Value() == nil, true)
	equal(t, w.Len(), 1)
}

func TestTheDonburiViewRefusesChanges(t *testing.T) {
	_, w := newGame()
	view, e := w.Donburi(), w.DonburiEntry(w.Spawn()).Entity()
	for _, change := range []func(){
		func() { view.Create(compA.Donburi(w)) },
		func() { view.CreateMany(2, compA.Donburi(w)) },
		func() { view.Remove(e) },
		func() { view.OnCreate(func(donburi.World, donburi.Entity) {}) },
		func() { view.OnRemove(func(donburi.World, donburi.Entity) {}) },
	} {
		panics(t, "the donburi view is for reading", change)
	}
}

func TestADonburiTypeTellsItsNameAndGoType(t *testing.T) {
	_, w := newGame()
	c := bags.Donburi(w)
	equal(t, fmt.Sprintln(c, c.Name(), c.Typ()), "bag bag ecs_test.bag\n")
}
