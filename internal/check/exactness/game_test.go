package exactness

import (
	"fmt"
	"hash/crc32"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// A part is one package's share of the random game.
type part struct {
	plugin func(w *ecs.World)
	calls  []call
}

// A call uses the API once, with arguments from d.
type call struct {
	name string
	do   func(w *ecs.World, d *dice)
}

// The map is side by side cells.
const side = 12

// memory is what the game has learnt: handles for later calls, and a digest of
// all that it has been told.
type memory struct {
	Entities []ecs.Entity
	Tasks    []systems.Task
	Runs     []script.Handle
	Digest   uint32
}

// A rig is the wiring of one game, which no restore touches.
type rig struct {
	calls     []call
	heard     []event
	disablers []func(w *ecs.World) // of the observed events
	last      string               // the call that was made last
	nesting   int
	inTick    bool
	meddles   bool // false while the game is set up
	calm      bool // no deliberate panics, as a match does not go on after one
}

// An event is an effect, as text.
type event struct {
	tick   int64
	text   string
	repeat bool
}

var (
	memories = ecs.NewResource[memory]("memory")
	rigs     = ecs.NewViewResource[rig]("rig")
	// called makes the call that its payload chooses.
	called = events.New[ecs.Rand]("called")
)

func newGame(seed uint64, parts []part) *engine.Game {
	return engine.New(engine.Config{Seed: seed}, func(w *ecs.World) {
		w.Use(memories, rigs)
		observe(w, called)
		called.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Rand]) { makeCall(w, e.Data) })
		r := rigs.Get(w)
		for _, p := range parts {
			p.plugin(w)
			r.calls = append(r.calls, p.calls...)
		}
		r.meddles = true
	})
}

// observe adds an event type to those that the games must agree in.
func observe[T any](w *ecs.World, t events.Type[T]) {
	w.Use(t)
	rigs.Get(w).disablers = append(rigs.Get(w).disablers, t.Disable)
	t.Observe(w, func(e events.Effect[T]) {
		r := rigs.Get(w)
		r.heard = append(r.heard, event{e.Tick, fmt.Sprintf("%s for %v: %v, stopped %t", t.Name(), e.Target, e.Data, e.Stopped), e.Repeat})
	})
}

func makeCall(w *ecs.World, seed ecs.Rand) {
	r := rigs.Get(w)
	r.nesting++
	defer func() { r.nesting-- }()
	d := &dice{seed, w}
	c := r.calls[d.IntN(len(r.calls))]
	r.last = c.name
	c.do(w, d)
}

// deliberate is the only panic that the game may have.
const deliberate = "a deliberate panic"

func crash(w *ecs.World) {
	if !rigs.Get(w).calm {
		panic(deliberate)
	}
}

// survives runs f, and reports false if it ends in the deliberate panic.
func survives(f func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != deliberate {
			panic(cause)
		}
	}()
	f()
	return true
}

// meddle is the body of every hook, listener and step: it may make a call, or panic.
func meddle(w *ecs.World) {
	if r := rigs.Get(w); !r.meddles || r.nesting > 4 {
		return
	}
	switch n := w.Rand().IntN(100); {
	case n == 0:
		crash(w)
	case n < 25:
		makeCall(w, ecs.Rand(w.Rand().Uint64()))
	}
}

// dice give a call its arguments. They leave the world's generator alone, so
// that a call between ticks is noticed by its own merit.
type dice struct {
	ecs.Rand
	w *ecs.World
}

func (d *dice) coin() bool { return d.IntN(2) == 0 }

func (d *dice) duration() time.Duration { return time.Duration(d.IntN(400)) * time.Millisecond }

func (d *dice) number(limit int) float64 { return float64(d.IntN(4*limit)) / 4 }

func (d *dice) point() geom.Vec { return geom.V(d.number(side), d.number(side)) }

func (d *dice) direction() geom.Vec { return geom.V(d.number(4)-2, d.number(4)-2) }

func (d *dice) cell() nav.Cell { return nav.CellAt(d.point()) }

func (d *dice) seed() ecs.Rand { return ecs.Rand(d.Uint64()) }

// message makes another call, wherever it is delivered.
func (d *dice) message() events.Message[ecs.Rand] { return called.To(d.entity(), d.seed()) }

// entity, task and run return one that the game has made, which may have ended.

func (d *dice) entity() ecs.Entity { return oneOf(d, memories.Get(d.w).Entities...) }
func (d *dice) task() systems.Task { return oneOf(d, memories.Get(d.w).Tasks...) }
func (d *dice) run() script.Handle { return oneOf(d, memories.Get(d.w).Runs...) }

func oneOf[T any](d *dice, choices ...T) (chosen T) {
	if len(choices) > 0 {
		chosen = choices[d.IntN(len(choices))]
	}
	return chosen
}

// spawn makes an entity for later calls to choose.
func (d *dice) spawn(values ...ecs.Value) ecs.Entity {
	e := d.w.Spawn(values...)
	keep(&memories.Get(d.w).Entities, e)
	return e
}

func (d *dice) keepTask(t systems.Task) { keep(&memories.Get(d.w).Tasks, t) }
func (d *dice) keepRun(h script.Handle) { keep(&memories.Get(d.w).Runs, h) }

// keep remembers the last few handles. It writes only if a call has made one.
func keep[T comparable](list *[]T, handle T) {
	if none := *new(T); handle != none {
		*list = append((*list)[max(len(*list)-11, 0):], handle)
	}
}

// learn makes the state depend on answers. Between ticks they are only asked for,
// as by a view.
func (d *dice) learn(answers ...any) {
	if m := memories.Get(d.w); rigs.Get(d.w).inTick {
		m.Digest = crc32.Update(m.Digest, crc32.IEEETable, fmt.Append(nil, answers...))
	}
}
