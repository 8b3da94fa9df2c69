package physics_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

func (r *rig) ray(x0, y0, x1, y1 float64) (physics.Hit, bool) {
	return physics.Raycast(r.w, r.v(x0, y0), r.v(x1, y1), physics.All, ecs.None)
}

func (r *rig) wantHit(hit physics.Hit, ok bool, want physics.Hit) {
	r.Helper()
	if !ok || hit.Entity != want.Entity || hit.Point.Dist(want.Point.Scale(r.unit)) > 1e-6 ||
		hit.Normal.Dist(want.Normal.Unit()) > 1e-6 || math.Abs(hit.Fraction-want.Fraction) > 1e-6 {
		r.Fatalf("got %+v, %v; want %+v", hit, ok, want)
	}
}

var up = geom.V(0, -1)

func TestARayGivesThePointAndTheNormal(t *testing.T) {
	inBothUnits(t, func(r *rig) {
		r.level(hill)
		ball := r.put(physics.Actor(r.circle(1)), 12, 2)
		for _, c := range []struct {
			x0, y0, x1, y1 float64
			want           physics.Hit
		}{
			{1.5, 0, 1.5, 12, physics.Hit{ecs.None, geom.V(1.5, 6), up, .5}},
			{0, 4.5, 11, 4.5, physics.Hit{ecs.None, geom.V(5.5, 4.5), geom.V(-1, -1), .5}},
			{12.6, 0, 12.6, 2, physics.Hit{ball, geom.V(12.6, 1.2), geom.V(.6, -.8), .6}},
			// Between two tiles, straight and aslant.
			{2, 0, 2, 12, physics.Hit{ecs.None, geom.V(2, 6), up, .5}},
			{0, 4, 4, 8, physics.Hit{ecs.None, geom.V(2, 6), up, .5}},
			{15, 4, 11, 8, physics.Hit{ecs.None, geom.V(13, 6), up, .5}},
			// From the surface inwards, and from inside.
			{1.5, 6, 2, 9, physics.Hit{ecs.None, geom.V(1.5, 6), up, 0}},
			{12, 1.5, 12, -9, physics.Hit{ball, geom.V(12, 1.5), up, 0}},
		} {
			hit, ok := r.ray(c.x0, c.y0, c.x1, c.y1)
			r.wantHit(hit, ok, c.want)
		}
		for _, c := range [][4]float64{{2, 6, 3, 1}, {2, 6, 1, 1}, {1, 0, 1, 5.99}, {1, 1, 1, 1}} {
			_, ok := r.ray(c[0], c[1], c[2], c[3])
			r.want(!ok, "it hits nothing")
		}
		_, ok := physics.Raycast(r.w, r.v(12, 2), r.v(12, 0), physics.All, ball)
		r.want(!ok, "it passes the one that is excepted")
	})
}

func TestAVeryLongRayFindsASmallMap(t *testing.T) {
	r := newRig(t, 1)
	r.level(strings.Repeat(strings.Repeat(".", 999)+"# ", 1000))
	for _, reach := range []float64{2000, 1e9, 1e200} {
		hit, ok := r.ray(0, .5, reach, .5+reach/2)
		r.wantHit(hit, ok, physics.Hit{ecs.None, geom.V(999, 500), geom.V(-1, 0), 999 / reach})
		r.wantNear("the way", hit.Fraction*reach/999, 1)
	}
}

func TestACastMeetsOneWayPlatformsOnlyFromAbove(t *testing.T) {
	withBothShapes(t, func(r *rig, shape physics.Shape) {
		r.level("... ... ---")
		hit, ok := physics.Cast(r.w, shape.At(r.v(1.5, .5)), r.v(0, 4), physics.All, ecs.None)
		r.wantHit(hit, ok, physics.Hit{ecs.None, geom.V(1.5, 2), up, .25})
		_, ok = physics.Cast(r.w, shape.At(r.v(1.5, 5)), r.v(0, -9), physics.All, ecs.None)
		r.want(!ok && !physics.Blocked(r.w, shape.At(r.v(1.5, 2)), physics.All), "it passes from below")
	})
}

func TestTouchingIsNotOverlappingButAPointOnAnEdgeIsInside(t *testing.T) {
	r := newRig(t, 1)
	r.level("##")
	e := r.put(physics.Actor(r.box(2, 2)), 5, 5)
	assert.Equal(t, physics.Overlapping(r.w, physics.Rect(geom.R(6, 4, 7, 5)), physics.All, nil), nil)
	assert.Equal(t, physics.Overlapping(r.w, physics.Point(geom.V(6, 5)), physics.All, []ecs.Entity{99}), []ecs.Entity{99, e})
	assert.Equal(t, physics.Overlapping(r.w, physics.Box(-1, 1).At(geom.V(5, 5)), physics.All, nil), nil)
	r.want(physics.Blocked(r.w, physics.Point(geom.V(1, .5)), physics.All), "a point on a seam is in the wall")
	r.want(!physics.Blocked(r.w, physics.Rect(geom.R(0, 1, 2, 2)), physics.All), "a box beside it is not")
}

