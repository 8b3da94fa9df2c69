package physics_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

// A figure is the model's shape: all that is within radius of a convex outline.
// The model shares no arithmetic with the package, and looks at everything.
type figure struct {
	corners []geom.Vec
	radius  float64
	entity  ecs.Entity
	layers  physics.Layers
	role    physics.Role
}

func figureOf(s physics.Shape) figure {
	if b := s.Bounds(); s.Radius() == 0 && b.Min != b.Max {
		return figure{corners: []geom.Vec{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}}
	}
	return figure{corners: []geom.Vec{s.Center()}, radius: s.Radius()}
}

// distance is negative by the depth of an overlap. It is the widest gap between the
// two figures' shadows, over every direction in which that could be widest.
func (f figure) distance(o figure) float64 {
	widest := math.Inf(-1)
	try := func(direction geom.Vec) {
		direction = direction.Unit()
		if direction == (geom.Vec{}) {
			direction = geom.V(1, 0)
		}
		low, high := f.shadow(direction)
		otherLow, otherHigh := o.shadow(direction)
		widest = max(widest, otherLow-high, low-otherHigh)
	}
	for _, corners := range [][]geom.Vec{f.corners, o.corners} {
		for i, p := range corners {
			edge := p.Sub(corners[(i+1)%len(corners)])
			try(geom.V(edge.Y, -edge.X))
		}
	}
	for _, p := range f.corners {
		for _, q := range o.corners {
			if f.radius+o.radius > 0 {
				try(p.Sub(q))
			}
		}
	}
	return widest
}

func (f figure) shadow(direction geom.Vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range f.corners {
		low, high = min(low, p.Dot(direction)), max(high, p.Dot(direction))
	}
	return low - f.radius, high + f.radius
}

func (f figure) bounds() geom.Rect {
	left, right := f.shadow(geom.V(1, 0))
	top, bottom := f.shadow(geom.V(0, 1))
	return geom.R(left, top, right, bottom)
}

