package nav

// Goal is where a search should end. Make one with [To] or [Beside]. It is
// plain, comparable data that can be kept in a component, and every value is
// safe to search for. The zero Goal is never reached.
type Goal struct {
	// These names are part of the save format.
	area    Footprint
	beside  bool
	nearest bool
}

// To returns the goal of standing on c.
func To(c Cell) Goal { return Goal{area: Footprint{c.X, c.Y, 1, 1}} }

// Beside returns the goal of standing on a cell that is outside f and shares an
// edge with it, whichever is the shortest walk away. The cells of f may be free
// or blocked. A walker inside f steps off, and one outside never crosses it.
// An empty footprint is never reached.
func Beside(f Footprint) Goal { return Goal{area: f, beside: true} }

// OrNearest returns a goal that, when g is blocked, cut off or off the map,
// settles for the reachable cell that is nearest to it in a straight line.
// Of equally near cells, it takes the one nearest to the start.
func (g Goal) OrNearest() Goal {
	g.nearest = true
	return g
}

// target is a Goal in the form that a search tests.
type target struct {
	area   box
	bounds box // holds every cell that ends the search
	beside bool
}

func newTarget(area box, beside bool) target {
	if beside {
		return target{area, box{area.x0 - 1, area.y0 - 1, area.x1 + 1, area.y1 + 1}, true}
	}
	area.x1, area.y1 = area.x0, area.y0 // one cell, whatever a save file says
	return target{area, area, false}
}

// contains reports whether reaching (x, y) ends the search.
func (t *target) contains(x, y int) bool {
	if !t.bounds.contains(x, y) {
		return false
	}
	inColumns, inRows := t.area.x0 <= x && x <= t.area.x1, t.area.y0 <= y && y <= t.area.y1
	return !t.beside || inColumns != inRows
}

// appendCells appends the free cells of g that end the search, and returns the
// number of cells that it looked at.
func (t *target) appendCells(cells []Cell, g *Grid) (_ []Cell, work int) {
	add := func(b box) {
		b = b.clip(g.width, g.height)
		for y := b.y0; y <= b.y1 && b.x0 <= b.x1; y++ {
			for x := b.x0; x <= b.x1; x++ {
				work++
				if !g.Blocked(Cell{x, y}) {
					cells = append(cells, Cell{x, y})
				}
			}
		}
	}
	a := t.area
	if t.beside {
		add(box{a.x0, a.y0 - 1, a.x1, a.y0 - 1})
		add(box{a.x0, a.y1 + 1, a.x1, a.y1 + 1})
		add(box{a.x0 - 1, a.y0, a.x0 - 1, a.y1})
		add(box{a.x1 + 1, a.y0, a.x1 + 1, a.y1})
	} else {
		add(a)
	}
	return cells, work
}
