package menu

import (
	"slices"

	"github.com/tickwork/tickwork/host/internal/controls"
)

// InGrid returns an item that shares its line with its neighbours, so many to a line.
func InGrid(item MenuItem, columns int) MenuItem {
	item.columns = columns
	return item
}

// A cell is where a row of a page lies.
type cell struct{ line, column, columns int }

func (p *page) cells() (cells []cell) {
	last := cell{line: -1}
	for _, row := range p.rows {
		next := cell{last.line + 1, 0, max(row.columns, 1)}
		if next.columns == last.columns && last.column+1 < last.columns {
			next.line, next.column = last.line, last.column+1
		}
		cells, last = append(cells, next), next
	}
	return cells
}

func (p *page) moveSelection(in *controls.Reader) {
	cells := p.cells()
	if len(cells) == 0 {
		return
	}
	from, lines := cells[p.selected], cells[len(cells)-1].line+1
	way := func(back, on controls.Control) int {
		if in.MenuPressed(on) {
			return 1
		} else if in.MenuPressed(back) {
			return -1
		}
		return 0
	}
	down, right := way(controls.Up, controls.Down), way(controls.Left, controls.Right)
	if c := p.rows[p.selected].choice; c != nil && down == 0 && right != 0 {
		c.move(right)
	}
	line, column := (from.line+down+lines)%lines, (from.column+right+from.columns)%from.columns
	for i, c := range slices.Backward(cells) {
		if c.line == line && c.column <= column {
			p.selected = i
			return
		}
	}
}
