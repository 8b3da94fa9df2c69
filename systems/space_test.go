package systems_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

func spawnAt(w *ecs.World, p geom.Vec) ecs.Entity {
	return w.Spawn(systems.Position.With(systems.At(p)))
}

func TestMovesAreInterpolatedAndTeleportsAndSpawnsSnap(t *testing.T) {
	g := engine.New(engine.Config{}, systems.Space, systems.Space)
	w := g.World()
	walker, jumper := spawnAt(w, geom.Vec{}), spawnAt(w, geom.Vec{})
	var newcomer ecs.Entity
	w.AddSystem("move", func(w *ecs.World) {
		if w.Tick() == 1 {
			systems.MoveTo(w, walker, geom.V(4, 0))
			systems.MoveTo(w, walker, geom.V(10, 0))
			systems.MoveTo(w, jumper, geom.V(1, 0))
			systems.Teleport(w, jumper, geom.V(100, 0))
			newcomer = spawnAt(w, geom.V(7, 0))
		}
	})
	for _, want := range []map[*ecs.Entity]float64{{&walker: 5, &jumper: 100, &newcomer: 7}, {&walker: 10}} {
		g.Step()
		for e, x := range want {
			if p := systems.Position.Get(w, *e).Interpolated(w, 0.5); p != geom.V(x, 0) {
				t.Errorf("tick %d: %v is drawn at %v, want x = %v", w.Tick(), *e, p, x)
			}
		}
	}
}

func TestAnEntityWithoutAPositionIsNowhere(t *testing.T) {
	w := engine.New(engine.Config{}, systems.Space).World()
	e := w.Spawn()
	systems.MoveTo(w, e, geom.V(1, 1))
	systems.Teleport(w, e, geom.V(1, 1))
	_, placed := systems.PointOf(w, e)
	if placed || systems.Nearest(w, geom.V(1, 1), 5, nil) != 0 {
		t.Error("it has a place")
	}
}

var allPositions = ecs.NewQuery1(systems.Position)

func scanPositions(w *ecs.World, test func(geom.Vec) bool) (found []ecs.Entity) {
	allPositions.Each(w, func(e ecs.Entity, l *systems.Location) {
		if test(l.Point()) {
			found = append(found, e)
		}
	})
	return found
}

func TestIndexAgreesWithAScanThroughChangesHooksAndRestores(t *testing.T) {
	for seed, spacing := range []float64{0.3, 4, 1000} {
		random := ecs.Rand(seed)
		point := func() geom.Vec {
			odd := []float64{math.NaN(), math.Inf(1), -1e300, 1e12, 0, -4, 4}
			if random.IntN(10) == 0 {
				return geom.V(odd[random.IntN(len(odd))], odd[random.IntN(len(odd))])
			}
			return geom.V(float64(random.IntN(240)-120)/4, float64(random.IntN(240)-120)/4)
		}
		compare := func(w *ecs.World) {
			center, radius := point(), float64(random.IntN(40)-1)/4
			area := geom.Rect{Min: center, Max: center.Add(geom.V(radius, 5))}
			near := scanPositions(w, func(p geom.Vec) bool { return p.Dist(center) <= radius })
			if got := systems.Near(w, center, radius, nil); !slices.Equal(got, near) {
				t.Fatalf("near %v within %v: %v, want %v", center, radius, got, near)
			}
			kept := []ecs.Entity{math.MaxUint64}
			if got, want := systems.InRect(w, area, kept), append(kept, scanPositions(w, area.Contains)...); !slices.Equal(got, want) {
				t.Fatalf("in %v: %v, want %v", area, got, want)
			}
		}
		g := engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(systems.Position)
			hook := func(w *ecs.World, _ ecs.Entity, _ *systems.Location) { compare(w) }
			systems.Position.OnAttach(w, hook)
			systems.SetIndexSpacing(w, spacing)
			systems.Position.OnDetach(w, hook)
		})
		w, entities := g.World(), []ecs.Entity{0}
		var snapshot engine.Snapshot
		for i := range 3000 {
			var err error
			switch e, roll := entities[random.IntN(len(entities))], random.IntN(20); {
			case i%1000 == 300:
				err = g.Snapshot(&snapshot)
			case i%1000 == 400:
				err = g.Restore(&snapshot)
			case roll < 7:
				entities = append(entities, spawnAt(w, point()))
			case roll < 13:
				systems.MoveTo(w, e, point())
			case roll < 15:
				systems.Teleport(w, e, point())
			case roll < 17:
				w.Despawn(e)
			case !systems.Position.Remove(w, e):
				systems.Position.Add(w, e, systems.At(point()))
			}
			if err != nil {
				t.Fatal(err)
			}
			compare(w)
		}
	}
}

