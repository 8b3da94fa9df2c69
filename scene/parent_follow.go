package scene

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// OffsetOf returns where a child is from its parent. ok is false if it has none.
func OffsetOf(w *ecs.World, child ecs.Entity) (offset geom.Vec, ok bool) {
	if c := childOf(w, child); c != nil {
		return c.Offset, true
	}
	return offset, false
}

// SetOffset moves a child to an offset from its parent, as [systems.MoveTo] would.
// It does nothing to an entity with no parent, or for an offset that is not finite.
// With [OffsetOf] it makes a property for package tween.
func SetOffset(w *ecs.World, child ecs.Entity, offset geom.Vec) {
	c := childOf(w, child)
	if c == nil || !offset.Finite() {
		return
	}
	c.Offset = offset
	if at, ok := systems.PointOf(w, c.Parent); ok {
		systems.MoveTo(w, child, at.Add(c.reach(w)))
	}
}

// followMove keeps a family together after any move but its own.
func followMove(w *ecs.World, m systems.Move) {
	r := relatives.Get(w, m.Entity)
	if r == nil {
		return
	}
	m.From = geom.Vec{}
	if m == families.Get(w).placing {
		return
	}
	at, _ := systems.PointOf(w, m.Entity) // another watcher may have moved it on from m.To
	if origin, ok := systems.PointOf(w, r.Parent); ok && at != origin.Add(r.reach(w)) {
		if offset := r.frame(relatives.Get(w, r.Parent)).undo(at.Sub(origin)); offset.Finite() {
			r.Offset = offset
		}
	}
	placeBelow(w, m.Entity, m.Teleport)
}

// join puts a new child in place. It comes from beside where its parent was before
// this tick, so that the view never shows the two apart.
func join(w *ecs.World, child ecs.Entity, c *relative) {
	positions := ecs.DirectIn(w, systems.Position)
	own, parent := positions.Get(child), positions.Get(c.Parent)
	if own == nil || parent == nil {
		return
	}
	from, to := parent.Interpolated(w, 0).Add(c.reach(w)), parent.Point().Add(c.reach(w))
	if own.Interpolated(w, 0) != from {
		place(w, child, from, true)
		placeBelow(w, child, true)
	}
	if own.Point() != to {
		place(w, child, to, false)
		placeBelow(w, child, false)
	}
}

// touch has the watchers of moves hear of e and of all below it, where they are.
func touch(w *ecs.World, e ecs.Entity) {
	if at, ok := systems.PointOf(w, e); ok {
		systems.MoveTo(w, e, at)
	} else {
		placeBelow(w, e, false)
	}
}

// placeBelow puts each entity below root at its offset, parents first. It does not
// recurse, as a browser's stack is too small for a long chain.
func placeBelow(w *ecs.World, root ecs.Entity, teleport bool) {
	all, positions, family := relatives.In(w), ecs.DirectIn(w, systems.Position), families.Get(w)
	for e := all.Get(root).First; e != ecs.None; {
		r, changes := all.Get(e), family.changes
		origin, own := positions.Get(r.Parent), positions.Get(e)
		follows := origin != nil && own != nil
		parent, before := all.Get(r.Parent), r.World
		r.inherit(w, parent, teleport)
		turned := r.World != before
		placed := follows && place(w, e, origin.Point().Add(r.frame(parent).apply(r.Offset)), teleport)
		if turned && !placed && own != nil {
			place(w, e, own.Point(), false) // the watchers of moves must hear of the pose
		}
		switch {
		case family.changes != changes:
			panic("scene: a parent was changed from inside systems.OnMove; send an event, and change it in the listener")
		case (follows || turned) && r.First != ecs.None:
			e = r.First
		default:
			for r.Next == ecs.None && r.Parent != root {
				r = all.Get(r.Parent)
			}
			e = r.Next
		}
	}
}

// place moves e alone: followMove knows the move, and leaves its children. It
// reports false, and does nothing, if to is not finite.
func place(w *ecs.World, e ecs.Entity, to geom.Vec, teleport bool) bool {
	if !to.Finite() {
		return false
	}
	family := families.Get(w)
	outer := family.placing
	defer func() { family.placing = outer }()
	family.placing = systems.Move{Entity: e, To: to, Teleport: teleport}
	if teleport {
		systems.Teleport(w, e, to)
	} else {
		systems.MoveTo(w, e, to)
	}
	return true
}
