package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A corridor is a leg that is clear with room to spare on the grid of one stamp.
// From any point within that room the way to its end is clear too, so a walker
// that is nudged on every tick need not sweep its leg each time. That is a fact
// about a grid and not about a game, so a restore does not outdate it.
type corridor struct {
	stamp    uint64
	from, to geom.Vec
	radius   float64 // of the widest body that is known to pass, or 0
}

// corridors has the last corridor of each walker that has been displaced, by slot.
type corridors []corridor

// canWalk gives the answer of [nav.Grid.CanWalk] for the first leg of e's route.
func (list *corridors) canWalk(w *ecs.World, grid *nav.Grid, e ecs.Entity, from, to geom.Vec, radius float64) bool {
	const widest = 0.5
	if !(radius > 0 && radius < widest) {
		return grid.CanWalk(from, to, radius)
	}
	for e.Slot() >= len(*list) {
		*list = append(*list, corridor{})
	}
	c := &(*list)[e.Slot()]
	sameLeg := c.stamp == grid.Stamp() && c.to == to
	if sameLeg && c.holds(from, radius) {
		return true
	}
	// A leg that grazes a corner has no corridor until the walker is past it.
	if !sameLeg || c.radius > 0 || hasTurn(w, e) {
		*c = corridor{stamp: grid.Stamp(), from: from, to: to}
		for _, wider := range [...]float64{widest, radius + float64((widest-radius)/8)} {
			if grid.CanWalk(from, to, wider) {
				c.radius = wider
				return true
			}
		}
	}
	return grid.CanWalk(from, to, radius)
}

func (c *corridor) holds(p geom.Vec, radius float64) bool {
	const rounding = 1e-5
	room, leg := c.radius-radius-rounding, c.to.Sub(c.from)
	along := min(max(p.Sub(c.from).Dot(leg)/leg.Dot(leg), 0), 1)
	off := c.from.Add(leg.Scale(along)).Sub(p)
	return room > 0 && off.Dot(off) < room*room
}
