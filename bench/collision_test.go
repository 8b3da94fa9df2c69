package bench

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/solarlune/resolv"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

// A drifter is a box that flies about a square field, in pixels. Its numbers are
// multiples of 1/64, so that every implementation's arithmetic is exact.
type drifter struct{ At, Size, Step geom.Vec }

const crowd = 10_000

// driftersOf returns n boxes of 8 to 16 pixels, one to each 32 by 32, and the side
// of their field. The last few are 500 pixels wide.
func driftersOf(n, huge int) (all []drifter, side float64) {
	random := seeded()
	side = math.Round(32 * math.Sqrt(float64(n)))
	number := func(low, high float64) float64 { return math.Round(64*(low+random.Float64()*(high-low))) / 64 }
	vec := func(low, high float64) geom.Vec { return geom.V(number(low, high), number(low, high)) }
	for i := range n {
		all = append(all, drifter{vec(16, side-16), vec(8, 16), vec(-2, 2)})
		if i >= n-huge {
			all[i].Size = geom.V(500, 500)
		}
	}
	return all, side
}

// drift returns the next place, and turns the step round at the field's edges.
func drift(at geom.Vec, step *geom.Vec, side float64) geom.Vec {
	at = at.Add(*step)
	if at.X < 16 || at.X > side-16 {
		step.X = -step.X
	}
	if at.Y < 16 || at.Y > side-16 {
		step.Y = -step.Y
	}
	return at
}

// pairsAfter counts the overlapping pairs after some ticks, by strips of the field.
func pairsAfter(all []drifter, side float64, ticks int) (pairs int) {
	const width = 32
	strips := map[int][]geom.Rect{}
	for _, d := range all {
		for range ticks {
			d.At = drift(d.At, &d.Step, side)
		}
		r := physics.Box(d.Size.X, d.Size.Y).At(d.At).Bounds()
		for strip := int(math.Floor(r.Min.X / width)); float64(strip)*width < r.Max.X; strip++ {
			for _, o := range strips[strip] {
				if r.Overlaps(o) && max(r.Min.X, o.Min.X) >= float64(strip)*width {
					pairs++
				}
			}
			strips[strip] = append(strips[strip], r)
		}
	}
	return pairs
}

var (
	steps    = ecs.NewComponent[geom.Vec]("step")
	drifting = ecs.NewQuery2(systems.Position, steps)
)

// A field is a game that moves its drifters and finds all pairs on each tick.
type field struct {
	game  *engine.Game
	pairs []physics.Pair
}

func newField(all []drifter, side float64) *field {
	f := new(field)
	f.game = engine.New(engine.Config{}, physics.Plugin, func(w *ecs.World) {
		w.Use(steps)
		for _, d := range all {
			w.Spawn(systems.Position.With(systems.At(d.At)), steps.With(d.Step),
				physics.Collider.With(physics.Actor(physics.Box(d.Size.X, d.Size.Y))))
		}
		w.AddSystem("drift", func(w *ecs.World) {
			drifting.Each(w, func(e ecs.Entity, l *systems.Location, step *geom.Vec) {
				systems.MoveTo(w, e, drift(l.Point(), step, side))
			})
			f.pairs = physics.Pairs(w, physics.All, physics.All, f.pairs[:0])
		})
	})
	return f
}

func benchmarkField(n, huge int) func(b *testing.B) {
	return func(b *testing.B) {
		all, side := driftersOf(n, huge)
		f := newField(all, side)
		ticks := measure(b, n, func() { f.game.Step() })
		check(b, "pairs", len(f.pairs), pairsAfter(all, side, ticks))
	}
}

func BenchmarkOverlaps(b *testing.B) {
	b.Run("impl=tickwork", benchmarkField(crowd, 0))
	// This is resolv's fastest form: the best size of cell, each pair once, and
	// bounds in place of its tests of polygons.
	b.Run("impl=resolv", func(b *testing.B) {
		all, side := driftersOf(crowd, 0)
		space := resolv.NewSpace(int(side), int(side), 32, 32)
		shapes, steps := make([]*resolv.ConvexPolygon, len(all)), make([]geom.Vec, len(all))
		for i, d := range all {
			shapes[i], steps[i] = resolv.NewRectangle(d.At.X, d.At.Y, d.Size.X, d.Size.Y), d.Step
			space.Add(shapes[i])
		}
		var pairs [][2]resolv.IShape
		ticks := measure(b, crowd, func() {
			for i, shape := range shapes {
				at := drift(geom.Vec(shape.Position()), &steps[i], side)
				shape.SetPosition(at.X, at.Y)
			}
			pairs = pairs[:0]
			for _, shape := range shapes {
				id, bounds := shape.ID(), shape.Bounds()
				shape.SelectTouchingCells(0).ForEach(func(other resolv.IShape) bool {
					if other.ID() > id && overlap(bounds, other.Bounds()) {
						pairs = append(pairs, [2]resolv.IShape{shape, other})
					}
					return true
				})
			}
		})
		check(b, "pairs", len(pairs), pairsAfter(all, side, ticks))
	})
}

