package rules

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// randomOrder is anything that Blue might click, sensible or not.
func randomOrder(w *ecs.World, r *ecs.Rand) []events.Command {
	kinds, all := slices.Sorted(maps.Keys(Kinds)), slices.Collect(w.Entities())
	own := append(Owned(w, Blue, kinds...), ecs.None)
	unit, kind := own[r.IntN(len(own))], kinds[r.IntN(len(kinds))]
	near := place(w, unit).Add(geom.V(float64(r.IntN(13)-6), float64(r.IntN(13)-6)))
	order := Order{Units: own[r.IntN(len(own)):], Target: all[r.IntN(len(all))], Run: r.IntN(4) == 0}
	order.At = place(w, order.Target)
	return []events.Command{[]events.Command{
		Train.For(Trainer(w, Blue, kind), kind),
		behaviors.Build.For(unit, behaviors.Plan{Kind: kind, Confirmed: true, Corner: nav.CellAt(near)}),
		Command.For(events.Broadcast, order),
		Command.For(events.Broadcast, Order{Units: []ecs.Entity{unit}, At: near}),
	}[r.IntN(4)].From(Blue)}
}

func soundness(w *ecs.World) (err error) {
	Units.Each(w, func(e ecs.Entity, u *Status, owner *events.Player) {
		if at := place(w, e); !at.Finite() || u.Health <= 0 || Wood(w, *owner) < 0 || systems.MapOf(w).At(nav.CellAt(at)).Stops&nav.Walkers != 0 {
			err = fmt.Errorf("%v is at %v with %+v, and its owner has %d wood", e, at, *u, Wood(w, *owner))
		}
	})
	return err
}

func TestASearchFindsNoFault(t *testing.T) {
	field, ticks := loadField(t), int64(40_000)
	if os.Getenv("TICKWORK_FULL") != "" {
		ticks *= 50
	}
	found := enginetest.Explore(enginetest.ExploreConfig{
		New: func() *engine.Game {
			game := New(field)
			game.Step(Play.For(events.Broadcast, Normal))
			return game
		},
		Play: randomOrder,
		Place: func(w *ecs.World) string {
			return fmt.Sprint(len(Owned(w, Blue, Worker)), len(Owned(w, Blue, Archer, Giant)), queues.Count(w), min(int(Duration(w)/time.Minute), 4))
		},
		Check: soundness, OddValues: true, Hold: 2 * time.Second, Ticks: ticks,
	})
	if found.Err != nil {
		t.Fatal(found.Err)
	}
}
