package scene

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// A relative is an entity that is or was a parent or a child. A parent's children
// are a list through their Previous and Next, so a restore has nothing to rebuild.
// These names are part of the save format.
type relative struct {
	Parent         ecs.Entity
	Offset         geom.Vec
	Previous, Next ecs.Entity
	First, Last    ecs.Entity
	Going          bool // it is being despawned, and its children have gone or are going

	// Own is its pose within its parent's, World the two together, and Before what that
	// was before the tick Turned.
	Own, World, Before pose
	Turned             int64
	Upright            bool
}

// A family is what the code for parents notes during one call. It is not state.
type family struct {
	placing systems.Move // the move of a child that is under way
	changes uint64       // counts changes of parent
}

var (
	relatives = ecs.NewComponent[relative]("tickwork.parent")
	families  = ecs.NewViewResource[family]("tickwork.family")
)

// Parents is the plugin for [SetParent] and poses. It calls [systems.Space] and adds no
// system, so a family at rest costs nothing. It does nothing the second time.
func Parents(w *ecs.World) {
	if w.Uses(families) {
		return
	}
	w.Use(relatives, families)
	systems.OnMove(w, followMove)
	systems.Position.OnAttach(w, func(w *ecs.World, e ecs.Entity, l *systems.Location) {
		followMove(w, systems.Move{Entity: e, To: l.Point(), Teleport: true})
	})
	relatives.OnDetach(w, despawnChildren)
}

// SetParent makes child the last of parent's children, and puts it at an offset
// from parent at once, with a [systems.Position] if parent has one. From then on
// the child moves, teleports and is despawned with its parent. Moving the child
// itself changes its offset. The offset is turned and scaled by the parent's [Pose].
//
// It reports false, and changes nothing, if either is gone, the offset is not
// finite, or child is parent or one of its ancestors.
func SetParent(w *ecs.World, child, parent ecs.Entity, offset geom.Vec) bool {
	requireParents(w)
	if !w.Alive(child) || !w.Alive(parent) || !offset.Finite() || descends(w, parent, child) {
		return false
	}
	relatives.Add(w, parent, relative{})
	relatives.Add(w, child, relative{})
	placed := systems.Position.Has(w, child)
	if at, ok := systems.PointOf(w, parent); ok {
		systems.Position.Add(w, child, systems.At(at.Add(offset)))
	}
	// Hooks have run, and may have done anything.
	c, p := relatives.Get(w, child), relatives.Get(w, parent)
	if c == nil || p == nil || c.Going || p.Going || descends(w, parent, child) {
		return false
	}
	c.unlink(w)
	families.Get(w).changes++
	c.Parent, c.Offset, c.Previous = parent, offset, p.Last
	if last := relatives.Get(w, p.Last); last != nil {
		last.Next = child
	} else {
		p.First = child
	}
	p.Last = child
	c.inherit(w, p, true)
	join(w, child, c)
	if placed || c.World != (pose{}) {
		touch(w, child) // even with no move, it has another family or pose
	}
	return true
}

func requireParents(w *ecs.World) {
	if !w.Uses(families) {
		panic("scene: the game has no parents and children; give scene.Parents to engine.New")
	}
}

// addRelative returns nil if e is gone.
func addRelative(w *ecs.World, e ecs.Entity) *relative {
	requireParents(w)
	if !relatives.Has(w, e) {
		relatives.Add(w, e, relative{})
	}
	return relatives.Get(w, e)
}

// descends reports whether e is ancestor or lies below it.
func descends(w *ecs.World, e, ancestor ecs.Entity) bool {
	// Without this short cut, growing a chain would take quadratic time.
	if a := relatives.Get(w, ancestor); a == nil || a.First == ecs.None {
		return e == ancestor
	}
	for e != ecs.None && e != ancestor {
		e = ParentOf(w, e)
	}
	return e == ancestor
}

// ClearParent frees a child where it is, with its own children. It reports whether
// it had a parent.
func ClearParent(w *ecs.World, child ecs.Entity) bool {
	c := childOf(w, child)
	if c == nil {
		return false
	}
	families.Get(w).changes++
	c.unlink(w)
	c.Own = c.World
	touch(w, child)
	return true
}

func (c *relative) unlink(w *ecs.World) {
	p := relatives.Get(w, c.Parent)
	if p == nil {
		return
	}
	if previous := relatives.Get(w, c.Previous); previous != nil {
		previous.Next = c.Next
	} else {
		p.First = c.Next
	}
	if next := relatives.Get(w, c.Next); next != nil {
		next.Previous = c.Previous
	} else {
		p.Last = c.Previous
	}
	c.Parent, c.Offset, c.Previous, c.Next = ecs.None, geom.Vec{}, ecs.None, ecs.None
}

func relativeOf(w *ecs.World, e ecs.Entity) *relative {
	if !w.Uses(relatives) {
		return nil
	}
	return relatives.Get(w, e)
}

// childOf returns nil unless e has a parent.
func childOf(w *ecs.World, e ecs.Entity) *relative {
	if r := relativeOf(w, e); r != nil && r.Parent != ecs.None {
		return r
	}
	return nil
}

// ParentOf returns e's parent, or [ecs.None].
func ParentOf(w *ecs.World, e ecs.Entity) ecs.Entity {
	if c := childOf(w, e); c != nil {
		return c.Parent
	}
	return ecs.None
}

// Children appends parent's children to found, in the order of [SetParent], and
// returns the result.
func Children(w *ecs.World, parent ecs.Entity, found []ecs.Entity) []ecs.Entity {
	if p := relativeOf(w, parent); p != nil {
		for child := p.First; child != ecs.None; child = relatives.Get(w, child).Next {
			found = append(found, child)
		}
	}
	return found
}

// despawnChildren despawns all below root, each after its own children. It does
// not recurse, as a browser's stack is too small for a long chain.
func despawnChildren(w *ecs.World, root ecs.Entity, r *relative) {
	r.Going = true
	family := families.Get(w)
	for e := root; r.Last != ecs.None; {
		leaf := relatives.Get(w, e)
		for leaf.Last != ecs.None {
			e, leaf = leaf.Last, relatives.Get(w, leaf.Last)
		}
		parent, changes := leaf.Parent, family.changes
		if !w.Despawn(e) { // it is already going, and a hook of its own despawned root
			leaf.unlink(w)
		}
		e = parent
		if family.changes != changes || !w.Alive(e) { // a hook changed the tree
			e = root
		}
	}
	r.unlink(w)
}
