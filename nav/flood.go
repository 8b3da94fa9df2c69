package nav

// A Flood says how many steps up, down, left or right lead from one cell to each other,
// for a game that moves from cell to cell in turns. One flood from the hero steers every
// monster, and one with a limit is a unit's range. It does not follow changes of its grid.
type Flood struct {
	// Cells are those that were reached, nearest first, from the start on.
	Cells []Cell

	area  box
	steps []int32 // for each cell of area: one more than its steps, or 0
}

var sides = [4]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// Flood spreads from a cell over the free ones, for at most limit steps. It starts even on
// a blocked cell, but off the grid or with a negative limit it reaches nothing. Time and
// memory grow with the square of limit, up to the size of the grid.
func (g *Grid) Flood(from Cell, limit int) *Flood {
	if !g.Contains(from) || limit < 0 {
		return new(Flood)
	}
	reach := min(limit, MaxSize)
	area := box{from.X - reach, from.Y - reach, from.X + reach, from.Y + reach}.clip(g.width, g.height)
	f := &Flood{Cells: []Cell{from}, area: area, steps: make([]int32, (area.x1-area.x0+1)*(area.y1-area.y0+1))}
	*f.at(from) = 1
	for i := 0; i < len(f.Cells); i++ {
		steps := *f.at(f.Cells[i])
		if int(steps) > limit {
			break
		}
		for _, side := range sides {
			if c := f.Cells[i].Add(side); !g.Blocked(c) && *f.at(c) == 0 {
				*f.at(c), f.Cells = steps+1, append(f.Cells, c)
			}
		}
	}
	return f
}

func (f *Flood) at(c Cell) *int32 {
	return &f.steps[(c.Y-f.area.y0)*(f.area.x1-f.area.x0+1)+c.X-f.area.x0]
}

// Steps returns the length of a shortest walk between the start and c, or -1 if c was not reached.
func (f *Flood) Steps(c Cell) int {
	if f.steps == nil || !f.area.contains(c.X, c.Y) {
		return -1
	}
	return int(*f.at(c)) - 1
}

// Next returns a cell beside c that is one step nearer to the start, and that free accepts
// unless it is nil. So a monster takes the other short way when a friend stands in one.
// If there is none, Next returns c. It tries right, down, left and up, in that order.
func (f *Flood) Next(c Cell, free func(Cell) bool) Cell {
	if steps := f.Steps(c); steps > 0 {
		for _, side := range sides {
			if next := c.Add(side); f.Steps(next) == steps-1 && (free == nil || free(next)) {
				return next
			}
		}
	}
	return c
}
