package systems

import (
	"math/bits"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

var positioned = ecs.NewQuery1(Position)

// A spatialIndex files entities by the square that they are in, so most moves cost it
// nothing. It is built by the first search.
// While it is built it holds exactly the entities that belong in it, inside hooks too.
type spatialIndex struct {
	// byOwner makes it hold only the entities with an [Owner], each in that owner's group.
	byOwner bool
	built   bool
	scale   float64 // squares in a unit of distance

	world    *ecs.World
	table    spatial.Table // in which a square is 1 by 1
	entities []ecs.Entity  // by slot
	found    []uint32
	seen     []uint64 // a bit for each slot, all zero between two searches
}

// follow keeps the index in step with the positions that come and go in w.
func (x *spatialIndex) follow(w *ecs.World) {
	x.world, x.scale, x.table.Smallest = w, 1.0/defaultIndexSpacing, 1
	Position.OnStore(w, func(_ *ecs.World, e ecs.Entity, _ *Location) { x.file(e) })
	Position.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Location) { x.table.Remove(uint32(e.Slot())) })
	w.OnReplace(x.mend)
}

// mend follows a restore.
func (x *spatialIndex) mend(_ *ecs.World, r ecs.Replacement) {
	if !x.built {
		return
	}
	for slot, e := range r.Changed(Position, Owner) {
		if e != ecs.None {
			x.file(e)
		} else {
			x.table.Remove(uint32(slot))
		}
	}
}

type square struct{ x, y int32 }

func (x *spatialIndex) squareOf(p geom.Vec) square {
	return square{spatial.Lane(float64(p.X * x.scale)), spatial.Lane(float64(p.Y * x.scale))}
}

// middle returns the point that stands for a square in the table.
func (s square) middle() geom.Vec {
	return geom.V(float64(s.x)-spatial.MiddleLane+0.5, float64(s.y)-spatial.MiddleLane+0.5)
}

func (s square) point() geom.Rect { return geom.Rect{Min: s.middle(), Max: s.middle()} }

// file puts e under its present square, or takes it out if it does not belong.
func (x *spatialIndex) file(e ecs.Entity) {
	if !x.built {
		return
	}
	slot, l, group := uint32(e.Slot()), locationOf(x.world, e), spatial.Groups(1)
	if x.byOwner {
		group = 0
		if owner := ecs.DirectIn(x.world, Owner).Get(e); owner != nil {
			group = 1 << ownerNumber(*owner)
		}
	}
	if l == nil || group == 0 {
		x.table.Remove(slot)
		return
	}
	spatial.Extend(&x.entities, e.Slot()+1)
	x.entities[slot] = e
	x.table.File(slot, x.squareOf(l.point).point(), group, 0)
}

func (x *spatialIndex) moved(e ecs.Entity, from, to geom.Vec) {
	if square := x.squareOf(to); square != x.squareOf(from) && x.table.Filed(uint32(e.Slot())) {
		x.table.Shift(uint32(e.Slot()), square.point())
	}
}

// search appends, in order, the entities of some groups whose points pass test. All
// such points must lie in bounds or on its edges.
func (x *spatialIndex) search(bounds geom.Rect, groups spatial.Groups, found []ecs.Entity, test func(geom.Vec) bool) []ecs.Entity {
	positions := ecs.DirectIn(x.world, Position)
	positions.Flush()
	if !x.built {
		x.built = true
		x.table.Reset() // a restore has not mended what was filed at another spacing
		for e := range positioned.Entities(x.world) {
			x.file(e)
		}
	}
	area := geom.Rect{}.Grow(spatial.MiddleLane + 1)
	if bounds.Min.Finite() && bounds.Max.Finite() {
		area = geom.Rect{Min: x.squareOf(bounds.Min).middle(), Max: x.squareOf(bounds.Max).middle()}
	}
	x.found = x.table.Search(area, groups, spatial.AnyLayers, x.found[:0])
	x.found = slices.DeleteFunc(x.found, func(slot uint32) bool { return !test(positions.Get(x.entities[slot]).point) })
	x.sortFound()
	for _, slot := range x.found {
		found = append(found, x.entities[slot])
	}
	return found
}

// sortFound marks and then lists the slots, unless they are few among many.
func (x *spatialIndex) sortFound() {
	words := len(x.entities)/64 + 1
	if len(x.found) < 12 || words > 16*len(x.found) {
		slices.Sort(x.found)
		return
	}
	spatial.Extend(&x.seen, words)
	for _, slot := range x.found {
		x.seen[slot/64] |= 1 << (slot % 64)
	}
	x.found = x.found[:0]
	for i, word := range x.seen {
		for ; word != 0; word &= word - 1 {
			x.found = append(x.found, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	clear(x.seen)
}
