package tween

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// Value lists the types that can be tweened.
type Value interface{ float64 | geom.Vec }

// A Property is a value of entities that tweens can drive. An entity has at most
// one tween of each. Keep a Property in a package variable, and add its
// [Property.Plugin] to the game.
type Property[V Value] struct{ *property }

// A property treats a number as the X of a vector.
type property struct {
	name      string
	tweens    ecs.Component[tween]
	needs     []ecs.Definition
	get       func(w *ecs.World, e ecs.Entity) (geom.Vec, bool)
	set, jump func(w *ecs.World, e ecs.Entity, v geom.Vec)
}

// Position tweens [systems.Position] by [systems.MoveTo], so the view glides,
// children follow and a solid carries its riders. It comes with [Plugin].
var Position = newPosition()

func newPosition() Property[geom.Vec] {
	p := New("tickwork.position", systems.PointOf, systems.MoveTo)
	p.jump = systems.Teleport
	return p
}

// Field defines the property that is one field of a component. Saves know it by name.
func Field[C any, V Value](name string, c ecs.Component[C], field func(value *C) *V) Property[V] {
	get := func(w *ecs.World, e ecs.Entity) (v V, ok bool) {
		if value := c.Get(w, e); value != nil {
			return *field(value), true
		}
		return v, false
	}
	p := New(name, get, func(w *ecs.World, e ecs.Entity, v V) { *field(c.Get(w, e)) = v })
	p.needs = []ecs.Definition{c}
	return p
}

// New defines a property by two functions, for a value that has a setter. get
// reports false if the entity lacks the value, and set is then not called.
func New[V Value](name string, get func(w *ecs.World, e ecs.Entity) (V, bool), set func(w *ecs.World, e ecs.Entity, v V)) Property[V] {
	p := &property{name: name, tweens: ecs.NewLooseComponent[tween]("tickwork.tween." + name)}
	p.get = func(w *ecs.World, e ecs.Entity) (geom.Vec, bool) {
		v, ok := get(w, e)
		return toVec(v), ok
	}
	p.set = func(w *ecs.World, e ecs.Entity, v geom.Vec) { set(w, e, fromVec[V](v)) }
	return Property[V]{p}
}

func toVec[V Value](v V) geom.Vec {
	if number, ok := any(v).(float64); ok {
		return geom.Vec{X: number}
	}
	return any(v).(geom.Vec)
}

func fromVec[V Value](v geom.Vec) V {
	if number, ok := any(v.X).(V); ok {
		return number
	}
	return any(v).(V)
}

// Name returns the name that it was defined with.
func (p Property[V]) Name() string { return p.name }

// Plugin lets a game tween the property. It calls the package's [Plugin], and does
// nothing the second time.
func (p Property[V]) Plugin(w *ecs.World) {
	Plugin(w)
	p.wire(w)
}

// To tweens e's value to another over d, rounded up to a whole tick and at least
// one. It first moves on the next tick, from the value that it finds then, and
// ends exactly on its last value. It replaces any tween of this property on e.
//
// If e lacks the value or to is not finite, nothing starts and the handle is zero.
func (p Property[V]) To(w *ecs.World, e ecs.Entity, to V, d time.Duration, options ...Option) Handle {
	return p.start(w, e, tween{To: toVec(to), Timing: timingOf(w, d, options)})
}

// By is [Property.To] for a change from the value that the tween finds.
func (p Property[V]) By(w *ecs.World, e ecs.Entity, change V, d time.Duration, options ...Option) Handle {
	return p.start(w, e, tween{To: toVec(change), Relative: true, Timing: timingOf(w, d, options)})
}

// Of returns e's tween of this property, or the zero Handle if it has none.
func (p Property[V]) Of(w *ecs.World, e ecs.Entity) Handle {
	p.requireWired(w)
	if t := p.tweens.Get(w, e); t != nil {
		return Handle{e, p.name, t.Serial}
	}
	return Handle{}
}

func (p *property) requireWired(w *ecs.World) {
	if w.Uses(p.tweens) {
		return
	}
	if p == Position.property {
		panic("tween: the game cannot tween Position; give tween.Plugin to engine.New")
	}
	panic(fmt.Sprintf("tween: the game cannot tween %q; give that property's Plugin to engine.New", p.name))
}
