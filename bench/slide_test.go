package bench

import (
	"testing"

	"github.com/solarlune/resolv"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

// Runners go to and fro in a closed level of tiles, in pixels. Each turns round at
// a wall, and jumps once a second if it stands.
const (
	runners                   = 1000
	tile                      = 16
	courseWidth, courseHeight = 256, 64
	runnerWidth, runnerHeight = 10, 14
	runSpeed, jumpSpeed, pull = 120, 360, 1200
)

// course returns storeys with gaps and blocks, and a free place for each runner.
func course() (cells *nav.Grid, starts []geom.Vec) {
	cells, random := nav.NewGrid(courseWidth, courseHeight), seeded()
	for y := range courseHeight {
		for x := range courseWidth {
			edge := x == 0 || y == 0 || x == courseWidth-1 || y == courseHeight-1
			cells.Set(nav.Cell{X: x, Y: y}, edge || y%4 == 3 && (x+5*y)%16 > 2 || y%4 == 2 && random.IntN(12) == 0)
		}
	}
	for len(starts) < runners {
		if c := (nav.Cell{X: random.IntN(courseWidth), Y: random.IntN(courseHeight)}); !cells.Blocked(c) {
			starts = append(starts, c.Center().Scale(tile))
		}
	}
	return cells, starts
}

// A runner is what the game's own code knows of one.
type runner struct {
	Heading      float64
	Wait         int
	Jumps, Turns int
}

func newRunner(i int) runner { return runner{Heading: float64(i%2*2 - 1), Wait: i % 60} }

func (r *runner) steer(velocity *geom.Vec, onFloor, onWall bool) {
	if onWall {
		r.Heading = -r.Heading
		r.Turns++
	}
	velocity.X = r.Heading * runSpeed
	r.Wait--
	if r.Wait < 0 && onFloor {
		velocity.Y, r.Wait = -jumpSpeed, 60
		r.Jumps++
	}
}

// checkRunners checks that none is in a tile, and that they have run and jumped.
func checkRunners(b *testing.B, cells *nav.Grid, ticks int, each func(i int) (geom.Vec, runner)) {
	jumps, turns := 0, 0
	for i := range runners {
		at, r := each(i)
		box := physics.Box(runnerWidth-.01, runnerHeight-.01).At(at).Bounds()
		for _, corner := range []geom.Vec{box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y}} {
			check(b, "a runner is in a tile", cells.Blocked(nav.CellAt(corner.Scale(1.0/tile))), false)
		}
		jumps, turns = jumps+r.Jumps, turns+r.Turns
	}
	check(b, "they jump about once a second", jumps > runners*(ticks-60)/90, true)
	check(b, "they turn at walls", turns > runners*(ticks-60)/600, true)
}

var (
	runnerStates = ecs.NewComponent[runner]("runner")
	running      = ecs.NewQuery2(runnerStates, physics.Mover)
)

func BenchmarkSlide(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		cells, starts := course()
		game := engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(runnerStates)
			w.AddSystem("steer", func(w *ecs.World) {
				running.Each(w, func(_ ecs.Entity, r *runner, m *physics.Motion) { r.steer(&m.Velocity, m.OnFloor(), m.OnWall()) })
			})
		}, physics.Plugin)
		w := game.World()
		physics.SetWalls(w, level.Walls{Cells: cells}, physics.WallConfig{CellSize: geom.V(tile, tile)})
		var all []ecs.Entity
		for i, at := range starts {
			all = append(all, w.Spawn(systems.Position.With(systems.At(at)), runnerStates.With(newRunner(i)),
				physics.Collider.With(physics.Actor(physics.Box(runnerWidth, runnerHeight))), physics.Mover.With(physics.Motion{Gravity: pull})))
		}
		ticks := measure(b, runners, func() { game.Step() })
		checkRunners(b, cells, ticks, func(i int) (geom.Vec, runner) {
			at, _ := systems.PointOf(w, all[i])
			return at, *runnerStates.Get(w, all[i])
		})
	})
	// resolv finds the tiles, and tests those whose bounds overlap.
	b.Run("impl=resolv", benchmarkResolvSlide(func(body *resolv.ConvexPolygon, wall resolv.IShape) bool {
		return overlap(body.Bounds(), wall.Bounds()) && body.IsIntersecting(wall)
	}))
	// Here it only finds them. That is enough for square tiles, and not for slopes.
	b.Run("impl=resolv-bounds", benchmarkResolvSlide(func(body *resolv.ConvexPolygon, wall resolv.IShape) bool {
		return overlap(body.Bounds(), wall.Bounds())
	}))
}

