package rules

import (
	"slices"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A Skill says who plays a side: a person, or the computer and how well.
type Skill int

// The skills.
const Human, Easy, Normal, Hard Skill = 0, 1, 2, 3

// skills has each player's. It outlasts a restart.
var skills = ecs.NewResource[[Red + 1]Skill]("skills")

// computer plays by the events that a person sends. It takes the place of one who leaves a match.
func computer(w *ecs.World) {
	w.Use(skills, netplay.Joined, netplay.Left)
	netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) { skills.Get(w)[e.Data.Player] = Human })
	netplay.Left.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Departure]) { skills.Get(w)[e.Data.Player] = Normal })
	w.AddSystem("computer", func(w *ecs.World) {
		for player := Blue; player <= Red; player++ {
			skill := skills.Get(w)[player]
			if scene.CurrentState(w) == Title {
				skill = Hard
			}
			if skill > Human && w.Tick()%(int64(w.Rate())*int64(max(4-skill, 1))) == 0 {
				think(w, player, int(skill))
			}
		}
	})
}

func think(w *ecs.World, player events.Player, skill int) {
	halls, theirs := Owned(w, player, Hall), Owned(w, Enemy(player), Hall)
	if len(halls) == 0 || len(theirs) == 0 {
		return
	}
	home, away, army := place(w, halls[0]), place(w, theirs[0]), Owned(w, player, Archer, Giant)
	front, seconds := home.Toward(away, 7), int(Duration(w).Seconds())
	guard := slices.DeleteFunc(slices.Clone(army), func(e ecs.Entity) bool { return Unit.Get(w, e).Post == away })
	wave := skill * (2 + seconds/60)
	switch workers, barracks := Owned(w, player, Worker), len(Owned(w, player, Barracks)); {
	case len(workers) == 0, len(workers) < 4*skill && len(Queue.Get(w, halls[0]).Kinds) == 0:
		events.Send(w, Train.To(halls[0], Worker))
	case barracks == 0 || barracks < skill && Wood(w, player) > 200:
		buildNear(w, workers[0], Barracks, front)
	case len(army) > 3 && len(Owned(w, player, Tower)) < skill-1:
		buildNear(w, workers[0], Tower, front)
	case len(guard) >= wave:
	case len(army) > 3+4*len(Owned(w, player, Giant)):
		events.Send(w, Train.To(Trainer(w, player, Giant), Giant))
	default:
		events.Send(w, Train.To(Trainer(w, player, Archer), Archer))
	}

	// Those at home defend it, and set out when they are enough. Each wave is larger than the last.
	if raider := systems.NearestEnemy(w, halls[0], 14, nil); raider != ecs.None {
		events.Send(w, Command.To(events.Broadcast, Order{Units: guard, At: place(w, raider)}))
	} else if len(guard) >= wave && seconds > 240-50*skill {
		events.Send(w, Command.To(events.Broadcast, Order{Units: guard, At: away}))
	}
}

// buildNear tries one site at random, on a lattice that leaves room to walk between them.
func buildNear(w *ecs.World, builder ecs.Entity, kind string, at geom.Vec) {
	site := nav.CellAt(at.Add(geom.V(float64(4*w.Rand().IntN(3)-4), float64(4*w.Rand().IntN(3)-4))))
	events.Send(w, behaviors.Build.To(builder, behaviors.Plan{Kind: kind, Confirmed: true, Corner: site}))
}
