package nav

import "slices"

// Visible appends to cells each cell of the map that can be seen from one, once
// and in no stated order. A cell is in range if its centre is no farther than radius.
//
// A cell that stops [Sight] is seen if any of it is, and hides what lies behind it.
// Between two cells that do not, sight is symmetric: if A sees B, then B sees A. A
// viewer looks out of its own cell, whatever that is. One that is off the map sees nothing.
// Visible allocates only to extend cells.
func (m *Map) Visible(from Cell, radius float64, cells []Cell) []Cell {
	if !m.cells.Contains(from) || !(radius >= 0) {
		return cells
	}
	radius = min(radius, 2*MaxSize)
	s := shadowcaster{m: m, from: from, squared: int(float64(radius * radius)), cells: append(cells, from), first: len(cells)}
	for i, t := range m.terrains {
		s.opaque[i+1] = t.Stops&Sight != 0
	}
	for _, s.sideways = range [...]bool{false, true} {
		for _, s.forward = range [...]int{-1, 1} {
			s.scan(1, int(radius), slope{-1, 1}, slope{1, 1})
		}
	}
	return s.cells
}

// A shadowcaster lights one quarter of the view at a time, line by line away from
// the viewer (symmetric shadowcasting, after Albert Ford). A wall is a diamond in
// its cell, and a floor is seen if its centre is. All arithmetic is exact.
type shadowcaster struct {
	m       *Map
	from    Cell
	squared int // the radius
	opaque  [maxTerrains + 1]bool
	cells   []Cell
	first   int // of the cells that it has added

	// The quarter looks along Y, or along X if sideways, in the direction of forward.
	forward  int
	sideways bool
}

// A slope is a direction within a quarter: across, over a positive depth.
type slope struct{ across, depth int }

// scan lights what lies between two slopes, from a depth on. reach is at least as
// far across as is in range there.
func (s *shadowcaster) scan(depth, reach int, low, high slope) {
	middle, width, start, lines := s.from.X, s.m.Width(), s.from.Y, s.m.Height()
	if s.sideways {
		middle, width, start, lines = start, lines, middle, width
	}
	for ; depth*depth <= s.squared; depth++ {
		line := start + depth*s.forward
		if uint(line) >= uint(lines) {
			return
		}
		for reach*reach+depth*depth > s.squared {
			reach--
		}
		// The cells that the light touches. Adding depth keeps the quotients positive.
		first := int(uint32(2*depth*(low.across+low.depth)+low.depth)/uint32(2*low.depth)) - depth
		last := depth - int(uint32(2*depth*(high.depth-high.across)+high.depth)/uint32(2*high.depth))
		first, last = max(first, -reach, -middle), min(last, reach, width-1-middle)
		open, row := false, s.m.row(line)
		for across := first; across <= last; across++ {
			c := Cell{middle + across, line}
			if s.sideways {
				c, row = Cell{line, c.X}, s.m.row(c.X)
			}
			wall := s.opaque[byteAt(row, c.X)]
			switch {
			case wall && open:
				s.scan(depth+1, reach, low, slope{2*across - 1, 2 * depth})
			case !wall && !open && across > first:
				low = slope{2*across - 1, 2 * depth}
			}
			open = !wall
			seen := wall || across*low.depth >= depth*low.across && across*high.depth <= depth*high.across
			// Two quarters share each diagonal. They agree on its floors, but not on its walls.
			if seen && (!s.sideways || abs(across) != depth || wall && !slices.Contains(s.cells[s.first:], c)) {
				s.cells = append(s.cells, c)
			}
		}
		if !open {
			return
		}
	}
}
