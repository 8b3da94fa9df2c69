package physics_test

import (
	"math"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

const roomWidth, roomHeight = 24, 16

// randomRoom is closed by walls one cell thick, and has tiles and triangles strewn
// in it with no care for what fits.
func randomRoom(d *dice) level.Walls {
	walls := level.Walls{Cells: nav.NewGrid(roomWidth, roomHeight)}
	walls.Cells.Fill(nav.Footprint{W: roomWidth, H: roomHeight}, true)
	walls.Cells.Fill(nav.Footprint{X: 1, Y: 1, W: roomWidth - 2, H: roomHeight - 2}, false)
	for range 14 {
		x, y, tile := 1+d.IntN(roomWidth-2), 4+d.IntN(roomHeight-5), rune(`##/\-`[d.IntN(5)])
		for n := d.IntN(4); n >= 0; n-- {
			putTile(&walls, x, y, tile)
			x++
			y += map[rune]int{'/': -1, '\\': 1}[tile]
		}
	}
	for range 4 {
		p := geom.V(d.between(3, roomWidth-3), d.between(6, roomHeight))
		walls.Shapes = append(walls.Shapes, level.Wall{Shape: level.Polygon, Points: []geom.Vec{p, p.Add(d.vec(-3, 3)), p.Add(d.vec(-3, 3))}})
	}
	return walls
}

// A shuttle is a platform that goes to and fro through whatever is there.
type shuttle struct {
	Entity   ecs.Entity
	From, To geom.Vec
	Ticks    int64
}

func newShuttle(w *ecs.World, d *dice) shuttle {
	role, shape := physics.Solid, physics.Box(d.between(1, 5), d.between(.2, 2))
	switch d.IntN(5) {
	case 0:
		role = physics.OneWay
	case 1:
		shape = physics.Circle(d.between(.3, 1.5))
	}
	s := shuttle{From: geom.V(d.between(0, roomWidth), d.between(2, roomHeight)), Ticks: int64(4 + d.IntN(200))}
	s.To = s.From.Add([]geom.Vec{d.vec(-9, 9), {X: 9}, {Y: 9}}[d.IntN(3)])
	s.Entity = w.Spawn(systems.Position.With(systems.At(s.From)), physics.Collider.With(role(shape)))
	return s
}

func (s shuttle) move(w *ecs.World) {
	phase := float64(w.Tick()%(2*s.Ticks)) / float64(s.Ticks)
	systems.MoveTo(w, s.Entity, s.From.Lerp(s.To, 1-math.Abs(phase-1)))
}

func freePlace(w *ecs.World, d *dice, shape physics.Shape) geom.Vec {
	for {
		if at := geom.V(d.between(2, roomWidth-2), d.between(2, roomHeight-2)); !physics.Blocked(w, shape.At(at), physics.All) {
			return at
		}
	}
}

// mash is random input.
func mash(d *dice, m *physics.Motion, speed *float64) {
	if d.oneIn(25) {
		*speed = []float64{0, 7.5, -7.5, d.between(-15, 15), d.between(-400, 400)}[d.IntN(5)]
	}
	m.Velocity.X = *speed
	if m.OnFloor() && d.oneIn(30) || d.oneIn(200) {
		m.Velocity.Y = -d.between(5, 30)
	}
	if m.Gravity == 0 && d.oneIn(20) {
		m.Velocity.Y = d.between(-20, 20)
	}
	if d.oneIn(60) {
		m.Drop()
	}
}

func TestABodyUnderRandomInputIsNeverInsideASolidUnlessCrushed(t *testing.T) {
	const ticksInARoom = 1000
	var stood, rode, crushes, crushedTicks int
	rooms := sized(40, 1000)
	for seed := range rooms {
		r, d := newRig(t, 1), dice{ecs.Rand(seed)}
		walls := randomRoom(&d)
		r.walls(walls)
		solids := wallFigures(walls)
		bounds := make([]geom.Rect, len(solids))
		for i, f := range solids {
			bounds[i] = f.bounds()
		}
		var shuttles []shuttle
		for range 4 {
			shuttles = append(shuttles, newShuttle(r.w, &d))
		}
		var blocks []ecs.Entity
		for _, s := range shuttles {
			blocks = append(blocks, s.Entity)
		}
		for range d.IntN(4) {
			at := freePlace(r.w, &d, physics.Box(1, 1))
			crate, _ := r.mover(physics.Solid(r.box(1, 1)), at.X, at.Y, physics.Motion{Gravity: gravity, Velocity: d.vec(-9, 9)})
			blocks = append(blocks, crate)
		}
		shape := []physics.Shape{physics.Box(1, 1), physics.Circle(.5), d.shape(.2, 1.8), d.shape(.2, 1.8).At(d.vec(-1, 1))}[d.IntN(4)]
		start := freePlace(r.w, &d, shape).Sub(shape.Center())
		e, m := r.mover(physics.Actor(shape), start.X, start.Y, physics.Motion{Gravity: gravity, StepHeight: .3 * float64(d.IntN(3))})
		if d.oneIn(8) {
			m.Gravity = 0
		}
		told := false
		physics.Crushed.Observe(r.w, func(crush events.Effect[ecs.Entity]) {
			if crush.Target == e {
				told = true
				crushes++
			}
		})
		r.w.AddSystem("shuttles", func(w *ecs.World) {
			for _, s := range shuttles {
				s.move(w)
			}
		})

		speed := 0.0
		for range ticksInARoom {
			mash(&d, m, &speed)
			r.step(1)
			body := entityFigure(r.w, e)
			around := body.bounds()
			inside := func(f figure) bool { return f.distance(body) < -2*physics.Slop }
			for i, f := range solids {
				// Not even a crushed body is ever in the level's walls.
				if bounds[i].Overlaps(around) && inside(f) {
					t.Fatalf("room %d, tick %d: %v is %g deep in %v", seed, r.w.Tick(), body, -f.distance(body), f)
				}
			}
			r.want(geom.R(1, 1, roomWidth-1, roomHeight-1).Contains(around.Center()), "it is in the room")
			r.want(told || !m.Crushed(), "it was told of being crushed")
			told = told && m.Crushed()
			for _, block := range blocks {
				if f := entityFigure(r.w, block); f.role == physics.SolidRole && !told && f.bounds().Overlaps(around) && inside(f) {
					t.Fatalf("room %d, tick %d: %v is %g deep in %v", seed, r.w.Tick(), body, -f.distance(body), f)
				}
			}
			for _, c := range m.Contacts() {
				if c.Side == physics.Floor && c.Entity == ecs.None {
					stood++
				} else if c.Side == physics.Floor {
					rode++
				}
			}
			if told {
				crushedTicks++
			}
		}
	}
	ticks := rooms * ticksInARoom
	t.Logf("of %d ticks it stood on %d, rode on %d, and was crushed on %d, in %d crushes", ticks, stood, rode, crushedTicks, crushes)
	if stood < ticks/10 || rode < ticks/200 || crushes == 0 || crushedTicks > ticks/20 {
		t.Error("the rooms do not test what they should")
	}
}

// Ground of flat tiles and of slopes of three steepnesses, in any order.
func TestRunningOverRandomGroundNeverSnagsOrLeavesIt(t *testing.T) {
	const length = 60
	for seed := range sized(60, 5000) {
		d := dice{ecs.Rand(seed)}
		r := newRig(t, []float64{1, 16, .1, 37}[seed%4])
		walls, y := level.Walls{Cells: nav.NewGrid(length, 2*length+2)}, float64(length)
		for column := range length {
			x, next := float64(column), y+[]float64{0, 0, 1, -1, .5, -.5, .25, -.25}[d.IntN(8)]
			base := math.Ceil(max(y, next))
			walls.Shapes = append(walls.Shapes, polygon(x, y, x+1, next, x+1, base, x, base))
			putTile(&walls, column, int(base), '#')
			y = next
		}
		r.walls(walls)
		shape := []physics.Shape{r.box(1, 1), r.circle(.5), r.box(d.between(.1, 2), 1), r.circle(d.between(.1, 1))}[d.IntN(4)]
		e, m := r.mover(physics.Actor(shape), length/2, -1, physics.Motion{Gravity: gravity, Velocity: geom.V(0, 9999)})
		r.step(1)
		x := r.at(e).X
		for range 12 {
			speed := math.Copysign([]float64{7.5, 15, 30, d.between(0, 40)}[d.IntN(4)], length/2-x+d.between(-9, 9))
			r.run(m, speed, 20, func() {
				x += speed / 60
				if !m.OnFloor() || m.OnWall() || math.Abs(r.at(e).X-x) > 1e-4 {
					t.Fatalf("seed %d, tick %d: it is at %v and not %v, with %v", seed, r.w.Tick(), r.at(e), x, m.Contacts())
				}
			})
		}
	}
}