func TestQueriesAreCurrentInsideSystemsAndHooks(t *testing.T) {
	r := newRig(t, 1)
	at := func(x float64) []ecs.Entity {
		return physics.Overlapping(r.w, physics.Point(geom.V(x, 0)), physics.All, nil)
	}
	hooks := 0
	check := func(_ *ecs.World, e ecs.Entity, _ *physics.Hitbox) {
		assert.Equal(t, at(r.at(e).X), []ecs.Entity{e})
		hooks++
	}
	physics.Collider.OnAttach(r.w, check)
	physics.Collider.OnDetach(r.w, check)
	r.w.AddSystem("test", func(w *ecs.World) {
		e := r.put(physics.Actor(r.box(1, 1)), 0, 0)
		systems.MoveTo(w, e, geom.V(50, 0))
		assert.Equal(t, [][]ecs.Entity{at(0), at(50)}, [][]ecs.Entity{nil, {e}})
		w.Despawn(e)
		assert.Equal(t, at(50), nil)
	})
	r.step(1)
	assert.Equal(t, hooks, 2)
}

func TestAConcaveWallIsFilledExactly(t *testing.T) {
	d := dice{3}
	for range sized(30, 2000) {
		// A star: random distances from the origin, in order of angle.
		var star level.Wall
		n := 4 + d.IntN(20)
		for i := range n {
			star.Points = append(star.Points, geom.V(d.between(1, 9), 0).Rotate(2*math.Pi*float64(i)/float64(n)))
		}
		r := newRig(t, 1)
		r.walls(level.Walls{Shapes: []level.Wall{star}})
		for range 100 {
			p, want := d.vec(-9, 9), false
			for i, corner := range star.Points {
				want = want || figure{corners: []geom.Vec{{}, corner, star.Points[(i+1)%n]}}.distance(figureOf(physics.Point(p))) < 0
			}
			assert.Equal(t, physics.Blocked(r.w, physics.Point(p), physics.All), want)
		}
	}
}

func TestOddWallsStillStop(t *testing.T) {
	for _, wall := range []level.Wall{
		polygon(0, -2, 4, 2, 4, -2, 0, 2), // crosses itself
		polygon(0, 2, 4, 0, 0, -2),        // anticlockwise
		polygon(0, -2, 0, 0, 0, 2),        // no area
		polygon(0, -2, 0, -2, 4, 0, 0, 2, 0, 1, 0, -2),
	} {
		r := newRig(t, 1)
		r.walls(level.Walls{Shapes: []level.Wall{{}, polygon(9, 9), wall}})
		hit, ok := r.ray(-1, .5, 1, .5)
		r.wantHit(hit, ok, physics.Hit{ecs.None, geom.V(0, .5), geom.V(-1, 0), .5})
	}
}

func TestBadWallsPanicWithTheCause(t *testing.T) {
	r := newRig(t, 1)
	assert.Panics(t, "cell size", func() { physics.SetWalls(r.w, wallsOf("#"), physics.WallConfig{CellSize: geom.V(16, 0)}) })
	assert.Panics(t, "NaN", func() { r.level("#", polygon(0, 0, 1, 1, 0, math.NaN())) })
}

func TestOutlinesGiveWhatIsInView(t *testing.T) {
	r := newRig(t, 1)
	r.level("##/-.#####")
	zone := r.put(physics.Trigger(r.circle(1)).On(0), 1, 2)
	r.put(physics.Actor(r.circle(1)), 50, 2)
	var got []physics.Outline
	physics.Outlines(r.w, geom.R(0, 0, 5.5, 3), func(o physics.Outline) {
		o.Corners = append([]geom.Vec(nil), o.Corners...)
		got = append(got, o)
	})
	assert.Equal(t, got, []physics.Outline{
		{Role: physics.SolidRole, Shape: physics.Rect(geom.R(0, 0, 2, 1))},
		{Role: physics.SolidRole, Shape: physics.Rect(geom.R(5, 0, 6, 1))},
		{Role: physics.SolidRole, Shape: physics.Rect(geom.R(2, 0, 3, 1)), Corners: polygon(2, 1, 3, 0, 3, 1).Points},
		{Role: physics.OneWayRole, Shape: physics.Rect(geom.R(3, 0, 4, .25))},
		{Entity: zone, Role: physics.TriggerRole, Shape: physics.Circle(1).At(geom.V(1, 2))},
	})
}

func TestNamesForTheInspector(t *testing.T) {
	assert.Equal(t, fmt.Sprint(physics.OneWayRole, physics.Bounce, physics.Floor, physics.Side(9)), "one-way bounce floor 9")
}
