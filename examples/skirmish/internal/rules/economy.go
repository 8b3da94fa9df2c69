package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

const load, longestQueue = 10, 5

// Production is whom a building is to train. The first is out when Done is ready.
type Production struct {
	Kinds []string
	Done  systems.Cooldown
}

var (
	// Tree is the wood that is left in one, and Carried that on a worker's back.
	Tree, Carried = ecs.NewComponent[int]("tree"), ecs.NewComponent[int]("carried")
	// Queue is on each building.
	Queue = ecs.NewComponent[Production]("queue")
	// Train pays for a kind of unit, and puts it in its target's Queue.
	Train = events.New[string]("train")
	// Delivered tells the view that a worker has brought wood.
	Delivered = events.New[ecs.Tag]("delivered")

	queues = ecs.NewQuery1(Queue)
)

func economy(w *ecs.World) {
	w.Use(Tree, Carried, Queue, Train, Delivered, gather)
	events.Handle(w, Queue, Train, events.Default, func(w *ecs.World, e *events.Event[string], q *Production) {
		k, player := Kinds[e.Data], systems.OwnerOf(w, e.Target)
		if k == nil || k.Home != Unit.Get(w, e.Target).Kind || k.Cost > Wood(w, player) || len(q.Kinds) == longestQueue {
			return
		}
		stockOf(w, player).Add("wood", -k.Cost)
		if q.Kinds = append(q.Kinds, e.Data); len(q.Kinds) == 1 {
			q.Done.Start(w, k.Time)
		}
	})
	w.AddSystem("train", func(w *ecs.World) {
		queues.Each(w, func(e ecs.Entity, q *Production) {
			if len(q.Kinds) > 0 && q.Done.Ready(w) {
				release(w, e, q.Kinds[0])
				if q.Kinds = q.Kinds[1:]; len(q.Kinds) > 0 {
					q.Done.Start(w, Kinds[q.Kinds[0]].Time)
				}
			}
		})
	})
}

func stockOf(w *ecs.World, player events.Player) *behaviors.Goods {
	return behaviors.Stock.Get(w, treasuries.Get(w)[player])
}

// Wood returns what a player can spend.
func Wood(w *ecs.World, player events.Player) int { return (*stockOf(w, player))["wood"] }

// Trainer returns the player's building that could start on a kind of unit soonest, or ecs.None.
func Trainer(w *ecs.World, player events.Player, kind string) (best ecs.Entity) {
	shortest := longestQueue
	queues.Each(w, func(e ecs.Entity, q *Production) {
		if len(q.Kinds) < shortest && systems.OwnerOf(w, e) == player && Unit.Get(w, e).Kind == Kinds[kind].Home {
			best, shortest = e, len(q.Kinds)
		}
	})
	return best
}

// release has a new unit walk out of a building's door.
func release(w *ecs.World, building ecs.Entity, kind string) {
	e, post := Spawn(w, systems.OwnerOf(w, building), kind, place(w, building).Add(geom.V(0, .9))), Unit.Get(w, building).Post
	Unit.Get(w, e).Post = post
	systems.Travel(w, e, systems.Order{Goal: toward(post)})
}

type trip = script.Run[ecs.Entity] // whose local is the tree

// gather is one trip, to a tree near the worker's post and back to a hall. An order interrupts it.
var gather = action.New("gather", behaviors.ActionPriority, func(s *script.Steps[ecs.Entity]) {
	s.If(func(r trip) bool { return !Carried.Has(r.World, r.Entity) }, func() {
		s.Require(chooseTree, "no trees")
		script.Call(s, behaviors.WalkTo, func(r trip) systems.Order { return systems.Approach(r.World, *r.Locals) }).Label("going")
		s.Do(func(r trip) { systems.Face(r.World, r.Entity, *r.Locals) })
		action.Play(s, behaviors.ClipConstruct)
		s.Sleep(3 * time.Second).Label("chopping")
		s.Require(chop, "felled")
	})
	script.Call(s, behaviors.WalkTo, func(r trip) systems.Order {
		return systems.Approach(r.World, NearestOwn(r.World, systems.OwnerOf(r.World, r.Entity), Hall, place(r.World, r.Entity)))
	}).Label("carrying")
	s.Do(func(r trip) {
		stockOf(r.World, systems.OwnerOf(r.World, r.Entity)).Add("wood", *Carried.Get(r.World, r.Entity))
		Carried.Remove(r.World, r.Entity)
		events.Send(r.World, Delivered.To(r.Entity, ecs.Tag{}))
	})
})

// chooseTree looks from a point a little off the post, so that the workers spread over a grove.
func chooseTree(r trip) bool {
	w := r.World
	from := Unit.Get(w, r.Entity).Post.Add(geom.V(float64(w.Rand().IntN(7)-3), float64(w.Rand().IntN(7)-3)))
	*r.Locals = systems.Nearest(w, from, 30, func(w *ecs.World, e ecs.Entity) bool {
		return Tree.Has(w, e) && systems.CanReach(w, r.Entity, systems.Approach(w, e).Goal)
	})
	return *r.Locals != ecs.None
}

func chop(r trip) bool {
	wood := Tree.Get(r.World, *r.Locals)
	if wood == nil {
		return false
	}
	systems.StopClip(r.World, r.Entity)
	Carried.Add(r.World, r.Entity, min(load, *wood))
	if *wood -= load; *wood <= 0 {
		r.World.Despawn(*r.Locals)
	}
	return true
}
