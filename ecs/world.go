package ecs

import "github.com/tickwork/tickwork/internal/core"

// A World holds a game's whole state and the code that is wired to it. Get one
// from engine.New. Only one goroutine may use a world at a time; separate
// worlds share nothing.
type World core.World

func (w *World) core() *core.World { return (*core.World)(w) }

// An Entity is a handle to a thing in a world. It is plain data: store it in
// components, use it as a map key, and compare it with ==. Once its entity is
// despawned it never names another, unless a restore goes back to before its spawn.
type Entity uint64

// None is the zero Entity, which is never alive.
const None Entity = 0

// String gives the entity's slot and how many entities have used it, as "3v1".
func (e Entity) String() string { return core.Handle(e).String() }

// A Definition is a component, resource, event type, script or action: an
// immutable value with a stable name, usually in a package variable. Its state
// lives in each world that uses it. Names that start with "tickwork." are the
// engine's.
type Definition interface {
	core.Definer
	Name() string
}

// def is embedded under an unexported name by each kind of definition.
type def = core.Def

// Use declares definitions, so that the world can store them and a fresh
// process can load them. Using an undeclared one panics, as does declaring two
// of one kind with one name, or a saved one in a tick. Declaring the same one again
// does nothing.
func (w *World) Use(definitions ...Definition) {
	for _, d := range definitions {
		w.core().Use(core.DefOf(d))
	}
}

// Uses reports whether d is declared. A plugin that others depend on checks
// for a definition of its own, so that it is wired only once.
func (w *World) Uses(d Definition) bool { return w.core().Uses(core.DefOf(d)) }

// Spawn makes an entity with the given components, then runs their attach
// hooks in order of component name. It allocates only while the world grows.
func (w *World) Spawn(values ...Value) Entity {
	return Entity(w.core().Spawn(coreValues(values)))
}

// Despawn ends e's scripts and tasks, runs its detach hooks and invalidates the
// handle, all before it returns. It reports false if e is gone or already going.
func (w *World) Despawn(e Entity) bool { return w.core().Despawn(core.Handle(e)) }

// Alive reports whether e has been spawned and not despawned.
func (w *World) Alive(e Entity) bool { return w.core().Alive(core.Handle(e)) }

// Len returns the number of entities.
func (w *World) Len() int { return w.core().Population() }

// Tick returns the number of the running tick or, between ticks, of the last
// one. It is 0 in a new world, and the first tick is 1.
func (w *World) Tick() int64 { return w.core().Tick() }

// Rate returns the number of ticks in a second.
func (w *World) Rate() int { return w.core().Rate() }

// Seconds returns the game's time, derived from the tick count.
func (w *World) Seconds() float64 { return float64(w.Tick()) / float64(w.Rate()) }

// Delta returns the seconds in one tick.
func (w *World) Delta() float64 { return 1 / float64(w.Rate()) }

// Rand returns the world's seeded generator, which is saved with it. Only the
// simulation may draw from it: a view that does so changes the game.
func (w *World) Rand() *Rand { return (*Rand)(w.core().Rand()) }
