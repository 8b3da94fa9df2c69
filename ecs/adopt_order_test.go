package ecs_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"

	donburiecs "github.com/yohamta/donburi/ecs"

	donburievents "github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/engine/enginetest"
)

type rank struct{ Value int }

func (r rank) Order() int { return r.Value }

var (
	rankType = donburi.NewComponentType[rank]()
	ranks    = ecs.Adopt(rankType, "rank")
	trail    = ecs.NewResource[uint64]("trail")
	picture  = ecs.NewViewComponent[int]("picture")
)

// ownQueries is a game whose every step depends on the order of donburi's own queries.
func ownQueries(seed uint64, crowd int) *engine.Game {
	everyone, byRank := donburi.NewQuery(filter.Contains(rankType)), donburi.NewOrderedQuery[rank](filter.Contains(rankType))
	extras := []donburi.IComponentType{unitType, speedType, enemyType}
	return engine.New(engine.Config{Seed: seed}, func(w *ecs.World) {
		w.Use(ranks, units, speeds, enemies, compA, trail, picture)
		d, random := w.Donburi(), w.Rand()
		note := func(entry *donburi.Entry) { *trail.Get(w) = *trail.Get(w)*31 + uint64(entry.Entity()) }
		w.AddSystem("meddle", func(w *ecs.World) {
			if w.Len() < crowd {
				d.CreateMany(random.IntN(crowd), rankType)
			}
			everyone.Each(d, func(entry *donburi.Entry) {
				note(entry)
				switch extra := extras[random.IntN(len(extras))]; random.IntN(12) {
				case 0, 1, 2:
					entry.Remove()
				case 3:
					entry.AddComponent(extra)
				case 4:
					entry.RemoveComponent(extra)
				case 5:
					d.Create(rankType, extra)
				case 6:
					d.CreateMany(2, rankType)
				case 7:
					compA.Add(w, w.FromDonburi(entry.Entity()), 1)
				case 8:
					if first, ok := enemyType.First(d); ok {
						note(first)
					}
				}
			})
		})
		w.AddSystem("rank", func(*ecs.World) { byRank.EachOrdered(d, rankType, note) })
	})
}

func TestDonburisOwnQueriesGoTheSameWayAfterARollbackOrALoad(t *testing.T) {
	for seed, crowd := range []int{3, 4, 6, 30, 700} {
		view := ecs.Rand(0)
		assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
			New: func() *engine.Game { return ownQueries(uint64(seed), crowd) }, Duration: time.Duration(1+100/(crowd+30)) * time.Second,
			Commands: func(w *ecs.World) []events.Command {
				rankType.Each(w.Donburi(), func(entry *donburi.Entry) {
					if view.IntN(2) == 0 {
						picture.Add(w, w.FromDonburi(entry.Entity()), 1)
					}
				})
				return nil
			},
		}))
	}
}

func TestBetweenTicksDonburisOwnOrderIsThatOfALoadedGame(t *testing.T) {
	order := func(g *engine.Game) (all []donburi.Entity) {
		for entry := range rankType.Iter(g.World().Donburi()) {
			all = append(all, entry.Entity())
		}
		return all
	}
	g := ownQueries(1, 20)
	for d, random := g.World().Donburi(), ecs.Rand(0); g.World().Tick() < 20; g.Step() {
		for range 3 {
			made := d.CreateMany(3, rankType, []donburi.IComponentType{speedType, enemyType}[random.IntN(2)])
			all := order(g)
			d.Entry(made[0]).AddComponent(unitType)
			d.Remove(all[random.IntN(len(all))])
			before, loaded := order(g), ownQueries(1, 20)
			saveAndLoad(t, g, loaded)
			assert.Equal(t, order(loaded), before)
		}
	}
}

func TestDonburisLayersAreSaved(t *testing.T) {
	g, _, d := newDonburiGame()
	layered := donburiecs.NewECS(d)
	layered.Create(0, unitType)
	front := layered.Create(15, unitType)
	loaded, _, d := newDonburiGame()
	saveAndLoad(t, g, loaded)
	inFront := donburiecs.NewQuery(15, nil)
	first, _ := inFront.First(d)
	assert.Equal(t, []any{inFront.Count(d), first.Entity()}, []any{1, front})
}

func TestWhatOfDonburiCannotBeAdoptedPanicsWithAWayOn(t *testing.T) {
	transforms, rang := ecs.Adopt(transform.Transform, "transform"), donburievents.NewEventType[int]()
	for remedy, use := range map[string]func(d donburi.World){
		"layers 0 to 15": func(d donburi.World) { donburiecs.NewECS(d).Create(16, unitType) },
		"events.New":     func(d donburi.World) { rang.Publish(d, 1) },
		"keep the parent's donburi.Entity": func(d donburi.World) {
			transform.AppendChild(d.Entry(d.Create(transform.Transform)), d.Entry(d.Create(transform.Transform)), false)
		},
	} {
		g, w, d := newDonburiGame()
		w.Use(transforms)
		assert.Panics(t, remedy, func() {
			use(d)
			g.Step()
		})
		g.Step()
	}
	_, _, d := newDonburiGame()
	assert.Panics(t, "ecs.Adopt", func() { d.Create(transform.Transform) })
}
