package level

import "github.com/tickwork/tickwork/geom"

// Neighbor is a level that touches or overlaps another.
type Neighbor struct {
	Level *Level
	// Side is where it lies: "n", "s", "w" or "e"; "nw", "ne", "sw" or "se" at a
	// corner; "o" if it overlaps; "<" or ">" if it overlaps at a lesser or greater Depth.
	Side string
}

// NeighborAt returns the neighbour on the same storey that lies under a position
// of l, and that position in the neighbour's own cells. It is nil if there is none.
// Ask it where a hero who has left l's Bounds has got to.
func (l *Level) NeighborAt(p geom.Vec) (*Level, geom.Vec) {
	pixels := l.inPixels(l.Project(p))
	for _, n := range l.Neighbors {
		other := n.Level
		there := other.Unproject(other.inCells(pixels.Add(VecOf(l.Place.Sub(other.Place)))))
		if other.Depth == l.Depth && other.contains(other.CellAt(there)) {
			return other, there
		}
	}
	return nil, geom.Vec{}
}

// FindNeighbors fills in the Neighbors of one world's levels from their places.
func (s *Settings) FindNeighbors(levels []*Level) error {
	boxes := make([]geom.Rect, len(levels))
	for i, l := range levels {
		box := l.ProjectedBounds()
		boxes[i] = geom.Rect{Min: l.inPixels(box.Min), Max: l.inPixels(box.Max)}.Add(VecOf(l.Place))
	}
	for i, a := range boxes {
		for j, b := range boxes {
			if i == j || b.Min.X > a.Max.X || b.Max.X < a.Min.X || b.Min.Y > a.Max.Y || b.Max.Y < a.Min.Y {
				continue
			}
			if err := s.Work.Spend(CopyCost); err != nil {
				return err
			}
			levels[i].Neighbors = append(levels[i].Neighbors, Neighbor{levels[j], sideOf(a, b)})
		}
	}
	return nil
}

// sideOf returns where b, which touches or overlaps a, lies from it.
func sideOf(a, b geom.Rect) string {
	var side string
	switch {
	case b.Max.Y == a.Min.Y:
		side = "n"
	case b.Min.Y == a.Max.Y:
		side = "s"
	}
	switch {
	case b.Max.X == a.Min.X:
		return side + "w"
	case b.Min.X == a.Max.X:
		return side + "e"
	case side == "":
		return "o"
	}
	return side
}
