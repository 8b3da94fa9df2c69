package geom

// Rect is an axis-aligned box. It includes its Min edges and excludes its Max
// edges, so rectangles that tile a plane share no point.
type Rect struct{ Min, Max Vec }

// R returns the rectangle with the corners (x0, y0) and (x1, y1), in any order.
func R(x0, y0, x1, y1 float64) Rect {
	return Rect{Vec{min(x0, x1), min(y0, y1)}, Vec{max(x0, x1), max(y0, y1)}}
}

// Empty reports whether r contains no point.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Contains reports whether p is in r.
func (r Rect) Contains(p Vec) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and o share a point. Touching is not overlapping.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y &&
		!r.Empty() && !o.Empty()
}

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Size returns the width and height of r.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Add returns r moved by offset.
func (r Rect) Add(offset Vec) Rect { return Rect{r.Min.Add(offset), r.Max.Add(offset)} }

// Grow returns r with each edge moved outwards by margin. A negative margin
// shrinks it, possibly until it is empty.
func (r Rect) Grow(margin float64) Rect {
	by := Vec{margin, margin}
	return Rect{r.Min.Sub(by), r.Max.Add(by)}
}

// Clamp returns the point nearest to p in r or on its edges.
func (r Rect) Clamp(p Vec) Vec {
	return Vec{max(r.Min.X, min(p.X, r.Max.X)), max(r.Min.Y, min(p.Y, r.Max.Y))}
}