func overlap(a, b resolv.Bounds) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func BenchmarkOverlapsSize(b *testing.B) {
	for _, n := range []int{crowd, 10 * crowd} {
		b.Run(fmt.Sprintf("colliders=%d/impl=tickwork", n), benchmarkField(n, 0))
	}
}

func BenchmarkOverlapsHuge(b *testing.B) {
	for _, huge := range []int{0, 5} {
		b.Run(fmt.Sprintf("huge=%d/impl=tickwork", huge), benchmarkField(crowd, huge))
	}
}

// BenchmarkOverlapsRollback compares a tick with a restore and a tick.
func BenchmarkOverlapsRollback(b *testing.B) {
	b.Run("restores=0/impl=tickwork", benchmarkField(crowd, 0))
	b.Run("restores=1/impl=tickwork", func(b *testing.B) {
		all, side := driftersOf(crowd, 0)
		f, snapshot := newField(all, side), new(engine.Snapshot)
		assert.NoError(b, f.game.Snapshot(snapshot))
		measure(b, crowd, func() {
			assert.NoError(b, f.game.Restore(snapshot))
			f.game.Step()
		})
		check(b, "pairs", len(f.pairs), pairsAfter(all, side, 1))
	})
}

// BenchmarkRestoreColliders times only the restore, after a random hundredth have moved.
// values has the same components and no plugin, so nothing keeps a cache of them.
func BenchmarkRestoreColliders(b *testing.B) {
	run := func(b *testing.B, plugin func(w *ecs.World), move func(*ecs.World, ecs.Entity, geom.Vec)) (*ecs.World, []drifter) {
		all, _ := driftersOf(crowd, 0)
		game, s := engine.New(engine.Config{}, plugin), new(engine.Snapshot)
		w, entities := game.World(), make([]ecs.Entity, crowd)
		for i, d := range all {
			entities[i] = w.Spawn(systems.Position.With(systems.At(d.At)), physics.Collider.With(physics.Actor(physics.Box(d.Size.X, d.Size.Y))))
		}
		assert.NoError(b, game.Snapshot(s))
		want, moved := game.Hash(), seeded().Perm(crowd)[:crowd/100]
		var spent time.Duration
		for b.Loop() {
			for _, i := range moved {
				move(w, entities[i], all[i].At.Add(all[i].Step.Scale(8)))
			}
			start := time.Now()
			assert.NoError(b, game.Restore(s))
			spent += time.Since(start)
		}
		b.ReportMetric(float64(spent)/float64(b.N)/crowd, "ns/item")
		check(b, "the hash after restoring", game.Hash(), want)
		return w, all
	}
	b.Run("impl=tickwork", func(b *testing.B) {
		w, all := run(b, physics.Plugin, systems.MoveTo)
		check(b, "pairs", len(physics.Pairs(w, physics.All, physics.All, nil)), pairsAfter(all, 0, 0))
	})
	b.Run("impl=values", func(b *testing.B) {
		run(b, func(w *ecs.World) { w.Use(systems.Position, physics.Collider) },
			func(w *ecs.World, e ecs.Entity, to geom.Vec) { *systems.Position.Get(w, e) = systems.At(to) })
	})
}

// BenchmarkRestingColliders times a tick in which one body flies through many
// solids, actors and triggers that stay where they are.
func BenchmarkRestingColliders(b *testing.B) {
	for _, n := range []int{crowd / 10, 10 * crowd} {
		b.Run(fmt.Sprintf("colliders=%d/impl=tickwork", n), func(b *testing.B) {
			all, _ := driftersOf(n, 0)
			game := engine.New(engine.Config{}, physics.Plugin)
			w := game.World()
			roles := []func(physics.Shape) physics.Hitbox{physics.Solid, physics.Actor, physics.Trigger}
			for i, d := range all {
				w.Spawn(systems.Position.With(systems.At(d.At)), physics.Collider.With(roles[i%3](physics.Box(d.Size.X, d.Size.Y))))
			}
			// It stays in a lane beside the field, so that no overlap begins or ends.
			body := w.Spawn(systems.Position.With(systems.At(geom.V(0, 500))), physics.Collider.With(physics.Actor(physics.Circle(4))),
				physics.Mover.With(physics.Motion{Velocity: geom.V(0, 60)}))
			ticks := measure(b, 1, func() {
				game.Step()
				physics.Mover.Get(w, body).Velocity.Y *= -1
			})
			at, _ := systems.PointOf(w, body)
			check(b, "the body", at, geom.V(0, float64(500+ticks%2)))
		})
	}
}
