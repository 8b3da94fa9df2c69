package tween

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// A tween is the state of one tween. These names are part of the save format.
type tween struct {
	Serial   uint64
	Timing   timing
	From, To geom.Vec // From is read when it first moves
	Relative bool     // To is a change, until then
	Began    int64    // the tick
	Elapsed  int64    // in ticks that were not frozen
	Done     bool

	Awaited bool
	Waiter  ecs.Entity // the entity of the script that waits, or a broadcast for several
}

// Validate refuses a damaged save.
func (t tween) Validate() error { return t.Timing.validate() }

// A wiredProperty is a property in one world.
type wiredProperty struct {
	*property
	running ecs.Query1[tween]
}

var (
	properties = ecs.NewViewResource[[]wiredProperty]("tickwork.tweens.properties")
	serial     = ecs.NewResource[uint64]("tickwork.tweens.serial")
)

// Plugin lets a game tween [Position]. It calls [systems.Space] and adds the
// system "tickwork.tweens", which runs the tweens of all properties. It does
// nothing the second time.
func Plugin(w *ecs.World) {
	if w.Uses(properties) {
		return
	}
	systems.Space(w)
	w.Use(properties, serial, Ended, awaitedEnded)
	Position.wire(w)
	w.OnLoad(endDropped)
	w.Schedule(ecs.System{Name: "tickwork.tweens", WhileFrozen: true, Run: func(w *ecs.World) {
		for _, p := range *properties.Get(w) {
			p.running.Each(w, func(e ecs.Entity, t *tween) { p.advance(w, e, t) })
		}
	}})
}

func (p *property) wire(w *ecs.World) {
	if w.Uses(p.tweens) {
		return
	}
	w.Use(p.tweens)
	w.Use(p.needs...)
	w.DefineName("tween", p.name)
	wired := properties.Get(w)
	*wired = append(*wired, wiredProperty{p, ecs.NewQuery1(p.tweens)})
	p.tweens.OnDetach(w, func(w *ecs.World, e ecs.Entity, t *tween) {
		result := Result{Property: p.name, Tween: Handle{e, p.name, t.Serial}, Completed: t.Done}
		events.Send(w, Ended.To(e, result))
		if t.Awaited {
			events.Send(w, awaitedEnded.To(t.Waiter, result))
		}
	})
}

func (p *property) start(w *ecs.World, e ecs.Entity, t tween) Handle {
	p.requireWired(w)
	if _, ok := p.get(w, e); !ok || !t.To.Finite() {
		return Handle{}
	}
	last := serial.Get(w)
	*last++
	t.Serial, t.Began = *last, w.Tick()
	if !p.tweens.Set(w, e, t) {
		return Handle{}
	}
	return Handle{e, p.name, t.Serial}
}

func (p *property) advance(w *ecs.World, e ecs.Entity, t *tween) {
	// Skipping the first tick makes the timing the same wherever in it the tween began.
	if t.Began == w.Tick() || systems.Frozen(w, e) {
		return
	}
	value, ok := p.get(w, e)
	if !ok {
		p.tweens.Remove(w, e)
		return
	}
	t.Elapsed++
	if t.Elapsed == t.Timing.Delay+1 {
		t.From = value
		if t.Relative {
			t.To = value.Add(t.To)
		}
	}
	now := t.Timing.at(t.Elapsed)
	if now.waits {
		return
	}
	own, to := t.Serial, between(t.From, t.To, now.progress)
	if now.jumps && p.jump != nil {
		p.jump(w, e, t.From)
	}
	p.set(w, e, to)
	if !now.last {
		return
	}
	if t := p.tweens.Get(w, e); t != nil && t.Serial == own { // set may have replaced it
		t.Done = true
		p.tweens.Remove(w, e)
	}
}

// between is exact at both ends, and for a coordinate that does not change.
func between(from, to geom.Vec, progress float64) geom.Vec {
	if progress == 1 {
		return to
	}
	return from.Add(to.Sub(from).Scale(progress))
}

// A Handle names one tween. It is plain data, so a component may hold it. The zero
// Handle, like that of a tween that has ended, names none.
type Handle struct {
	// These names are part of the save format.
	entity   ecs.Entity
	property string `tickwork:"tween"`
	serial   uint64
}

// find returns nil for a tween that has ended.
func (h Handle) find(w *ecs.World) (*property, *tween) {
	if h.serial == 0 {
		return nil, nil
	}
	for _, p := range *properties.Get(w) {
		if p.name != h.property {
			continue
		}
		if t := p.tweens.Get(w, h.entity); t != nil && t.Serial == h.serial {
			return p.property, t
		}
	}
	return nil, nil
}

// Running reports whether the tween has yet to end.
func (h Handle) Running(w *ecs.World) bool {
	_, t := h.find(w)
	return t != nil
}

// Stop ends the tween and leaves the value where it is. It reports whether the
// tween was running.
func (h Handle) Stop(w *ecs.World) bool {
	p, t := h.find(w)
	return t != nil && p.tweens.Remove(w, h.entity)
}

// A Result tells how a tween ended.
type Result struct {
	// Property is the property's name.
	Property string `tickwork:"tween"`
	Tween    Handle
	// Completed is false if the tween was stopped or replaced, or its entity was
	// despawned or lost the value.
	Completed bool
}

// Ended is sent to a tween's entity once, on the tick on which the tween ends.
var Ended = events.New[Result]("tickwork.tween.ended")
