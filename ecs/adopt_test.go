package ecs_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

type unit struct {
	Health int
	Items  []string
	Target donburi.Entity
}

var (
	unitType  = donburi.NewComponentType[unit](unit{Health: 10, Items: []string{"axe"}})
	speedType = donburi.NewComponentType[int]()
	enemyType = donburi.NewTag("enemy")
	imageType = donburi.NewComponentType[*int]()
	strayType = donburi.NewComponentType[float64]().SetName("stray")

	units   = ecs.Adopt(unitType, "unit")
	speeds  = ecs.Adopt(speedType, "speed")
	enemies = ecs.Adopt(enemyType, "enemy")
	images  = ecs.AdoptView(imageType, "image")

	allUnits = ecs.NewDonburiQuery(filter.Contains(unitType))
)

func adopting(w *ecs.World) { w.Use(compA, units, speeds, enemies, images) }

func newDonburiGame() (*engine.Game, *ecs.World, donburi.World) {
	g := engine.New(engine.Config{}, adopting)
	return g, g.World(), g.World().Donburi()
}

// logComponents notes each component that an entity gains or loses.
func logComponents(w *ecs.World) *[]string {
	log := new([]string)
	w.OnAttach(func(_ *ecs.World, _ ecs.Entity, name string) { *log = append(*log, "+"+name) })
	w.OnDetach(func(_ *ecs.World, _ ecs.Entity, name string) { *log = append(*log, "-"+name) })
	return log
}

func TestAnAdoptedTypeAndItsComponentShareTheirValues(t *testing.T) {
	_, w, d := newDonburiGame()
	made := d.CreateMany(2, unitType, enemyType, compA.Donburi(w))
	first, second := w.FromDonburi(made[0]), w.FromDonburi(made[1])
	unitType.Get(d.Entry(made[0])).Items[0] = "saw"
	assert.Equal(t, units.Get(w, first) == unitType.Get(d.Entry(made[0])), true)
	assert.Equal(t, *units.Get(w, second), unit{Health: 10, Items: []string{"axe"}})
	assert.Equal(t, *enemies.Get(w, second), "enemy")
	assert.Equal(t, units.Donburi(w) == donburi.IComponentType(unitType), true)

	speedType.SetValue(w.DonburiEntry(w.Spawn(speeds.With(1))), 7)
	total := 0
	speedType.Each(d, func(entry *donburi.Entry) { total += speedType.GetValue(entry) })
	assert.Equal(t, []int{total, d.Len(), w.Len()}, []int{7, 3, 3})
}

func TestADonburiHandleNamesTheSameEntityAfterALoad(t *testing.T) {
	g, _, d := newDonburiGame()
	gone := d.Create(unitType)
	d.Remove(gone)
	prey, hunter := d.Create(unitType, speedType, imageType), d.Create(unitType, enemyType)
	unitType.SetValue(d.Entry(hunter), unit{Target: prey})
	speedType.SetValue(d.Entry(prey), 3)

	other, _, d := newDonburiGame()
	d.CreateMany(5, speedType)
	saveAndLoad(t, g, other)
	target := d.Entry(unitType.Get(enemyType.MustFirst(d)).Target)
	assert.Equal(t, speedType.GetValue(target), 3)
	assert.Equal(t, []bool{target.HasComponent(imageType), d.Valid(gone), d.Entry(gone).Valid()}, []bool{false, false, false})
}

func TestAdoptingRefusesWithTheRemedy(t *testing.T) {
	_, w, d := newDonburiGame()
	assert.Panics(t, "store a donburi.Entity", func() { ecs.Adopt(donburi.NewComponentType[struct{ Owner *donburi.Entry }](), "pet") })
	assert.Panics(t, "is nil", func() { ecs.Adopt[int](nil, "none") })
	assert.Panics(t, `both "speed" and "pace"`, func() { w.Use(ecs.Adopt(speedType, "pace")) })
	assert.Panics(t, `"stray"; pass it to ecs.Adopt`, func() { d.Create(unitType, strayType) })
	assert.Equal(t, w.Len(), 0)
}

func TestDonburisCallbacksHearOfEveryEntityAndMayChangeTheWorld(t *testing.T) {
	_, w, d := newDonburiGame()
	var log []string
	d.OnCreate(func(d donburi.World, e donburi.Entity) {
		log = append(log, fmt.Sprint("+", speedType.GetValue(d.Entry(e))))
	})
	d.OnRemove(func(d donburi.World, e donburi.Entity) {
		log = append(log, fmt.Sprint("-", speedType.GetValue(d.Entry(e))))
		d.Remove(e)
	})
	d.Remove(d.Create(speedType))
	w.Despawn(w.Spawn(speeds.With(1)))
	w.DonburiEntry(w.Spawn(speeds.With(2))).Remove()
	assert.Equal(t, log, []string{"+0", "-0", "+1", "-1", "+2", "-2"})
	assert.Equal(t, []int{w.Len(), d.Len(), donburiCount(w)}, []int{0, 0, 0})
}

