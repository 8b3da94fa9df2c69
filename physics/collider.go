package physics

import (
	"strconv"

	"github.com/tickwork/tickwork/ecs"
)

// Collider gives a shape to an entity that has a systems.Position. A collider that
// stays where it is costs nothing per tick.
var Collider = ecs.NewComponent[Hitbox]("tickwork.collider")

// Layers is a set of up to 32 kinds of collider.
type Layers uint32

// The layers that colliders start on. A game counts its own from Custom:
//
//	const (
//		Players = physics.Custom << iota
//		Enemies
//	)
const (
	// Solids holds the level's walls too.
	Solids Layers = 1 << iota
	Actors
	Triggers
	Custom

	All = ^Layers(0)
)

// A Role is what a collider does to others.
type Role uint8

// The roles, named after the functions that give them.
const (
	ActorRole Role = iota
	SolidRole
	OneWayRole
	TriggerRole
)

// String returns "actor", "solid", "one-way" or "trigger".
func (r Role) String() string { return nameOf(r, "actor", "solid", "one-way", "trigger") }

func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

// A Hitbox is the value of [Collider]: a shape, a role, the layers that it is on,
// and the mask of layers that it reacts to.
type Hitbox struct {
	// These names are part of the save format.
	shape        Shape
	layers, mask Layers
	role         Role
}

// Actor returns a hitbox that stops nothing, such as a player's or a bullet's.
// Queries and triggers find it. It is on [Actors], against [All].
func Actor(s Shape) Hitbox { return Hitbox{s, Actors, All, ActorRole} }

// Solid returns a hitbox that stops bodies. When systems.MoveTo or a [Mover]
// moves it, it carries its riders and pushes what it meets. It is on [Solids],
// against [All].
func Solid(s Shape) Hitbox { return Hitbox{s, Solids, All, SolidRole} }

// OneWay is [Solid] for a platform that stops only what comes from above.
func OneWay(s Shape) Hitbox { return Hitbox{s, Solids, All, OneWayRole} }

// Trigger returns a hitbox that stops nothing, and is sent [Entered] and [Exited]
// for the colliders in its mask. It is on [Triggers], against all but [Solids]
// and [Triggers].
func Trigger(s Shape) Hitbox { return Hitbox{s, Triggers, All &^ (Solids | Triggers), TriggerRole} }

// On returns h on these layers and no others.
func (h Hitbox) On(layers Layers) Hitbox {
	h.layers = layers
	return h
}

// Against returns h with this mask. The mask chooses the solids that stop its
// [Mover], the bodies that it makes room for, and what a trigger notices.
func (h Hitbox) Against(mask Layers) Hitbox {
	h.mask = mask
	return h
}

// Reshaped returns h with another shape, as for a crouch.
func (h Hitbox) Reshaped(s Shape) Hitbox {
	h.shape = s
	return h
}

// Shape returns the shape, relative to the entity's position. [ShapeOf] gives it
// in the world.
func (h Hitbox) Shape() Shape { return h.shape }

// Layers returns the layers that h is on.
func (h Hitbox) Layers() Layers { return h.layers }

// Mask returns the layers that h reacts to.
func (h Hitbox) Mask() Layers { return h.mask }

// Role returns what h does to others.
func (h Hitbox) Role() Role { return h.role }

// ShapeOf returns e's collider where it lies in the world. ok is false unless e
// has a [Collider] and a position.
func ShapeOf(w *ecs.World, e ecs.Entity) (s Shape, ok bool) {
	if m := spaceOf(w).member(e); m != nil {
		return m.placed(), true
	}
	return s, false
}
