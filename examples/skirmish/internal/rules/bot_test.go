package rules

import (
	"os"
	"testing"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

func loadField(t testing.TB) *level.Level {
	t.Helper()
	field, err := level.Load(os.DirFS("../../assets"), "field.tmx")
	if err != nil {
		t.Fatal(err)
	}
	return field
}

// bot returns Blue's commands for the next tick. It has only the commands that a person has:
// it trains workers, builds two barracks and a tower, and attacks once it has an army.
func bot(w *ecs.World) (commands []events.Command) {
	if w.Tick()%30 != 0 {
		return nil
	}
	train := func(kind string) {
		if home := Trainer(w, Blue, kind); home != ecs.None && len(Queue.Get(w, home).Kinds) < 2 {
			commands = append(commands, Train.For(home, kind))
		}
	}
	missing := func(kind string, site nav.Cell) bool {
		builder := NearestOwn(w, Blue, Worker, site.Center())
		if behaviors.CheckSite(w, builder, kind, site) == "" {
			commands = append(commands, behaviors.Build.For(builder, behaviors.Plan{Kind: kind, Confirmed: true, Corner: site}))
		}
		return !behaviors.Taken(w, Kinds[kind].Footprint(site))
	}
	army := Owned(w, Blue, Archer, Giant)
	switch {
	case len(Owned(w, Blue, Worker)) < 12:
		train(Worker)
	case missing(Barracks, nav.Cell{X: 15, Y: 27}), len(army) > 2 && missing(Tower, nav.Cell{X: 19, Y: 29}):
	case len(army) > 4 && missing(Barracks, nav.Cell{X: 18, Y: 24}):
	case len(army) > 3+4*len(Owned(w, Blue, Giant)):
		train(Giant)
	default:
		train(Archer)
	}
	if len(army) >= 20 && w.Tick()%600 == 0 {
		commands = append(commands, Command.For(events.Broadcast, Order{Units: army, At: geom.V(52, 15)}))
	}
	return commands
}