func TestWhatASystemDoesThroughAnEntryIsThereForTheNext(t *testing.T) {
	g, w, d := newDonburiGame()
	e := w.FromDonburi(d.Create(unitType, enemyType))
	log := logComponents(w)
	w.AddSystem("donburi", func(w *ecs.World) {
		entry := w.DonburiEntry(e)
		entry.AddComponent(speedType)
		speedType.SetValue(entry, 4)
		entry.RemoveComponent(enemyType)
		unitType.Set(entry, &unit{Health: 1})
	})
	w.AddSystem("tickwork", func(w *ecs.World) {
		ecs.NewQuery2(units, speeds).Without(enemies).Each(w, func(_ ecs.Entity, u *unit, speed *int) { u.Health += *speed })
	})
	g.Step()
	assert.Equal(t, unitType.Get(w.DonburiEntry(e)).Health, 5)
	assert.Equal(t, *log, []string{"+speed", "-enemy"})
}

func TestAChangeThroughAKeptEntryIsSavedAndRewound(t *testing.T) {
	for name, change := range map[string]func(*donburi.Entry){
		"Set":             func(entry *donburi.Entry) { unitType.Set(entry, &unit{Health: 1}) },
		"AddComponent":    func(entry *donburi.Entry) { entry.AddComponent(speedType) },
		"RemoveComponent": func(entry *donburi.Entry) { entry.RemoveComponent(enemyType) },
		"Remove":          (*donburi.Entry).Remove,
	} {
		t.Run(name, func(t *testing.T) {
			g, _, d := newDonburiGame()
			entry, history := d.Entry(d.Create(unitType, enemyType)), g.KeepHistory(engine.HistoryConfig{})
			g.Step()
			before := g.Checksum()
			change(entry)
			assert.Equal(t, g.Checksum() == before, false)
			g.Step()
			want := g.Hash()
			assert.NoError(t, history.Rewind(2))
			assert.Equal(t, g.Hash(), want)
		})
	}
}

func TestWhatCannotBeTakenUpPanicsAndHarmsNothing(t *testing.T) {
	for remedy, misuse := range map[string]func(w *ecs.World, entry *donburi.Entry){
		"pass it to ecs.Adopt":       func(_ *ecs.World, entry *donburi.Entry) { entry.AddComponent(strayType) },
		"call Create on w.Donburi()": func(_ *ecs.World, entry *donburi.Entry) { entry.World.Create(unitType) },
		"call Remove on w.Donburi()": func(w *ecs.World, entry *donburi.Entry) {
			w.Donburi().OnRemove(func(donburi.World, donburi.Entity) { entry.Remove() })
			entry.Remove()
		},
		"call Get again": func(w *ecs.World, entry *donburi.Entry) {
			late := &unit{Health: 10}
			unitType.Set(entry, late)
			compA.Add(w, w.FromDonburi(entry.Entity()), 1)
			late.Health = 0
		},
	} {
		t.Run(remedy, func(t *testing.T) {
			g, w, d := newDonburiGame()
			made := d.CreateMany(3, unitType)
			assert.Panics(t, remedy, func() {
				misuse(w, d.Entry(made[1]))
				g.Step()
			})
			g.Step()
			health := 0
			unitType.Each(d, func(entry *donburi.Entry) { health += unitType.Get(entry).Health })
			assert.Equal(t, []int{health, d.Len(), w.Len()}, []int{30, 3, 3})
		})
	}
}

func TestAWorldThatAdoptsNothingTakesUpAnEntrysChangeToo(t *testing.T) {
	g, w := newGame()
	e, five := w.Spawn(compA.With(1)), 5
	donburi.Add(w.DonburiEntry(e), compB.Donburi(w), &five)
	g.Step()
	assert.Equal(t, *compB.Get(w, e), 5)
}

func TestDonburisOwnEachMayRemoveTheEntityOrAComponentThatItVisits(t *testing.T) {
	g, w, d := newDonburiGame()
	d.CreateMany(100, unitType, enemyType)
	visits := 0
	enemyType.Each(d, func(entry *donburi.Entry) {
		visits++
		if e := w.FromDonburi(entry.Entity()); e.Slot()%2 == 0 {
			entry.Remove()
		} else {
			entry.RemoveComponent(enemyType)
			compA.Add(w, e, 1)
		}
	})
	g.Step()
	assert.Equal(t, []int{visits, w.Len(), ecs.NewQuery2(units, compA).Without(enemies).Count(w)}, []int{100, 50, 50})
}

