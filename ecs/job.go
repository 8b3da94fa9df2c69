package ecs

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Job stands in for the world inside a parallel query, until the function that was given
// it returns. The changes that it takes wait for the end of the query, as do those of
// events.SendLater and systems.MoveLater.
type Job core.Job

func (j *Job) core() *core.Job { return (*core.Job)(j) }

// Tick is [World.Tick].
func (j *Job) Tick() int64 { return j.core().World().Tick() }

// Delta is [World.Delta].
func (j *Job) Delta() float64 { return (*World)(j.core().World()).Delta() }

// Rand returns a generator for the entity that is being visited. Its numbers follow from
// the world's generator, the tick and the entity. A query that uses it moves the world's
// generator on, so only the simulation may.
func (j *Job) Rand() *Rand { return (*Rand)(j.core().Rand()) }

// Spawn is [World.Spawn], once the query has ended.
func (j *Job) Spawn(values ...Value) { j.core().Spawn(coreValues(values)) }

// Despawn is [World.Despawn], once the query has ended.
func (j *Job) Despawn(e Entity) { j.Later(e, func(w *World, e Entity) { w.Despawn(e) }) }

// Later calls change once the query has ended. It may do anything, and e may be gone by then.
func (j *Job) Later(e Entity, change func(w *World, e Entity)) {
	j.core().Later(core.Change{Apply: callChange, Entity: core.Handle(e), Call: change}, nil)
}

func callChange(w *core.World, c *core.Change, _ unsafe.Pointer) {
	c.Call.(func(*World, Entity))((*World)(w), Entity(c.Entity))
}

// LaterWith is [Job.Later] that hands on a copy of a value of c's type. So change need not
// capture it, which would allocate.
func LaterWith[T any](job *Job, e Entity, c Component[T], value T, change func(w *World, e Entity, value *T)) {
	job.laterWith(e, c.def, unsafe.Pointer(&value), *(*core.Tracker)(unsafe.Pointer(&change)))
}

//go:noinline
func (j *Job) laterWith(e Entity, d *def, value unsafe.Pointer, change core.Tracker) {
	j.core().Later(core.Change{Apply: callWithValue, Def: d, Entity: core.Handle(e), Call: change}, untyped.Borrow(value))
}

func callWithValue(w *core.World, c *core.Change, value unsafe.Pointer) {
	c.Call.(core.Tracker)(w, c.Entity, value)
}

// Read returns any entity's value inside a parallel query. ok is false if e lacks the
// component or is not alive. Slices and maps in it are only for reading.
//
// It panics for a component whose values the query gives, since other cores write those.
func Read[T any](job *Job, c Component[T], e Entity) (value T, ok bool) {
	if p := job.core().Read(c.def, core.Handle(e)); p != nil {
		return *(*T)(p), true
	}
	return value, false
}

// ReadResource returns a resource inside a parallel query. It is only for reading.
func ReadResource[T any](job *Job, r Resource[T]) *T { return r.Get((*World)(job.core().World())) }
