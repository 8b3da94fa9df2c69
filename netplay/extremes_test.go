package netplay_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

func newTown() *engine.Game {
	return engine.New(engine.Config{}, behaviors.Construction, func(w *ecs.World) {
		*systems.Grid.Get(w) = *nav.NewGrid(20, 12)
		systems.Grid.Get(w).Fill(nav.Footprint{X: 15, W: 1, H: 12}, true)
		behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "hut", Width: 2, Height: 2, Time: 100 * ms})
		netplay.AllowOrders(w, behaviors.Aim, behaviors.Build, behaviors.Cancel, behaviors.Confirm, behaviors.Steer, behaviors.Walk)
		w.Spawn(netplay.Owner.With(1), systems.Position.With(systems.At(geom.V(1.5, 1.5))), systems.Walker.With(systems.Body{Speed: 40, Radius: 0.3}))
	})
}

// A changed client can put any values into the engine's own commands, even into
// fields that are not exported. They must neither crash a peer nor, by an
// overflow, do one thing where an int has 32 bits and another where it has 64.
func TestExtremesInBuiltInCommandsDoTheSameOnEveryPlatform(t *testing.T) {
	type fields = map[string]any
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	whole := func() any {
		return pick(0, 1, 2, 3, 5, 9, 17, -1, 1<<16, -1<<16, 1<<30-1, -1<<30, math.MaxInt32, math.MaxInt32-1, math.MinInt32)
	}
	fraction := func() any { return pick(0.0, 1.0, -1.0, 1e300, -math.MaxFloat64, math.SmallestNonzeroFloat64) }
	cell := func() any { return fields{"X": whole(), "Y": whole()} }
	payloads := []func() any{ // in the order of the commands' names
		cell,
		func() any { return fields{"Kind": pick("hut", "hut", "", "palace")} },
		func() any { return fields{} },
		cell,
		func() any { return fields{"X": fraction(), "Y": fraction()} },
		func() any {
			area := fields{"X": whole(), "Y": whole(), "W": whole(), "H": whole()}
			return fields{"Urgent": pick(true, false), "Goal": fields{"area": area, "beside": pick(true, false), "nearest": pick(true, false)}}
		},
	}
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	assert.NoError(t, err)

	r := newRig(t)
	r.newGame = newTown
	conn := &tamperer{line: r.Line(quality(0))}
	cheat := r.join(0, netplay.Config{Transport: conn, Lockstep: true})
	var trail float64
	walks := 0
	w := cheat.world()
	behaviors.Walk.Observe(w, func(events.Effect[systems.Order]) { walks++ })
	for sequence := range int64(6000) {
		kind := min(random.IntN(len(payloads)+3), len(payloads)-1)
		payload, err := encoding.Marshal(payloads[kind]())
		assert.NoError(t, err)
		conn.Conn.Send(wire.Encode(&wire.Command{Sequence: sequence + 1, Data: append([]byte{byte(kind), 0, 1, 0}, payload...)}))
		r.frame()
		at, _ := systems.PointOf(w, ecs.Entity(1))
		trail += at.X + at.Y
	}
	r.run(time.Second)
	assert.Equal(t, cheat.Status(), netplay.Playing)
	assert.Equal(t, [...]float64{float64(walks), trail}, [...]float64{2657, 72068.47389551367})
}
