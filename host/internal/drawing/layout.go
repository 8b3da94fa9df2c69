package drawing

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// What is placed keeps a margin from the edges, and a gap from its neighbours, in points.
const margin, gap = 8, 4

// A Layout hands out the parts of a room, of which no two overlap.
type Layout struct {
	Room   geom.Rect
	placed []placed
}

type placed struct {
	geom.Rect
	anchor geom.Vec
}

// Reset empties the layout, and gives it a room.
func (l *Layout) Reset(room geom.Rect) { l.Room, l.placed = room, l.placed[:0] }

// nowhere takes a rectangle off every screen.
var nowhere = geom.V(1e5, 0)

// Place returns a free rectangle at an anchor, or as near it as there is one above or
// below. It is no wider than the room, and lies far off the screen if it does not fit.
func (l *Layout) Place(anchor, size geom.Vec) geom.Rect {
	room := l.Room.Grow(-margin)
	size.X = min(size.X, room.Size().X)
	corner := wholeVec(room.Min.Add(times(room.Size().Sub(size), anchor)))
	r := geom.Rect{Min: corner, Max: corner.Add(size)}
	if r.Empty() {
		return r
	}
	past := func(other geom.Rect) geom.Rect {
		if anchor.Y > .5 {
			return r.Add(geom.V(0, min(other.Min.Y-gap-r.Max.Y, 0)))
		}
		return r.Add(geom.V(0, max(other.Max.Y+gap-r.Min.Y, 0)))
	}
	for _, other := range l.placed {
		if other.anchor == anchor { // so that the lines of a list keep their order
			r = past(other.Rect)
		}
	}
	for range l.placed { // each step passes one for good
		i := slices.IndexFunc(l.placed, func(other placed) bool { return other.Grow(gap / 2).Overlaps(r) })
		if i < 0 {
			break
		}
		r = past(l.placed[i].Rect)
	}
	if r.Min.Y < l.Room.Min.Y || r.Max.Y > l.Room.Max.Y {
		return r.Add(nowhere)
	}
	l.placed = append(l.placed, placed{r, anchor})
	return r
}

// Row places count cells of one size side by side, within a rim. Where they are too
// many for the room's width, they wrap into even rows.
func (l *Layout) Row(anchor geom.Vec, count int, size geom.Vec, rim float64) (whole geom.Rect, cells []geom.Rect) {
	if count <= 0 {
		return geom.Rect{}, nil
	}
	width := max(l.Room.Size().X-2*(margin+rim), 1)
	size.X = min(size.X, width)
	pitch := size.Add(geom.V(gap, gap))
	rows := int(math.Ceil(float64(count) / max(math.Floor((width+gap)/pitch.X), 1)))
	columns := (count + rows - 1) / max(rows, 1)
	whole = l.Place(anchor, times(pitch, geom.V(float64(columns), float64(rows))).Add(geom.V(2*rim-gap, 2*rim-gap)))
	cells = make([]geom.Rect, count)
	for i := range cells {
		row, column := i/columns, i%columns
		indent := float64(columns-min(count-row*columns, columns)) * anchor.X // of a last row that is short
		corner := whole.Min.Add(geom.V(rim, rim)).Add(times(pitch, geom.V(float64(column)+indent, float64(row))))
		cells[i] = geom.Rect{Min: corner, Max: corner.Add(size)}
	}
	return whole, cells
}
