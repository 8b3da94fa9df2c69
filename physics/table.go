package physics

import (
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// A table finds rectangles by place, on a plane without bounds. Each is filed
// once, under the square that holds its top left corner, in a tier whose squares
// are at least its size. So a few huge ones do not slow the search among small
// ones, and nothing needs tuning to a game's units.
//
// The order of a search depends on the table's history. Sort what it finds, or
// use it in a way that no order changes.
type table struct {
	entries []entry // by id
	tiers   []tier
}

type entry struct {
	bounds geom.Rect
	square square
	// previous and next are ids plus one, or 0.
	previous, next uint32
	layers         Layers
	tier           uint16 // its index plus one, or 0 if it is not filed
}

type square struct{ x, y int32 }

// A group is a set of roles. Each has tiers of its own, so that the search for
// what stops a body does not wade through a swarm.
type group uint8

const (
	solidGroup group = 1 << iota
	actorGroup
	triggerGroup

	everyGroup = solidGroup | actorGroup | triggerGroup
)

type tier struct {
	group group
	scale float64 // squares in a unit of distance
	// reach and layers cover every entry since the tier was last empty.
	reach  geom.Vec
	layers Layers
	count  int
	heads  []uint32 // a power of two of them; each is an id plus one, or 0
}

const (
	smallestSquare = 2
	tierRatio      = 4
)

func (t *tier) squareOf(p geom.Vec) square {
	return square{lane(float64(p.X * t.scale)), lane(float64(p.Y * t.scale))}
}

// lane never decreases as v grows, and is the same for all that is out of range.
func lane(v float64) int32 {
	const limit = 1 << 29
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

// reset empties the table and keeps its memory.
func (x *table) reset() {
	clear(x.entries)
	for i := range x.tiers {
		t := &x.tiers[i]
		t.count = 0
		clear(t.heads)
	}
}

// file puts id in the table, in place of what it was.
func (x *table) file(id uint32, bounds geom.Rect, g group, layers Layers) {
	extend(&x.entries, int(id)+1)
	x.remove(id)
	scale, size := 1.0/smallestSquare, bounds.Size()
	for max(size.X, size.Y)*scale > 1+Slop {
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
	if size.X+Slop > t.reach.X || size.Y+Slop > t.reach.Y {
		t.reach = geom.V(max(t.reach.X, size.X+Slop), max(t.reach.Y, size.Y+Slop))
	}
	if 2*t.count > len(t.heads) {
		x.rehash(t)
	}
	x.entries[id] = entry{bounds: bounds, square: t.squareOf(bounds.Min), layers: layers, tier: uint16(i + 1)}
	x.link(t, id)
}

// shift gives a filed entry new bounds of the same size.
func (x *table) shift(id uint32, bounds geom.Rect) {
	e := &x.entries[id]
	t := &x.tiers[e.tier-1]
	e.bounds = bounds
	if s := t.squareOf(bounds.Min); s != e.square {
		x.unlink(t, e)
		e.square = s
		x.link(t, id)
	}
}

func (x *table) filed(id uint32) bool { return int(id) < len(x.entries) && x.entries[id].tier != 0 }

func (x *table) remove(id uint32) {
	if x.filed(id) {
		e := &x.entries[id]
		t := &x.tiers[e.tier-1]
		x.unlink(t, e)
		t.count--
		e.tier = 0
	}
}

func (x *table) rehash(t *tier) {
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

func (x *table) link(t *tier, id uint32) {
	e := &x.entries[id]
	head := t.head(e.square)
	e.previous, e.next = 0, *head
	if *head != 0 {
		x.entries[*head-1].previous = id + 1
	}
	*head = id + 1
}

func (x *table) unlink(t *tier, e *entry) {
	if e.previous == 0 {
		*t.head(e.square) = e.next
	} else {
		x.entries[e.previous-1].next = e.next
	}
	if e.next != 0 {
		x.entries[e.next-1].previous = e.previous
	}
}

// A sieve is a mask of layers with one more bit, which every entry has.
type sieve uint64

// anyLayers finds an entry even if it is on no layer.
const anyLayers sieve = 1 << 32

func (s sieve) passes(l Layers) bool { return s&(sieve(l)|anyLayers) != 0 }

// search appends the ids whose bounds meet area, among these groups and layers.
func (x *table) search(area geom.Rect, groups group, mask sieve, found []uint32) []uint32 {
	for i := range x.tiers {
		if t := &x.tiers[i]; t.count > 0 && t.group&groups != 0 && mask.passes(t.layers) {
			found = x.searchTier(t, area, mask, found)
		}
	}
	return found
}

func (x *table) searchTier(t *tier, area geom.Rect, mask sieve, found []uint32) []uint32 {
	low, high := t.squareOf(area.Min.Sub(t.reach)), t.squareOf(area.Max)
	if int64(high.x-low.x+1)*int64(high.y-low.y+1) >= int64(len(t.heads)) {
		for _, next := range t.heads {
			for ; next != 0; next = x.entries[next-1].next {
				if e := &x.entries[next-1]; meets(e.bounds, area) && mask.passes(e.layers) {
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
				apart := oneIf(e.bounds.Min.X > area.Max.X) | oneIf(area.Min.X > e.bounds.Max.X) |
					oneIf(e.bounds.Min.Y > area.Max.Y) | oneIf(area.Min.Y > e.bounds.Max.Y)
				if e.square == s && mask.passes(e.layers) {
					found = appendUnless(found, next-1, apart)
				}
				next = e.next
			}
		}
	}
	return found
}

// appendUnless appends v, and takes it back if skip is 1. That is faster than a
// branch that cannot be predicted.
func appendUnless[T any](s []T, v T, skip int) []T { return append(s, v)[:len(s)+1-skip] }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// extend lengthens a slice to at least n, with zeros.
func extend[T any](s *[]T, n int) {
	if old := len(*s); n > old {
		*s = slices.Grow(*s, n-old)[:n]
		clear((*s)[old:])
	}
}