func TestADonburiQueryTakesAnyFilterAndGoesInEntityOrder(t *testing.T) {
	_, w, d := newDonburiGame()
	d.Create(speedType, enemyType)
	d.Create(unitType)
	d.Create(speedType)
	d.Create(unitType, enemyType)
	d.Create(speedType, enemyType)
	for want, f := range map[string]filter.LayoutFilter{
		"[0 1 3 4]": filter.Or(filter.Contains(enemyType), filter.Contains(unitType)),
		"[2]":       filter.Exact([]donburi.IComponentType{speedType}),
		"[1 2]":     filter.Not(filter.Contains(enemyType)),
		"[]":        filter.Contains(strayType),
	} {
		query, slots := ecs.NewDonburiQuery(f), []int{}
		query.Each(w, func(entry *donburi.Entry) { slots = append(slots, w.FromDonburi(entry.Entity()).Slot()) })
		assert.Equal(t, fmt.Sprint(slots), want)
		assert.Equal(t, query.Count(w), len(slots))
		first, ok := query.First(w)
		assert.Equal(t, ok && w.FromDonburi(first.Entity()).Slot() == slots[0], len(slots) > 0)
	}
}

func TestADonburiQueryIsSafeUnderChangeAndAllocatesNothing(t *testing.T) {
	g, w, d := newDonburiGame()
	made, s := d.CreateMany(6, unitType, enemyType), snapshot(t, g)
	var visited []donburi.Entity
	allUnits.Each(w, func(entry *donburi.Entry) {
		visited = append(visited, entry.Entity())
		d.Remove(made[1])
		d.Create(unitType)
		d.Entry(made[2]).RemoveComponent(unitType)
		d.Entry(made[3]).AddComponent(speedType)
		assert.Equal(t, allUnits.Count(w), 4+len(visited))
	})
	assert.Equal(t, visited, []donburi.Entity{made[0], made[3], made[4], made[5]})

	visits := 0
	allUnits.Each(w, func(*donburi.Entry) {
		visits++
		assert.NoError(t, g.Restore(s))
	})
	assert.Equal(t, visits, 1)
	w.AddSystem("heal", func(w *ecs.World) { allUnits.Each(w, func(entry *donburi.Entry) { unitType.Get(entry).Health++ }) })
	assert.Equal(t, testing.AllocsPerRun(5, func() { g.Step() }), 0)
}

func TestADonburiGameGoesOnTheSameAfterARollback(t *testing.T) {
	brawl := func(w *ecs.World) {
		adopting(w)
		w.AddSystem("brawl", func(w *ecs.World) {
			d := w.Donburi()
			newcomer := d.Create(unitType)
			allUnits.Each(w, func(entry *donburi.Entry) {
				switch u := unitType.Get(entry); w.Rand().IntN(12) {
				case 0:
					d.Remove(u.Target)
				case 1:
					entry.Remove()
				case 2:
					donburi.Add(entry, speedType, &u.Health)
					speeds.Remove(w, w.FromDonburi(entry.Entity()))
				case 3:
					entry.AddComponent(enemyType)
				case 4:
					entry.RemoveComponent(enemyType)
				case 5:
					unitType.Set(entry, &unit{Health: u.Health + 1, Target: newcomer})
				}
			})
		})
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New: func() *engine.Game { return engine.New(engine.Config{}, brawl) }, Duration: 3 * time.Second,
	}))
}

func TestWhatAnEntryAddsIsSeenByTheNextCodeOfTheTick(t *testing.T) {
	add, look := events.New[ecs.Tag]("add"), events.New[ecs.Tag]("look")
	for name, arrange := range map[string]func(w *ecs.World, e ecs.Entity, check func(*ecs.World)){
		"after the timers": func(w *ecs.World, e ecs.Entity, check func(*ecs.World)) {
			systems.After(w, 0, add.To(e, ecs.Tag{}))
			w.AddSystem("check", check)
		},
		"after a system": func(w *ecs.World, e ecs.Entity, _ func(*ecs.World)) {
			w.AddSystem("add", func(w *ecs.World) {
				w.DonburiEntry(e).AddComponent(speedType)
				events.Send(w, look.To(e, ecs.Tag{}))
			})
		},
		"after a system's events": func(w *ecs.World, e ecs.Entity, check func(*ecs.World)) {
			w.AddSystem("send", func(w *ecs.World) { events.Send(w, add.To(e, ecs.Tag{})) })
			w.AddSystem("check", check)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, w, d := newDonburiGame()
			e, seen := w.FromDonburi(d.Create(unitType)), false
			check := func(w *ecs.World) { seen = speeds.Has(w, e) }
			w.Use(add, look)
			add.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { w.DonburiEntry(e).AddComponent(speedType) })
			look.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { check(w) })
			arrange(w, e, check)
			g.Step()
			assert.Equal(t, seen, true)
		})
	}
}
