package exactness

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/scene"
)

var parents = part{
	plugin: scene.Parents,
	calls: []call{
		{"SetParent", func(w *ecs.World, d *dice) { d.learn(scene.SetParent(w, d.entity(), d.entity(), d.direction())) }},
		{"Spawn a child", func(w *ecs.World, d *dice) { scene.SetParent(w, d.spawn(d.position()), d.entity(), d.direction()) }},
		{"ClearParent", func(w *ecs.World, d *dice) { d.learn(scene.ClearParent(w, d.entity())) }},
		{"SetOffset", func(w *ecs.World, d *dice) { scene.SetOffset(w, d.entity(), d.direction()) }},
		{"Children", func(w *ecs.World, d *dice) {
			d.learn(scene.Children(w, d.entity(), nil), scene.ParentOf(w, d.entity()))
		}},
	},
}
