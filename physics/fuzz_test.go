package physics

import (
	"reflect"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// savedPieces reaches the field as a loader does.
func savedPieces(m *nav.Map) *string {
	return (*string)(reflect.ValueOf(m).Elem().FieldByName("pieces").Addr().UnsafePointer())
}

// FuzzSavedWalls plays among any shapes that a save is allowed to hold.
func FuzzSavedWalls(f *testing.F) {
	var seeded nav.Map
	seeded.SetShapes([]nav.Shape{
		{Points: []geom.Vec{{X: -1, Y: 1}, {X: 1}, {X: 1, Y: 1}}},
		{Line: true, OneWay: true, Points: []geom.Vec{{}, {X: 3, Y: 1}}},
	})
	slope := *savedPieces(&seeded)
	for _, seed := range []string{"", "\x04", "\xff\xff", slope, slope[:len(slope)-1], "\x06" + string(make([]byte, 48))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pieces string) {
		var saved nav.Map
		*savedPieces(&saved) = pieces
		if saved.Validate() != nil {
			return
		}
		game := engine.New(engine.Config{}, Plugin)
		w := game.World()
		systems.SetMap(w, &saved)
		for _, shape := range []Shape{Box(1, 1), Circle(.5)} {
			e := w.Spawn(systems.Position.With(systems.At(geom.Vec{})), Collider.With(Actor(shape)),
				Mover.With(Motion{Gravity: 40, Velocity: geom.V(9, 0), StepHeight: .2}))
			game.Step()
			game.Step()
			at, _ := systems.PointOf(w, e)
			if hit, _ := Cast(w, shape, geom.V(5, 5), Solids, ecs.None); !at.Finite() || !hit.Point.Finite() {
				t.Fatalf("the body is at %v, and the cast gave %+v", at, hit)
			}
		}
	})
}