// firstTouch searches for the first part of delta at which s overlaps f. The
// distance is convex along the way, so it has one lowest point.
func (f figure) firstTouch(s physics.Shape, delta geom.Vec) (fraction float64, ok bool) {
	at := func(t float64) float64 { return figureOf(s.At(s.Center().Add(delta.Scale(t)))).distance(f) }
	low, high := 0.0, 1.0
	for range 50 {
		if a, b := low+(high-low)/3, high-(high-low)/3; at(a) <= at(b) {
			high = b
		} else {
			low = a
		}
	}
	if at(high) >= 0 {
		return 0, false
	}
	for low = 0; high-low > 1e-12; {
		if middle := (low + high) / 2; at(middle) < 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return low, true
}

func wallFigures(walls level.Walls) (all []figure) {
	for y := range walls.Cells.Height() {
		for x := range walls.Cells.Width() {
			if c := (nav.Cell{X: x, Y: y}); walls.Cells.Blocked(c) {
				all = append(all, figureOf(physics.Box(1, 1).At(c.Center())))
			}
		}
	}
	for _, wall := range walls.Shapes {
		if !wall.OneWay {
			all = append(all, figure{corners: wall.Points})
		}
	}
	for i := range all {
		all[i].layers, all[i].role = physics.Solids, physics.SolidRole
	}
	return all
}

func entityFigure(w *ecs.World, e ecs.Entity) figure {
	h := physics.Collider.Get(w, e)
	at, _ := systems.PointOf(w, e)
	f := figureOf(h.Shape().At(h.Shape().Center().Add(at)))
	f.entity, f.layers, f.role = e, h.Layers(), h.Role()
	return f
}

func (d *dice) layers() physics.Layers { return physics.Layers(1 + d.IntN(15)) }

func (d *dice) hitbox(side float64) physics.Hitbox {
	shape := d.shape(.1, 3)
	if d.oneIn(12) {
		shape = d.shape(3, side)
	}
	role := []func(physics.Shape) physics.Hitbox{physics.Actor, physics.Solid, physics.Trigger}[d.IntN(3)]
	return role(shape.At(d.vec(-1, 1))).On(d.layers()).Against(d.layers())
}

// churn spawns, despawns, moves and changes some of up to n colliders, in a square.
func churn(r *rig, d *dice, all []ecs.Entity, side float64, n int) []ecs.Entity {
	for len(all) < n {
		p := d.vec(-side/4, side)
		all = append(all, r.put(d.hitbox(side), p.X, p.Y))
	}
	for range 1 + n/5 {
		i := d.IntN(len(all))
		switch e := all[i]; d.IntN(6) {
		case 0:
			r.w.Despawn(e)
			all = slices.Delete(all, i, i+1)
		case 1:
			physics.Collider.Replace(r.w, e, d.hitbox(side))
		case 2:
			systems.Teleport(r.w, e, d.vec(-side/4, side))
		case 3:
			systems.Position.Set(r.w, e, systems.At(d.vec(-side/4, side)))
		default:
			r.shift(e, d.between(-2, 2), d.between(-2, 2))
		}
	}
	slices.Sort(all)
	return all
}

func TestQueriesAgreeWithAModelThatLooksAtEverything(t *testing.T) {
	hits, overlaps := 0, 0
	for seed := range sized(6, 300) {
		r, d, side := newRig(t, 1), dice{ecs.Rand(seed)}, 30+20*(seed%3)
		walls := level.Walls{Cells: nav.NewGrid(side, side)}
		for range side {
			putTile(&walls, d.IntN(side), d.IntN(side), rune(`##/\`[d.IntN(4)]))
		}
		for range 5 {
			p := d.vec(0, float64(side))
			walls.Shapes = append(walls.Shapes, level.Wall{Shape: level.Polygon, Points: []geom.Vec{p, p.Add(d.vec(-6, 6)), p.Add(d.vec(-6, 6))}})
		}
		r.walls(walls)
		var all []ecs.Entity
		for round := range 8 {
			all = churn(r, &d, all, float64(side), 30+40*(seed%4))
			if round%3 == 2 {
				var snapshot engine.Snapshot
				assert.NoError(t, r.game.Snapshot(&snapshot))
				churn(r, &d, slices.Clone(all), float64(side), len(all))
				assert.NoError(t, r.game.Restore(&snapshot))
			}
			var figures []figure
			for _, e := range all {
				figures = append(figures, entityFigure(r.w, e))
			}
			checkPairs(r, figures, d.layers(), d.layers())
			checkPairs(r, figures, physics.All, physics.All)
			figures = append(figures, wallFigures(walls)...)
			for range 8 {
				shape := d.shape(.1, 4)
				if d.oneIn(3) {
					shape = physics.Shape{}
				}
				shape = shape.At(d.vec(-5, float64(side)))
				overlaps += checkOverlaps(r, figures, shape, d.layers())
				hits += checkCast(r, figures, shape, d.vec(-25, 25), d.layers(), all[d.IntN(len(all))])
			}
		}
	}
	if hits < 50 || overlaps < 50 {
		t.Errorf("only %d casts hit from outside, and %d colliders overlapped", hits, overlaps)
	}
}

func checkPairs(r *rig, figures []figure, a, b physics.Layers) {
	var want []physics.Pair
	for i, f := range figures {
		for _, o := range figures[i+1:] {
			switch {
			case !f.bounds().Overlaps(o.bounds()) || f.distance(o) >= -physics.Slop:
			case f.layers&a != 0 && o.layers&b != 0:
				want = append(want, physics.Pair{A: f.entity, B: o.entity})
			case o.layers&a != 0 && f.layers&b != 0:
				want = append(want, physics.Pair{A: o.entity, B: f.entity})
			}
		}
	}
	slices.SortFunc(want, func(p, q physics.Pair) int { return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B)) })
	assert.Equal(r, physics.Pairs(r.w, a, b, nil), want)
}

func checkOverlaps(r *rig, figures []figure, shape physics.Shape, mask physics.Layers) int {
	var want []ecs.Entity
	blocked := false
	for _, f := range figures {
		if f.layers&mask != 0 && figureOf(shape).distance(f) < -physics.Slop {
			blocked = blocked || f.role == physics.SolidRole
			if f.entity != ecs.None {
				want = append(want, f.entity)
			}
		}
	}
	assert.Equal(r, physics.Overlapping(r.w, shape, mask, nil), want)
	assert.Equal(r, physics.Blocked(r.w, shape, mask), blocked)
	return len(want)
}

// checkCast returns 1 for a hit that did not start inside.
func checkCast(r *rig, figures []figure, shape physics.Shape, delta geom.Vec, mask physics.Layers, except ecs.Entity) int {
	want, first := 2.0, figure{}
	way := geom.R(0, 0, delta.X, delta.Y)
	way = geom.Rect{Min: way.Min.Add(shape.Bounds().Min), Max: way.Max.Add(shape.Bounds().Max)}
	for _, f := range figures {
		if f.layers&mask == 0 || f.entity == except || !way.Overlaps(f.bounds()) {
			continue
		}
		if fraction, ok := f.firstTouch(shape, delta); ok && fraction < want {
			want, first = fraction, f
		}
	}
	hit, ok := physics.Cast(r.w, shape, delta, mask, except)
	if ok != (want < 2) || ok && (math.Abs(hit.Fraction-want) > 1e-7 || want > 0 && hit.Entity != first.entity) {
		r.Fatalf("%v by %v: got %+v, %v; want %v on %+v", shape, delta, hit, ok, want, first)
	}
	if !ok || want == 0 {
		return 0
	}
	there, point := figureOf(shape.At(shape.Center().Add(delta.Scale(hit.Fraction)))), figureOf(physics.Point(hit.Point))
	behind, _ := there.shadow(hit.Normal)
	_, front := first.shadow(hit.Normal)
	// A wall's neighbour may be hit at the same time, so only an entity is known.
	known := first.entity != ecs.None
	if math.Abs(point.distance(there)) > 1e-5 || math.Abs(hit.Normal.Len()-1) > 1e-12 || math.Abs(behind-front) > 1e-5 ||
		known && math.Abs(point.distance(first)) > 1e-5 {
		r.Fatalf("%v by %v: %+v is not between it and %+v", shape, delta, hit, first)
	}
	return 1
}

// A few colliders share few buckets, so their neighbours wrap round.
func TestPairsOfSmallCrowds(t *testing.T) {
	d := dice{1}
	for n := 2; n < 40; n++ {
		r, figures := newRig(t, 1), make([]figure, n)
		for i := range figures {
			figures[i].entity = r.put(physics.Actor(r.box(1, 1)), 0, 0)
		}
		for range 200 / n {
			corner := d.vec(-99, 99)
			for i, f := range figures {
				systems.Teleport(r.w, f.entity, corner.Add(d.vec(0, math.Sqrt(float64(n)))))
				figures[i] = entityFigure(r.w, f.entity)
			}
			checkPairs(r, figures, physics.All, physics.All)
		}
	}
}
