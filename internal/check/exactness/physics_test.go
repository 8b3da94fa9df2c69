package exactness

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
)

func (d *dice) shape() physics.Shape {
	return oneOf(d, physics.Box(0.5+d.number(3), 0.5+d.number(3)), physics.Circle(0.25+d.number(2)),
		physics.Box(2, 0.5).Turned(d.number(3)), physics.Capsule(d.direction(), d.direction(), 0.3))
}

func (d *dice) hitbox() physics.Hitbox {
	return oneOf(d, physics.Actor, physics.Solid, physics.OneWay, physics.Trigger)(d.shape())
}

func (d *dice) motion() physics.Motion {
	return physics.Motion{
		Velocity: d.direction().Scale(10), Gravity: oneOf(d, 0.0, 60), Weight: d.number(1), StepHeight: d.number(1),
		Drag: oneOf(d, 0.0, 3), Pushable: oneOf(d, 0.0, 0.5), OnHit: oneOf(d, physics.Slide, physics.Stop, physics.Bounce),
	}
}

func setWalls(w *ecs.World, d *dice) {
	cells := nav.NewGrid(side, side)
	for range 12 {
		cells.Set(d.cell(), true)
	}
	physics.SetWalls(w, level.Walls{Cells: cells}, physics.WallConfig{Enclosed: true})
}

var collision = part{
	plugin: func(w *ecs.World) {
		physics.Plugin(w)
		setWalls(w, &dice{w: w})
		observe(w, physics.Entered)
		observe(w, physics.Exited)
		observe(w, physics.Collided)
		observe(w, physics.Crushed)
		physics.Entered.On(w, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing]) { meddle(w) })
	},
	calls: []call{
		{"Spawn a collider", func(w *ecs.World, d *dice) { d.spawn(d.position(), health.With(1), physics.Collider.With(d.hitbox())) }},
		{"Spawn a body", func(w *ecs.World, d *dice) {
			d.spawn(d.position(), physics.Collider.With(d.hitbox()), physics.Mover.With(d.motion()))
		}},
		{"Collider.Set", func(w *ecs.World, d *dice) { physics.Collider.Set(w, d.entity(), d.hitbox()) }},
		{"Collider.Replace", func(w *ecs.World, d *dice) { physics.Collider.Replace(w, d.entity(), d.hitbox()) }},
		{"Mover.Set", func(w *ecs.World, d *dice) { physics.Mover.Set(w, d.entity(), d.motion()) }},
		{"Remove a collider or mover", func(w *ecs.World, d *dice) { oneOf(d, physics.Collider.Remove, physics.Mover.Remove)(w, d.entity()) }},
		{"Knock or Drop", func(w *ecs.World, d *dice) {
			if m := physics.Mover.Get(w, d.entity()); m != nil && d.coin() {
				m.Knock(d.direction().Scale(10), d.duration())
			} else if m != nil {
				m.Drop()
			}
		}},
		{"SetWalls", setWalls},
		{"SetCell", func(w *ecs.World, d *dice) { physics.SetCell(w, d.cell(), d.coin()) }},
		{"Overlapping", func(w *ecs.World, d *dice) {
			s := d.shape().At(d.point())
			d.learn(physics.Overlapping(w, s, physics.All, nil), physics.Blocked(w, s, physics.All), physics.Inside(w, d.entity(), nil))
		}},
		{"Cast", func(w *ecs.World, d *dice) {
			d.learn(physics.Cast(w, d.shape().At(d.point()), d.direction().Scale(4), physics.All, d.entity()))
			d.learn(physics.Raycast(w, d.point(), d.point(), physics.All, ecs.None))
		}},
		{"Pairs", func(w *ecs.World, d *dice) { d.learn(physics.Pairs(w, physics.All, physics.All, nil)) }},
	},
}
