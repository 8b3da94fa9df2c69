package physics_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

const gravity = 40

// sized returns the larger number for a full run.
func sized(quick, full int) int {
	if os.Getenv("TICKWORK_FULL") != "" {
		return full
	}
	return quick
}

// wallsOf reads a picture of a level: # is solid, / and \ are slopes of 45°, and
// - is a one-way platform at the top of its cell.
func wallsOf(picture string) level.Walls {
	rows := strings.Fields(picture)
	walls := level.Walls{Cells: nav.NewGrid(len(rows[0]), len(rows))}
	for y, row := range rows {
		for x, c := range row {
			putTile(&walls, x, y, c)
		}
	}
	return walls
}

func putTile(walls *level.Walls, x, y int, tile rune) {
	l, t := float64(x), float64(y)
	switch tile {
	case '#':
		walls.Cells.Set(nav.Cell{X: x, Y: y}, true)
	case '/':
		walls.Shapes = append(walls.Shapes, polygon(l, t+1, l+1, t, l+1, t+1))
	case '\\':
		walls.Shapes = append(walls.Shapes, polygon(l, t, l+1, t+1, l, t+1))
	case '-':
		walls.Shapes = append(walls.Shapes, oneWay(polygon(l, t, l+1, t, l+1, t+.25, l, t+.25)))
	}
}

func polygon(xy ...float64) level.Wall {
	wall := level.Wall{Shape: level.Polygon}
	for i := 0; i < len(xy); i += 2 {
		wall.Points = append(wall.Points, geom.V(xy[i], xy[i+1]))
	}
	return wall
}

func oneWay(wall level.Wall) level.Wall {
	wall.OneWay = true
	return wall
}

// A rig is a game with physics. Its methods take and give cells, while the world
// counts in units, so that one test serves cells and pixels.
type rig struct {
	*testing.T
	game *engine.Game
	w    *ecs.World
	unit float64
}

func newRig(t *testing.T, unit float64) *rig {
	game := engine.New(engine.Config{}, physics.Plugin)
	return &rig{t, game, game.World(), unit}
}

// inBothUnits runs a test in a world of cells and in one of pixels.
func inBothUnits(t *testing.T, test func(r *rig)) {
	t.Run("cells", func(t *testing.T) { test(newRig(t, 1)) })
	t.Run("pixels", func(t *testing.T) { test(newRig(t, 16)) })
}

// withBothShapes also runs it for a box and a circle, each one cell across.
func withBothShapes(t *testing.T, test func(r *rig, shape physics.Shape)) {
	t.Run("box", func(t *testing.T) { inBothUnits(t, func(r *rig) { test(r, r.box(1, 1)) }) })
	t.Run("circle", func(t *testing.T) { inBothUnits(t, func(r *rig) { test(r, r.circle(.5)) }) })
}

func (r *rig) v(x, y float64) geom.Vec             { return geom.V(x, y).Scale(r.unit) }
func (r *rig) box(w, h float64) physics.Shape      { return physics.Box(w*r.unit, h*r.unit) }
func (r *rig) circle(radius float64) physics.Shape { return physics.Circle(radius * r.unit) }

func (r *rig) level(picture string, extra ...level.Wall) {
	walls := wallsOf(picture)
	walls.Shapes = append(walls.Shapes, extra...)
	r.walls(walls)
}

func (r *rig) walls(walls level.Walls) {
	physics.SetWalls(r.w, walls, physics.WallConfig{CellSize: r.v(1, 1)})
}

func (r *rig) put(h physics.Hitbox, x, y float64) ecs.Entity {
	return r.w.Spawn(systems.Position.With(systems.At(r.v(x, y))), physics.Collider.With(h))
}

func (r *rig) mover(h physics.Hitbox, x, y float64, m physics.Motion) (ecs.Entity, *physics.Motion) {
	e := r.put(h, x, y)
	m.Velocity, m.Gravity, m.StepHeight, m.MaxFall = m.Velocity.Scale(r.unit), m.Gravity*r.unit, m.StepHeight*r.unit, m.MaxFall*r.unit
	physics.Mover.Add(r.w, e, m)
	return e, physics.Mover.Get(r.w, e)
}

// stander is an actor under gravity that has had a second to land.
func (r *rig) stander(s physics.Shape, x, y float64) (ecs.Entity, *physics.Motion) {
	r.Helper()
	e, m := r.mover(physics.Actor(s), x, y, physics.Motion{Gravity: gravity})
	r.step(60)
	r.want(m.OnFloor(), "it has landed")
	return e, m
}

func (r *rig) step(ticks int) {
	for range ticks {
		r.game.Step()
	}
}

// run holds a speed across, in cells a second, and calls check after each tick.
func (r *rig) run(m *physics.Motion, speed float64, ticks int, check func()) {
	for range ticks {
		m.Velocity.X = speed * r.unit
		r.game.Step()
		if check != nil {
			check()
		}
	}
}

func (r *rig) at(e ecs.Entity) geom.Vec {
	p, _ := systems.PointOf(r.w, e)
	return p.Scale(1 / r.unit)
}

func (r *rig) shift(e ecs.Entity, dx, dy float64) {
	p, _ := systems.PointOf(r.w, e)
	systems.MoveTo(r.w, e, p.Add(r.v(dx, dy)))
}

func (r *rig) want(ok bool, what string) {
	r.Helper()
	if !ok {
		r.Fatalf("tick %d: want that %s", r.w.Tick(), what)
	}
}

func (r *rig) wantNear(what string, got, want float64) {
	r.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		r.Fatalf("tick %d: %s is %v, want %v", r.w.Tick(), what, got, want)
	}
}

func (r *rig) wantAt(e ecs.Entity, x, y float64) {
	r.Helper()
	if got := r.at(e); !(got.Dist(geom.V(x, y)) <= 1e-9) {
		r.Fatalf("tick %d: it is at %v, want {%v %v}", r.w.Tick(), got, x, y)
	}
}

// A dice gives seeded numbers with the same bits on every platform.
type dice struct{ ecs.Rand }

func (d *dice) between(low, high float64) float64 { return low + float64(d.Float64()*(high-low)) }
func (d *dice) oneIn(n int) bool                  { return d.IntN(n) == 0 }

func (d *dice) vec(low, high float64) geom.Vec {
	return geom.V(d.between(low, high), d.between(low, high))
}

func (d *dice) shape(low, high float64) physics.Shape {
	if d.oneIn(2) {
		return physics.Circle(d.between(low, high) / 2)
	}
	return physics.Box(d.between(low, high), d.between(low, high))
}
