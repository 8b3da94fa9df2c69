package core

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/untyped"
)

// A Job is one part of a parallel query. It gathers the changes that its entities ask for.
type Job struct {
	world *World
	crew  *crew

	entity Handle // that is being visited. For a part that has none, its generation is zero
	rand   uint64
	seeded bool // rand is that entity's
	drawn  bool

	changes []Change
	held    []heldValues
	values  []Value // of the spawn that is being applied
	failure error

	_ [cacheLineGap]byte // two cores write to two jobs
}

// A Change waits for the end of a parallel query. All but Apply is for Apply to read.
type Change struct {
	Apply  func(w *World, c *Change, value unsafe.Pointer)
	Def    *Def // of the value, if it has one
	Entity Handle
	Number int
	Call   any

	list, at int // where the value is held
}

type heldValues struct {
	def    *Def
	values untyped.Slice
}

func (j *Job) begin(e Handle) { j.entity, j.seeded = e, false }

// World returns the world, of which a job may read only what no tick changes.
func (j *Job) World() *World { return j.world }

// Entity returns the one that is being visited, or zero.
func (j *Job) Entity() Handle { return j.entity * (j.entity & 1) }

// Rand returns the state of the generator of the entity that is being visited.
func (j *Job) Rand() *uint64 {
	if !j.seeded {
		j.rand, j.seeded, j.drawn = mix(j.crew.seed^mix(uint64(j.entity))), true, true
	}
	return &j.rand
}

// Read returns e's value, or nil. It panics if other jobs may be writing it.
func (j *Job) Read(d *Def, e Handle) unsafe.Pointer {
	column := j.world.Column(d)
	if c := j.crew.cursor; c != nil && slices.Contains(c.with[:c.given], column) {
		panic(fmt.Sprintf("ecs: component %q was looked up in a parallel query that gives it, and so may be writing it; require it with With, and write the results to another component", d.Name()))
	}
	return column.Peek(e)
}

// Later adds a change. It keeps a deep copy of the value, if the change has a Def.
func (j *Job) Later(c Change, value unsafe.Pointer) {
	if c.Def != nil {
		c.list = j.listFor(c.Def)
		values := &j.held[c.list].values
		c.at = values.Len()
		if own := values.Append(untyped.Borrow(value), 1); c.Def.spec.Type != nil {
			c.Def.spec.Type.Detach(own)
		}
	}
	j.changes = append(j.changes, c)
}

func (j *Job) listFor(d *Def) int {
	for i := range j.held {
		if j.held[i].def == d {
			return i
		}
	}
	j.world.lookup(d) // it panics now if d is not declared
	j.held = append(j.held, heldValues{d, d.spec.Memory.Slice(0)})
	return len(j.held) - 1
}

// Spawn adds the spawn of an entity: a change with no Apply for each value, and one to end them.
func (j *Job) Spawn(values []Value) {
	for i := range values {
		j.Later(Change{Def: (*Def)(untyped.Hide(unsafe.Pointer(values[i].def)))}, values[i].value) // or the values would escape with it
	}
	j.Later(Change{}, nil)
}

func (j *Job) apply() {
	for i := range j.changes {
		c := &j.changes[i]
		var value unsafe.Pointer
		if c.Def != nil {
			value = j.held[c.list].values.At(c.at)
		}
		switch {
		case c.Apply != nil:
			c.Apply(j.world, c, value)
		case c.Def != nil:
			j.values = append(j.values, Value{c.Def, value})
		default:
			j.world.Spawn(j.values)
			j.values = j.values[:0]
		}
	}
}

func (j *Job) reset() {
	clear(j.changes)
	j.changes, j.values, j.failure, j.drawn = j.changes[:0], j.values[:0], nil, false
	for i := range j.held {
		j.held[i].values.Clear()
	}
}

// catch is deferred. A panic cannot take its stack to another goroutine, so it notes the place.
func (j *Job) catch() {
	cause := recover()
	if cause == nil {
		return
	}
	err, ok := cause.(error)
	if !ok {
		err = fmt.Errorf("%v", cause)
	}
	subject := fmt.Sprint("entity ", j.entity)
	if j.Entity() == 0 {
		subject = fmt.Sprint("part ", j.entity.Index())
	}
	j.failure = fmt.Errorf("%w (in a parallel query, for %s, at %s)", err, subject, here().panicked())
}
