package systems

import (
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A camp is the ground that is a short walk from the end of a group's route. It is
// looked at only if a wall is in the way of some member's place. These names are part
// of the save format.
type camp struct {
	corner nav.Cell // of cells, on the map
	cells  nav.Grid // in which those of the camp are blocked
	// spare has those that lie outside the group's arrangement, the nearest first.
	spare []nav.Cell
	taken uint32
}

// placeAtGoal returns where a member is to stand: at its offset from the end of the
// route, or on a spare cell if that is in a wall or far round one.
func (p *planner) placeAtGoal(y way, plan *groupPlan, m *membership) geom.Vec {
	end, c := plan.line[len(plan.line)-1], &plan.camp
	place := end.Add(m.offset())
	if y.near = nav.MaxSize; p.straight(y, end, place) {
		return place
	}
	if c.cells.Width() == 0 {
		p.survey(y, c, end, m.width())
	}
	if own := c.local(nav.CellAt(place)); c.cells.Contains(own) && c.cells.Blocked(own) && y.best.CanWalk(place, place, y.radius) {
		return place
	}
	if len(c.spare) > 0 {
		across := uint32(nav.CellsAcross(y.radius))
		place, c.taken = y.best.Center(c.spare[c.taken%uint32(len(c.spare))]), c.taken+across*across
		if y.best.CanWalk(place, place, y.radius) {
			return place
		}
	}
	return y.best.Slide(end, m.offset(), y.radius)
}

func (c *camp) local(on nav.Cell) nav.Cell {
	return nav.Cell{X: on.X - c.corner.X, Y: on.Y - c.corner.Y}
}

// survey spreads from the end of a route over about three times the ground that a
// group of some width stands on.
func (p *planner) survey(y way, c *camp, end geom.Vec, width float64) {
	home, reach := nav.CellAt(end.Sub(geom.V(0.25, 0.25))), int(2*width)+4
	c.corner = nav.Cell{X: home.X - reach, Y: home.Y - reach}
	c.cells.Reset(2*reach+1, 2*reach+1)
	c.cells.Set(c.local(home), true)
	p.cells = append(p.cells[:0], home)
	for i := 0; i < len(p.cells) && float64(len(p.cells)) < 3.3*width*width; i++ {
		for _, step := range [...]nav.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			next := nav.Cell{X: p.cells[i].X + step.X, Y: p.cells[i].Y + step.Y}
			if at := y.best.Center(next); !c.cells.Blocked(c.local(next)) && y.best.CanWalk(at, at, y.radius) {
				c.cells.Set(c.local(next), true)
				if p.cells = append(p.cells, next); at.Dist(end) > 0.6*width {
					c.spare = append(c.spare, next)
				}
			}
		}
	}
	p.work += 6 * len(p.cells)
}
