package netplay_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func TestACorrectionIsSmoothedHoweverItMovesAnEntity(t *testing.T) {
	var rock, pushed, written, saved ecs.Entity
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) {
		at := systems.Position.With(systems.At(geom.Vec{}))
		rock, pushed, written, saved = w.Spawn(at), w.Spawn(at), w.Spawn(at), w.Spawn(at)
		say.On(w, events.Default, func(w *ecs.World, e *events.Event[remark]) {
			to := geom.V(float64(e.Data.Number)/4, 0)
			systems.Teleport(w, pushed, to)
			*systems.Position.Get(w, written) = systems.At(to)
		})
		// The far player predicts this, and a remark that comes first prevents it.
		train.On(w, events.Default, func(w *ecs.World, e *events.Event[drill]) {
			if p, _ := systems.PointOf(w, pushed); p.X < float64(e.Data.Number)/4 {
				systems.Teleport(w, saved, geom.V(0, 0.5))
			}
		})
	})
	near, far := rivals(r)
	for n := 1; n <= 3; n++ {
		near.say(n)
		far.Submit(train.For(events.Broadcast, drill{Number: n}))
		for before := far.Stats().Corrections; far.Stats().Corrections == before; {
			r.frame()
		}
		left := far.Offset(saved).Y // of 0.5, as it has faded for a frame
		assert.Equal(t, left > 0.3 && left <= 0.5, true)
		assert.Equal(t, []geom.Vec{far.Offset(rock), far.Offset(pushed), far.Offset(written), far.Offset(saved)},
			[]geom.Vec{{}, {X: -left / 2}, {X: -left / 2}, {Y: left}})
		r.run(time.Second)
		assert.Equal(t, far.Offset(pushed), geom.Vec{})
	}
}
