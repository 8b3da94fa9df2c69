// Package spatial finds rectangles by place. It knows nothing of worlds: the index of
// positions, the crowd and the colliders each keep a [Table].
package spatial

import (
	"cmp"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// A Table finds rectangles by place, on a plane without bounds. Each is filed
// once, under the square that holds its top left corner, in a tier whose squares
// are at least its size. So a few huge ones do not slow the search among small
// ones, and nothing needs tuning to a game's units.
//
// The order of a search depends on the table's history. Sort what it finds, or
// use it in a way that no order changes.
type Table struct {
	// Smallest is the side of the finest squares. Zero means 2. Set it while the table is empty.
	Smallest float64

	entries []entry // by id
	tiers   []tier
	pairs   pairFinder
}

type entry struct {
	bounds geom.Rect
	square square
	// previous and next are ids plus one, or 0.
	previous, next uint32
	layers         uint32
	tier           uint16 // its index plus one, or 0 if it is not filed
}

type square struct{ x, y int32 }

// Groups is a set of up to 64 groups. An entry is in one, and each has tiers of its
// own, so that a search for a few of one group does not wade through a swarm of another.
type Groups uint64

// EveryGroup is the set of all.
const EveryGroup = ^Groups(0)

type tier struct {
	group Groups
	scale float64 // squares in a unit of distance
	// reach and layers cover every entry since the tier was last empty.
	reach  geom.Vec
	layers uint32
	count  int
	heads  []uint32 // a power of two of them; each is an id plus one, or 0
}

const (
	tierRatio = 4
	// margin absorbs the rounding of a size.
	margin = 1.0 / (1 << 20)
)

// finest returns the scale of the finest tier.
func (x *Table) finest() float64 { return 1 / cmp.Or(x.Smallest, 2) }

func (t *tier) squareOf(p geom.Vec) square {
	return square{Lane(float64(p.X * t.scale)), Lane(float64(p.Y * t.scale))}
}

// MiddleLane is the [Lane] of 0.
const MiddleLane = 1 << 29

// Lane numbers the stretches of length 1 along an axis. It never decreases as v grows, and is the same for all that is out of range.
func Lane(v float64) int32 {
	const limit = MiddleLane
	if v > -limit && v < limit {
		return int32(v + limit)
	}
	if v > 0 {
		return 2 * limit
	}
	return 0
}

func (t *tier) head(s square) *uint32 {
	return &t.heads[(uint32(s.x)+(uint32(s.y)*0x9e3779b1)>>7)&uint32(len(t.heads)-1)]
}

// Reset empties the table and keeps its memory.
func (x *Table) Reset() {
	clear(x.entries)
	for i := range x.tiers {
		t := &x.tiers[i]
		t.count = 0
		clear(t.heads)
	}
}

// File puts id in the table, in place of what it was. bounds must be finite.
func (x *Table) File(id uint32, bounds geom.Rect, g Groups, layers uint32) {
	Extend(&x.entries, int(id)+1)
	x.Remove(id)
	scale, size := x.finest(), bounds.Size()
	for max(size.X, size.Y)*scale > 1+margin {
		scale /= tierRatio
	}
	i := 0
	for i < len(x.tiers) && (x.tiers[i].group != g || x.tiers[i].scale != scale) {
		i++
	}
	if i == len(x.tiers) {
		x.tiers = append(x.tiers, tier{group: g, scale: scale, heads: make([]uint32, 4)})
	}
	t := &x.tiers[i]
	if t.count == 0 {
		t.reach, t.layers = geom.Vec{}, 0
	}
	t.count++
	t.layers |= layers
	if size.X+margin > t.reach.X || size.Y+margin > t.reach.Y {
		t.reach = geom.V(max(t.reach.X, size.X+margin), max(t.reach.Y, size.Y+margin))
	}
	if 2*t.count > len(t.heads) {
		x.rehash(t)
	}
	x.entries[id] = entry{bounds: bounds, square: t.squareOf(bounds.Min), layers: layers, tier: uint16(i + 1)}
	x.link(t, id)
}

// Shift gives a filed entry new bounds of the same size.
func (x *Table) Shift(id uint32, bounds geom.Rect) {
	e := &x.entries[id]
	t := &x.tiers[e.tier-1]
	e.bounds = bounds
	if s := t.squareOf(bounds.Min); s != e.square {
		x.unlink(t, e)
		e.square = s
		x.link(t, id)
	}
}

// Bounds returns the rectangle of a filed entry.
func (x *Table) Bounds(id uint32) geom.Rect { return x.entries[id].bounds }

// Filed reports whether id is in the table.
func (x *Table) Filed(id uint32) bool { return int(id) < len(x.entries) && x.entries[id].tier != 0 }

// Remove takes id out, if it is there.
func (x *Table) Remove(id uint32) {
	if x.Filed(id) {
		e := &x.entries[id]
		t := &x.tiers[e.tier-1]
		x.unlink(t, e)
		t.count--
		e.tier = 0
	}
}

func (x *Table) rehash(t *tier) {
	old := t.heads
	t.heads = make([]uint32, 2*len(old))
	for _, next := range old {
		for next != 0 {
			id := next - 1
			next = x.entries[id].next
			x.link(t, id)
		}
	}
}

func (x *Table) link(t *tier, id uint32) {
	e := &x.entries[id]
	head := t.head(e.square)
	e.previous, e.next = 0, *head
	if *head != 0 {
		x.entries[*head-1].previous = id + 1
	}
	*head = id + 1
}

func (x *Table) unlink(t *tier, e *entry) {
	if e.previous == 0 {
		*t.head(e.square) = e.next
	} else {
		x.entries[e.previous-1].next = e.next
	}
	if e.next != 0 {
		x.entries[e.next-1].previous = e.previous
	}
}

// A Sieve is a mask of layers with one more bit, which every entry has.
type Sieve uint64

// AnyLayers finds an entry even if it is on no layer.
const AnyLayers Sieve = 1 << 32

func (s Sieve) passes(l uint32) bool { return s&(Sieve(l)|AnyLayers) != 0 }

// Search appends the ids whose bounds meet area, among these groups and layers.
func (x *Table) Search(area geom.Rect, groups Groups, mask Sieve, found []uint32) []uint32 {
	for i := range x.tiers {
		if t := &x.tiers[i]; t.count > 0 && t.group&groups != 0 && mask.passes(t.layers) {
			found = x.searchTier(t, area, mask, found)
		}
	}
	return found
}

func (x *Table) searchTier(t *tier, area geom.Rect, mask Sieve, found []uint32) []uint32 {
	low, high := t.squareOf(area.Min.Sub(t.reach)), t.squareOf(area.Max)
	if int64(high.x-low.x+1)*int64(high.y-low.y+1) >= int64(len(t.heads)) {
		for _, next := range t.heads {
			for ; next != 0; next = x.entries[next-1].next {
				if e := &x.entries[next-1]; Meets(e.bounds, area) && mask.passes(e.layers) {
					found = append(found, next-1)
				}
			}
		}
		return found
	}
	entries := x.entries
	for s := low; s.y <= high.y && low.x <= high.x; s.y++ {
		for s.x = low.x; s.x <= high.x; s.x++ {
			for next := *t.head(s); next != 0; {
				e := &entries[next-1]
				apart := OneIf(e.bounds.Min.X > area.Max.X) | OneIf(area.Min.X > e.bounds.Max.X) |
					OneIf(e.bounds.Min.Y > area.Max.Y) | OneIf(area.Min.Y > e.bounds.Max.Y)
				if e.square == s && mask.passes(e.layers) {
					found = appendUnless(found, next-1, apart)
				}
				next = e.next
			}
		}
	}
	return found
}

// Meets reports whether two rectangles overlap or touch.
func Meets(a, b geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// appendUnless appends v, and takes it back if skip is 1. That is faster than a
// branch that cannot be predicted.
func appendUnless[T any](s []T, v T, skip int) []T { return append(s, v)[:len(s)+1-skip] }

// OneIf returns 1 for true and 0 for false, with no branch.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Extend lengthens a slice to at least n, with zeros.
func Extend[T any](s *[]T, n int) {
	if old := len(*s); n > old {
		*s = slices.Grow(*s, n-old)[:n]
		clear((*s)[old:])
	}
}
