package exactness

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

type bag struct {
	Items map[string]int
	Trail []geom.Vec
}

var (
	health = ecs.NewComponent[int]("health")   // its hooks run before a position's
	bags   = ecs.NewComponent[bag]("worn bag") // and these after
	tagged = ecs.NewLooseComponent[ecs.Tag]("tagged")
	sprite = ecs.NewViewComponent[*ecs.Entity]("sprite")
	pinged = events.New[[]int]("pinged", events.QueuePriority(events.High))

	living  = ecs.NewQuery1(health)
	carried = ecs.NewQuery2(bags, systems.Position).Without(tagged)
)

func meddleWith[T any](w *ecs.World, _ ecs.Entity, _ *T) { meddle(w) }

func (d *dice) position() ecs.Value { return systems.Position.With(systems.At(d.point())) }

// basics is in every game: ecs, events, positions and panics.
var basics = part{
	plugin: func(w *ecs.World) {
		w.Use(health, bags, tagged, sprite)
		systems.Space(w)
		observe(w, pinged)
		health.OnAttach(w, meddleWith)
		health.OnDetach(w, meddleWith)
		tagged.OnDetach(w, meddleWith)
		bags.OnAttach(w, meddleWith)
		bags.OnDetach(w, meddleWith)
		events.Handle(w, health, pinged, events.High, func(w *ecs.World, e *events.Event[[]int], hp *int) {
			*hp -= len(e.Data)
			if *hp%3 == 0 {
				e.Stop()
			}
		})
		pinged.On(w, events.Default, func(w *ecs.World, _ *events.Event[[]int]) { meddle(w) })
		w.AddSystem("meddle", meddle)
		w.Schedule(ecs.System{Name: "carry", Before: []string{"meddle"}, Run: func(w *ecs.World) {
			carried.Each(w, func(_ ecs.Entity, b *bag, at *systems.Location) {
				b.Trail = append(b.Trail[len(b.Trail)/2:], at.Point())
			})
		}})
		d := &dice{w: w}
		for range 4 {
			d.spawn(health.With(9), d.position())
		}
	},
	calls: []call{
		{"a panic", func(w *ecs.World, d *dice) {
			if d.IntN(4) == 0 {
				crash(w)
			}
		}},
		{"a recovered call", func(w *ecs.World, d *dice) { d.learn(survives(func() { makeCall(w, d.seed()) })) }},
		{"Spawn", func(w *ecs.World, d *dice) { d.spawn(health.With(d.IntN(9)), d.position()) }},
		{"Spawn with a bag", func(w *ecs.World, d *dice) {
			d.spawn(d.position(), health.With(1), bags.With(bag{Items: map[string]int{"coin": d.IntN(9)}}))
		}},
		{"Despawn", func(w *ecs.World, d *dice) { d.learn(w.Despawn(d.entity())) }},
		{"Add", func(w *ecs.World, d *dice) {
			d.learn(tagged.Add(w, d.entity(), ecs.Tag{}), bags.Add(w, d.entity(), bag{}))
		}},
		{"Set", func(w *ecs.World, d *dice) { d.learn(health.Set(w, d.entity(), d.IntN(9))) }},
		{"Replace", func(w *ecs.World, d *dice) { d.learn(health.Replace(w, d.entity(), d.IntN(9))) }},
		{"Remove", func(w *ecs.World, d *dice) {
			d.learn(oneOf(d, health.Remove, bags.Remove, tagged.Remove, systems.Position.Remove)(w, d.entity()))
		}},
		{"NoteEdit", func(w *ecs.World, d *dice) {
			if hp := health.Get(w, d.entity()); hp != nil {
				*hp++
				w.NoteEdit()
			}
		}},
		{"a query", func(w *ecs.World, d *dice) {
			d.learn(living.Count(w), carried.First(w), w.Len(), slices.Collect(carried.Entities(w)))
			living.Each(w, func(e ecs.Entity, _ *int) {
				if d.IntN(8) == 0 {
					meddle(w)
				}
				d.learn(e)
			})
		}},
		{"a locked query", func(w *ecs.World, d *dice) {
			ecs.Locked2(w, carried, func(e ecs.Entity, _ *bag, at *systems.Location) {
				if d.IntN(4) == 0 {
					*at = systems.At(d.point())
				}
				d.learn(e, systems.Near(w, at.Point(), 3, nil))
			})
			ecs.Slices1(w, living, func(_ ecs.Run, points []int) {
				for i := range points {
					points[i]++
				}
			})
		}},
		{"a parallel query", func(w *ecs.World, d *dice) {
			to := d.point()
			ecs.Parallel1(w, living, func(job *ecs.Job, e ecs.Entity, hp *int) {
				switch *hp++; job.Rand().IntN(12) {
				case 0:
					job.Despawn(e)
				case 1:
					systems.MoveLater(job, e, to)
				case 2:
					events.SendLater(job, pinged.To(e, []int{*hp}))
				}
			})
		}},
		{"Rand", func(w *ecs.World, d *dice) { d.learn(w.Rand().Float64()) }},

		{"Send", func(w *ecs.World, d *dice) { events.Send(w, d.message().WithPriority(events.Priority(d.IntN(3)))) }},
		{"Send with a slice", func(w *ecs.World, d *dice) { events.Send(w, pinged.To(d.entity(), make([]int, d.IntN(3)))) }},
		{"Propagate", func(w *ecs.World, d *dice) { d.learn(events.Propagate(w, pinged.To(d.entity(), []int{1}))) }},
		{"Disable or Enable", func(w *ecs.World, d *dice) { oneOf(d, pinged.Disable, pinged.Enable, pinged.Enable)(w) }},

		{"Position.Set", func(w *ecs.World, d *dice) { systems.Position.Set(w, d.entity(), systems.At(d.point())) }},
		{"MoveTo", func(w *ecs.World, d *dice) { systems.MoveTo(w, d.entity(), d.point()) }},
		{"Teleport", func(w *ecs.World, d *dice) { systems.Teleport(w, d.entity(), d.point()) }},
		{"SetIndexSpacing", func(w *ecs.World, d *dice) { systems.SetIndexSpacing(w, 1+d.number(4)) }},
		{"a search", func(w *ecs.World, d *dice) {
			p := d.point()
			d.learn(systems.Near(w, p, d.number(9), nil), systems.InRect(w, geom.R(0, 0, p.X, p.Y), nil), systems.Nearest(w, p, side, nil))
		}},
	},
}

// look does what a window does between ticks. Only the unbroken game is looked at.
func look(g *engine.Game, d *dice) {
	w := g.World()
	for _, e := range systems.Near(w, d.point(), d.number(side), nil) {
		sprite.GetOrAdd(w, e, func() *ecs.Entity { return &e })
		w.DonburiEntry(e)
	}
	g.Checksum()
}