// benchmarkResolvSlide moves along each axis in turn, and backs out of any tile.
// The runners are kept out of the space, which is faster: nothing has to find them.
func benchmarkResolvSlide(collides func(body *resolv.ConvexPolygon, wall resolv.IShape) bool) func(b *testing.B) {
	return func(b *testing.B) {
		cells, starts := course()
		space := resolv.NewSpace(courseWidth*tile, courseHeight*tile, tile, tile)
		for y := range courseHeight {
			for x := range courseWidth {
				if c := (nav.Cell{X: x, Y: y}); cells.Blocked(c) {
					// A hair smaller, so that it is in one of resolv's cells and not in four.
					space.Add(resolv.NewRectangleFromTopLeft(float64(x*tile), float64(y*tile), tile-1.0/1024, tile-1.0/1024))
				}
			}
		}
		type body struct {
			runner
			shape           *resolv.ConvexPolygon
			velocity        geom.Vec
			onFloor, onWall bool
		}
		bodies := make([]body, runners)
		for i, at := range starts {
			bodies[i] = body{runner: newRunner(i), shape: resolv.NewRectangle(at.X, at.Y, runnerWidth, runnerHeight)}
		}
		move := func(shape *resolv.ConvexPolygon, dx, dy float64) (blocked bool) {
			shape.Move(dx, dy)
			space.FilterCells(shape.Bounds()).ForEach(func(wall resolv.IShape) bool {
				if collides(shape, wall) {
					mine, its := shape.Bounds(), wall.Bounds()
					shape.Move(backOut(dx, its.Min.X-mine.Max.X, its.Max.X-mine.Min.X), backOut(dy, its.Min.Y-mine.Max.Y, its.Max.Y-mine.Min.Y))
					blocked = true
				}
				return true
			})
			return blocked
		}
		ticks := measure(b, runners, func() {
			for i := range bodies {
				r := &bodies[i]
				r.steer(&r.velocity, r.onFloor, r.onWall)
				r.velocity.Y += pull / 60
				r.onWall, r.onFloor = move(r.shape, r.velocity.X/60, 0), false
				if move(r.shape, 0, r.velocity.Y/60) {
					r.onFloor, r.velocity.Y = r.velocity.Y > 0, 0
				}
			}
		})
		checkRunners(b, cells, ticks, func(i int) (geom.Vec, runner) { return geom.Vec(bodies[i].shape.Position()), bodies[i].runner })
	}
}

func backOut(moved, ifForwards, ifBackwards float64) float64 {
	const gap = 1.0 / 4096
	switch {
	case moved > 0:
		return ifForwards - gap
	case moved < 0:
		return ifBackwards + gap
	}
	return 0
}

// BenchmarkSwarm times 2,000 circles that push apart as they crowd round one point.
func BenchmarkSwarm(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		const bodies = 2000
		game, random := engine.New(engine.Config{}, physics.Plugin), seeded()
		w, chasers := game.World(), ecs.NewQuery2(systems.Position, physics.Mover)
		for range bodies {
			w.Spawn(systems.Position.With(systems.At(geom.V(60*random.Float64()-30, 60*random.Float64()-30))),
				physics.Collider.With(physics.Actor(physics.Circle(.4))), physics.Mover.With(physics.Motion{Weight: 1}))
		}
		w.AddSystem("chase", func(w *ecs.World) {
			chasers.Each(w, func(_ ecs.Entity, l *systems.Location, m *physics.Motion) { m.Velocity = l.Point().Unit().Scale(-4) })
		})
		for range 300 {
			game.Step()
		}
		measure(b, bodies, func() { game.Step() })
		// The area of the middle is that of 156 of them.
		middle := len(systems.Near(w, geom.Vec{}, 5, nil))
		check(b, "the middle is full, and not stacked", middle > 100 && middle < 200, true)
	})
}

// BenchmarkRestingBodies times a tick of 100,000 bodies that stand on a floor.
func BenchmarkRestingBodies(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		const bodies = 100_000
		game := engine.New(engine.Config{}, physics.Plugin)
		w := game.World()
		w.Spawn(systems.Position.With(systems.At(geom.V(0, 1))), physics.Collider.With(physics.Solid(physics.Box(2*bodies, 1))))
		var last ecs.Entity
		for x := range bodies {
			last = w.Spawn(systems.Position.With(systems.At(geom.V(float64(x), 0))),
				physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Gravity: 40}))
		}
		game.Step()
		measure(b, bodies, func() { game.Step() })
		check(b, "the last stands", physics.Mover.Get(w, last).OnFloor(), true)
	})
}
