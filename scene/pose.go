package scene

import (
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// A Pose is how an entity is scaled and then turned. Its children's offsets and poses
// lie within it, and so does its collider unless that is solid.
type Pose struct {
	// Angle is in radians, clockwise on the screen.
	Angle float64
	// Scale is 1 by 1 at first. A negative X makes it face the other way.
	Scale geom.Vec
}

// Apply returns v, scaled and then turned.
func (p Pose) Apply(v geom.Vec) geom.Vec {
	v = geom.V(float64(v.X*p.Scale.X), float64(v.Y*p.Scale.Y))
	if p.Angle == 0 {
		return v
	}
	return v.Rotate(p.Angle)
}

// A pose is a Pose whose zero value changes nothing. These names are part of the save format.
type pose struct {
	Angle  float64
	Scale  geom.Vec
	Scaled bool // or else Scale is zero, and stands for 1 by 1
}

func packed(p Pose) pose {
	if p.Scale == geom.V(1, 1) {
		return pose{Angle: p.Angle}
	}
	return pose{p.Angle, p.Scale, true}
}

func (p pose) unpacked() Pose {
	if p.Scaled {
		return Pose{p.Angle, p.Scale}
	}
	return Pose{p.Angle, geom.V(1, 1)}
}

func (p pose) apply(v geom.Vec) geom.Vec {
	if p == (pose{}) {
		return v
	}
	return p.unpacked().Apply(v)
}

// undo returns the v that apply turns into a point. With a scale of zero it is not finite.
func (p pose) undo(v geom.Vec) geom.Vec {
	if p == (pose{}) {
		return v
	}
	v, scale := v.Rotate(-p.Angle), p.unpacked().Scale
	return geom.V(v.X/scale.X, v.Y/scale.Y)
}

// SetAngle turns e, within its parent's pose if it has a parent. It does nothing for an
// angle that is not finite. With [AngleOf] it makes a property for package tween.
func SetAngle(w *ecs.World, e ecs.Entity, angle float64) {
	if math.Abs(angle) <= math.MaxFloat64 {
		changePose(w, e, func(own *Pose) { own.Angle = angle })
	}
}

// SetScale is [SetAngle] for e's size.
func SetScale(w *ecs.World, e ecs.Entity, scale geom.Vec) {
	if scale.Finite() {
		changePose(w, e, func(own *Pose) { own.Scale = scale })
	}
}

// AngleOf returns what [SetAngle] last set. ok is false if e is gone.
func AngleOf(w *ecs.World, e ecs.Entity) (angle float64, ok bool) {
	return ownPose(w, e).Angle, w.Alive(e)
}

// ScaleOf returns what [SetScale] last set. ok is false if e is gone.
func ScaleOf(w *ecs.World, e ecs.Entity) (scale geom.Vec, ok bool) {
	return ownPose(w, e).Scale, w.Alive(e)
}

func ownPose(w *ecs.World, e ecs.Entity) Pose {
	if r := relativeOf(w, e); r != nil {
		return r.Own.unpacked()
	}
	return pose{}.unpacked()
}

// KeepUpright says whether e, and its offset, ignore its parent's pose, as a health bar should.
func KeepUpright(w *ecs.World, e ecs.Entity, upright bool) {
	if r := addRelative(w, e); r != nil {
		r.Upright = upright
		before := r.World
		r.inherit(w, relatives.Get(w, r.Parent), true)
		if systems.Position.Has(w, e) && systems.Position.Has(w, r.Parent) {
			SetOffset(w, e, r.Offset)
		} else if r.World != before {
			touch(w, e)
		}
	}
}

func changePose(w *ecs.World, e ecs.Entity, change func(own *Pose)) {
	r := addRelative(w, e)
	if r == nil {
		return
	}
	own := r.Own.unpacked()
	if change(&own); packed(own) != r.Own {
		r.Own = packed(own)
		r.inherit(w, relatives.Get(w, r.Parent), false)
		touch(w, e)
	}
}

// PoseOf returns e's pose in the world: its own, within those of its ancestors. posed is
// false if that changes nothing.
func PoseOf(w *ecs.World, e ecs.Entity) (p Pose, posed bool) {
	if r := relativeOf(w, e); r != nil {
		return r.World.unpacked(), r.World != pose{}
	}
	return pose{}.unpacked(), false
}

// DrawnPose returns [PoseOf] between the last two ticks, as a position is drawn. It turns
// the shorter way round, and a change of the way that it faces shows at once.
func DrawnPose(w *ecs.World, e ecs.Entity, fraction float64) Pose {
	now, _ := PoseOf(w, e)
	r := relativeOf(w, e)
	if r == nil || r.Turned != w.Tick() {
		return now
	}
	before := r.Before.unpacked()
	if before.Scale.X*now.Scale.X < 0 || before.Scale.Y*now.Scale.Y < 0 {
		return now
	}
	turn := math.Remainder(now.Angle-before.Angle, 2*math.Pi)
	return Pose{now.Angle - float64(turn*(1-fraction)), before.Scale.Lerp(now.Scale, fraction)}
}

// frame returns the pose within which r lies. parent may be nil.
func (r *relative) frame(parent *relative) pose {
	if parent == nil || r.Upright {
		return pose{}
	}
	return parent.World
}

// reach returns where a child is from its parent, in the world.
func (r *relative) reach(w *ecs.World) geom.Vec {
	return r.frame(relatives.Get(w, r.Parent)).apply(r.Offset)
}

// inherit brings r's pose in the world up to date. If it snaps, it is drawn so at once.
func (r *relative) inherit(w *ecs.World, parent *relative, snaps bool) {
	world := r.Own
	if frame := r.frame(parent); frame != (pose{}) {
		outer, own := frame.unpacked(), r.Own.unpacked()
		if outer.Scale.X*outer.Scale.Y < 0 {
			own.Angle = -own.Angle // in a mirror
		}
		world = packed(Pose{outer.Angle + own.Angle, geom.V(outer.Scale.X*own.Scale.X, outer.Scale.Y*own.Scale.Y)})
	}
	switch {
	case world == r.World:
	case snaps:
		r.World, r.Before = world, world
	case r.Turned != w.Tick():
		r.World, r.Before, r.Turned = world, r.World, w.Tick()
	default:
		r.World = world
	}
}

// Posed is the component behind [PoseOf], for a cache to give to ecs.Replacement.Changed.
// A world has it only if it uses parents.
var Posed ecs.AnyComponent = relatives