func TestNearestTakesTheLowestOfEquallyNearAcceptedEntities(t *testing.T) {
	w := engine.New(engine.Config{}, systems.Space).World()
	far, first, _, closest := spawnAt(w, geom.V(3, 0)), spawnAt(w, geom.V(0, 2)), spawnAt(w, geom.V(-2, 0)), spawnAt(w, geom.V(1, 0))
	notClosest := func(w *ecs.World, e ecs.Entity) bool { return e != systems.Nearest(w, geom.Vec{}, 9, nil) }
	got := []ecs.Entity{
		systems.Nearest(w, geom.Vec{}, 3, nil),
		systems.Nearest(w, geom.Vec{}, 3, notClosest),
		systems.Nearest(w, geom.Vec{}, 3, func(_ *ecs.World, e ecs.Entity) bool { return e == far }),
		systems.Nearest(w, geom.Vec{}, 0.9, nil),
	}
	if want := []ecs.Entity{closest, first, far, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMovingAndSearchingAllocateNothing(t *testing.T) {
	w := engine.New(engine.Config{}, systems.Space).World()
	e, x := spawnAt(w, geom.Vec{}), 0.0
	var found []ecs.Entity
	if n := testing.AllocsPerRun(100, func() {
		x += 3
		systems.MoveTo(w, e, geom.V(x, 0))
		found = systems.InRect(w, geom.R(x, 0, x+1, 1), found[:0])
		found = append(found, systems.Nearest(w, geom.V(x, 0), 1, systems.Position.Has))
	}); n != 0 || !slices.Equal(found, []ecs.Entity{e, e}) {
		t.Errorf("%v allocations, found %v", n, found)
	}
}

func TestUnusableSettingsPanic(t *testing.T) {
	w := engine.New(engine.Config{}).World()
	for name, set := range map[string]func(){
		"spacing": func() { systems.SetIndexSpacing(w, 0) },
		"budget":  func() { systems.SetPathBudget(w, 0) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("a %s of zero was accepted", name)
				}
			}()
			set()
		}()
	}
}

func TestNearestEnemyAgreesWithAScanAsOwnersChange(t *testing.T) {
	random, w := ecs.Rand(5), engine.New(engine.Config{}, systems.Space).World()
	var all []ecs.Entity
	for range 300 {
		all = append(all, spawnAt(w, geom.Vec{}))
	}
	ownerOf := func(e ecs.Entity) events.Player { return *cmp.Or(systems.Owner.Get(w, e), new(events.Player)) }
	for range 3000 {
		e := all[random.IntN(len(all))]
		systems.MoveTo(w, e, geom.V(float64(random.IntN(40)), float64(random.IntN(40))))
		switch owner := []events.Player{0, 1, 2, 63, 64, -1}[random.IntN(6)]; {
		case random.IntN(5) == 0:
			systems.Owner.Remove(w, e)
		case !systems.Owner.Add(w, e, owner):
			*systems.Owner.Get(w, e) = owner
		}
		e = all[random.IntN(len(all))]
		at, _ := systems.PointOf(w, e)
		odd := func(_ *ecs.World, other ecs.Entity) bool { return other.Slot()%2 == 1 }
		want := systems.Nearest(w, at, 6, func(w *ecs.World, other ecs.Entity) bool {
			return systems.Owner.Has(w, other) && ownerOf(other) != ownerOf(e) && odd(w, other)
		})
		if got := systems.NearestEnemy(w, e, 6, odd); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
