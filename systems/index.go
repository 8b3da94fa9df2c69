package systems

import (
	"math/bits"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

var positioned = ecs.NewQuery1(Position)

// A spatialIndex is a hash table of squares, so the plane has no bounds. It is
// built by the first search, and again by the first after a restore. While it is
// built it holds exactly the entities that have a position, inside hooks too.
type spatialIndex struct {
	positions ecs.Direct[Location]
	scale     float64 // squares in a unit of distance
	built     bool
	count     int      // of the entities in it
	heads     []uint32 // a power of two of them; each is a node, or 0
	nodes     []indexNode
	scratch   []ecs.Entity
}

// An indexNode has the number of its entity's slot, plus one.
type indexNode struct {
	entity         ecs.Entity // zero while unlinked
	square         square
	previous, next uint32
}

type square struct{ x, y int32 }

// follow keeps the index in step with the positions that come and go in w.
func (x *spatialIndex) follow(w *ecs.World) {
	x.positions, x.scale = ecs.DirectIn(w, Position), 1.0/defaultIndexSpacing
	Position.OnStore(w, func(_ *ecs.World, e ecs.Entity, l *Location) {
		if x.built {
			x.insert(e, l)
		}
	})
	Position.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Location) {
		if x.built {
			x.unlink(uint32(e.Slot()) + 1)
		}
	})
	w.OnRestore(func(*ecs.World) { x.built = false })
}

func (x *spatialIndex) squareOf(p geom.Vec) square {
	return square{lane(p.X * x.scale), lane(p.Y * x.scale)}
}

// lane never decreases as v grows, and is the same for all that is out of range.
func lane(v float64) int32 {
	const limit = 1 << 29
	if v > -limit && v < limit {
		return int32(float64(v) + limit)
	}
	if v > 0 {
		return 2 * limit
	}
	return 0
}

func (x *spatialIndex) head(s square) *uint32 {
	return &x.heads[(uint32(s.x)+(uint32(s.y)*0x9e3779b1)>>7)&uint32(len(x.heads)-1)]
}

func (x *spatialIndex) rebuild(w *ecs.World) {
	size := max(64, 2<<bits.Len(uint(positioned.Count(w))))
	x.heads = slices.Grow(x.heads[:0], size)[:size]
	clear(x.heads)
	clear(x.nodes)
	x.built, x.count = true, 0
	for e := range positioned.Entities(w) {
		x.insert(e, x.positions.Get(e))
	}
}

// insert files e under its present square, in place of whatever its slot held.
func (x *spatialIndex) insert(e ecs.Entity, l *Location) {
	i := uint32(e.Slot()) + 1
	for int(i) >= len(x.nodes) {
		x.nodes = append(x.nodes, indexNode{})
	}
	x.unlink(i)
	s := x.squareOf(l.point)
	head := x.head(s)
	x.nodes[i] = indexNode{entity: e, square: s, next: *head}
	x.nodes[*head].previous, *head = i, i
	x.count++
}

func (x *spatialIndex) unlink(i uint32) {
	n := &x.nodes[i]
	if n.entity == 0 {
		return
	}
	if n.previous == 0 {
		*x.head(n.square) = n.next
	} else {
		x.nodes[n.previous].next = n.next
	}
	x.nodes[n.next].previous, n.entity = n.previous, 0
	x.count--
}

// search appends, in order, the entities whose points pass test. All such points
// must lie in bounds or on its edges.
func (x *spatialIndex) search(w *ecs.World, bounds geom.Rect, found []ecs.Entity, test func(geom.Vec) bool) []ecs.Entity {
	x.positions.Flush()
	if !x.built || x.count > 2*len(x.heads) {
		x.rebuild(w)
	}
	low, high := x.squareOf(bounds.Min), x.squareOf(bounds.Max)
	if !bounds.Min.Finite() || !bounds.Max.Finite() ||
		int64(high.x-low.x+1)*int64(high.y-low.y+1) > int64(len(x.heads)) {
		for e := range positioned.Entities(w) {
			if test(x.positions.Get(e).point) {
				found = append(found, e)
			}
		}
		return found
	}
	first := len(found)
	for s := low; s.y <= high.y && low.x <= high.x; s.y++ {
		for s.x = low.x; s.x <= high.x; s.x++ {
			for i := *x.head(s); i != 0; i = x.nodes[i].next {
				if n := &x.nodes[i]; n.square == s && test(x.positions.Get(n.entity).point) {
					found = append(found, n.entity)
				}
			}
		}
	}
	slices.Sort(found[first:])
	return found
}
