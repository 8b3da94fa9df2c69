package exactness

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func defineKinds(w *ecs.World) {
	systems.DefineWalkerKind(w, nav.Kind{Costs: map[string]float64{"road": 0.5}})
	systems.DefineWalkerKind(w, nav.Kind{Name: "frog", Costs: map[string]float64{"water": 0.7, "road": nav.Impassable}})
	systems.DefineWalkerKind(w, nav.Kind{Name: "bird", Flies: true})
}

func (d *dice) terrain() nav.Terrain {
	return oneOf(d, nav.Terrain{}, nav.Terrain{}, nav.Terrain{Name: "road"}, nav.Terrain{Name: "water", Stops: nav.Walkers}, nav.Terrain{Stops: nav.Stops(d.IntN(16))})
}

func (d *dice) footprint() nav.Footprint {
	c := d.cell()
	return nav.Footprint{X: c.X, Y: c.Y, W: d.IntN(4), H: 1 + d.IntN(3)}
}

func (d *dice) player() events.Player { return events.Player(d.IntN(3)) }

func (d *dice) groupOrder() systems.GroupOrder {
	order := systems.GroupOrder{Units: []ecs.Entity{d.entity()}, Goal: d.order().Goal, KeepPace: d.coin()}
	for e := range ecs.NewQuery1(systems.Walker).Entities(d.w) {
		if d.IntN(4) > 0 {
			order.Units = append(order.Units, e)
		}
	}
	return order
}

// crowds is the map, groups, owners and fog.
var crowds = part{
	plugin: func(w *ecs.World) {
		behaviors.Construction(w)
		systems.Fog(w)
	},
	calls: []call{
		{"SetMap", func(w *ecs.World, d *dice) {
			systems.SetMap(w, nav.NewMap(side, side, func(nav.Cell) nav.Terrain { return oneOf(d, nav.Terrain{}, d.terrain()) }).Enclose())
		}},
		{"a new Grid", func(w *ecs.World, d *dice) { *systems.Grid.Get(w) = *nav.NewGrid(side, side+d.IntN(2)) }},
		{"SetTerrain", func(w *ecs.World, d *dice) { systems.SetTerrain(w, d.footprint(), d.terrain()) }},
		{"Obstacle.Set", func(w *ecs.World, d *dice) { systems.Obstacle.Set(w, d.entity(), d.footprint()) }},
		{"a write to an Obstacle", func(w *ecs.World, d *dice) {
			if area := systems.Obstacle.Get(w, d.entity()); area != nil {
				*area = d.footprint()
			}
			d.learn(systems.ObstaclesIn(w, d.footprint().Rect(), nil))
		}},
		{"Spawn a crowd", func(w *ecs.World, d *dice) {
			for at, n := d.position(), 0; n < 3; n++ {
				d.spawn(at, systems.Walker.With(systems.Body{Speed: 8, Radius: 0.4, Weight: 1}), systems.Owner.With(d.player()))
			}
		}},
		{"Walker.Add", func(w *ecs.World, d *dice) {
			systems.Walker.Add(w, d.entity(), systems.Body{Speed: 9, Weight: d.number(2)})
		}},
		{"a write to a Body", func(w *ecs.World, d *dice) {
			if b := systems.Walker.Get(w, d.entity()); b != nil {
				b.Weight, b.Radius, b.HoldsGround = oneOf(d, 0.0, 2), d.number(1), d.coin()
			}
		}},
		{"TravelGroup", func(w *ecs.World, d *dice) { systems.TravelGroup(w, d.groupOrder()) }},
		{"WalkGroup", func(w *ecs.World, d *dice) { events.Send(w, behaviors.WalkGroup.To(events.Broadcast, d.groupOrder())) }},
		{"Treasury.Set", func(w *ecs.World, d *dice) { behaviors.Treasury.Set(w, d.entity(), d.entity()) }},
		{"Owner.Set", func(w *ecs.World, d *dice) { systems.Owner.Set(w, d.entity(), d.player()) }},
		{"NearestEnemy", func(w *ecs.World, d *dice) {
			area := d.footprint().Rect()
			d.learn(systems.NearestEnemy(w, d.entity(), 6, nil), systems.WalkersIn(w, area, nil), systems.ObstaclesIn(w, area, nil))
			d.learn(systems.CanReach(w, d.entity(), d.order().Goal), systems.Slide(w, d.entity(), d.direction()))
		}},
		{"Approach and Face", func(w *ecs.World, d *dice) {
			e, target := d.entity(), d.entity()
			systems.Travel(w, e, systems.Approach(w, target))
			systems.Face(w, e, target)
			d.learn(systems.Gap(w, e, target) < 3, systems.OwnerOf(w, target))
		}},
		{"Viewer.Set", func(w *ecs.World, d *dice) {
			systems.Viewer.Set(w, d.entity(), systems.Vision{Team: d.player(), Range: d.number(6)})
		}},
		{"Sees", func(w *ecs.World, d *dice) {
			d.learn(systems.Sees(w, d.player(), d.point()), systems.Explored(w, d.player(), d.point()))
		}},
	},
}
