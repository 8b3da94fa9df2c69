package runner

import (
	"fmt"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/callstack"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/timers"
)

// Limits that stop runaway scripts at the same step on every machine.
const (
	MaxSteps   = 1_000_000
	MaxNesting = 1000
)

// An Outcome is how a run ended. The numbers are part of the save format.
type Outcome uint8

// The outcomes.
const (
	Running Outcome = iota
	Completed
	Interrupted
	Failed
)

// Reasons that the runner itself gives.
const (
	TimedOut  = "timeout"
	Cancelled = "cancelled"
	Despawned = "despawned"
	Panicked  = "panic"
	Lost      = "lost"
	Updated   = "updated"
)

// Def is the definition whose store is the world's [Runner].
var Def = core.Define(core.Spec{
	Kind: core.KindEngine, Name: "scripts", Type: recordType, Needs: []core.Definer{timers.Def},
	New: func(w *core.World, _ *core.Def) core.Store {
		r := &Runner{world: w, bus: bus.Of(w), timers: timers.Of(w), reasons: map[uint32]string{}}
		r.bus.Wake, r.timers.Wake, r.timers.Prefetch = r.wakeByEvent, r.wakeByTimer, r.prefetch
		w.OnDespawn(&r.byEntity, r.endRunsOf)
		return r
	},
})

// Of returns the runner of a world.
func Of(w *core.World) *Runner {
	w.RequireSerial()
	return core.StoreOf[Runner](w, Def)
}

// A Runner holds the runs of all scripts. Between its calls every run is at a
// wait, where only a timer or an event reaches it.
type Runner struct {
	state
	// Ended hears of each run that was started directly, after its clean-ups.
	Ended func(h, entity core.Handle, script string, outcome Outcome, reason string)
	// Joined sends the event of an await with [Step.Joins], for a run on an
	// entity whose target has ended.
	Joined func(entity core.Handle)
	// Action returns an entity's action and the triggers that are set on it, for
	// the package of clips, which is below that of actions. It may be nil.
	Action func(entity core.Handle) (h core.Handle, triggers []string)

	world   *core.World
	bus     *bus.Bus
	timers  *timers.Timers
	scripts []*Script

	depth   int
	reasons map[uint32]string // of runs that are about to end
	spent   []spentLocals
	scratch []core.Handle // a stack of lists, since walking one may start another
	ready   []core.Handle // a stack of the branches that have yet to take a step
}

type state struct {
	slots    core.Slots
	runs     []run
	byEntity core.Lists // runs without a parent
	byEvent  core.Lists // runs at an await, by channel
	byTarget core.Lists // runs that await the end of a run, by its slot
	held     []heldEvent
}

// A run fills one cache line.
type run struct {
	entity   core.Handle
	parent   core.Handle // its caller, or the run that it is a branch of
	child    core.Handle // its callee, or its first branch
	task     core.Handle
	mark     uint64 // an await's serial, an until's deadline, or a fork's visit
	script   uint32
	locals   uint32
	step     int32
	sibling  link
	joins    link         // the run whose end it awaits
	clock    timers.Clock // of its task and its deadline
	outcome  Outcome      // set when a step has asked to end
	awaiting bool
	ending   bool
}

// spentLocals outlive their run while a step that may point at them is executing.
type spentLocals struct {
	pool *core.Pool
	slot uint32
}

// Busy reports whether a step is executing.
func (r *Runner) Busy() bool { return r.depth > 0 }

// active returns the run unless it has ended or begun to.
func (r *Runner) active(h core.Handle) *run {
	if r.slots.Live(h) && !r.runs[h.Index()].ending {
		return &r.runs[h.Index()]
	}
	return nil
}

func (r *Runner) frame(h core.Handle, at *run) Frame {
	return Frame{r.world, at.entity, r.scripts[at.script].locals.At(at.locals), h}
}

func (r *Runner) stepOf(at *run) *Step { return &r.scripts[at.script].steps[at.step] }

func (r *Runner) channelOf(s *Step) *bus.Channel { return bus.ChannelOf(r.world, s.Uses) }

func (r *Runner) add(s *Script, entity, parent core.Handle, locals uint32) core.Handle {
	r.world.NoteEdit()
	h := r.slots.Take()
	core.Extend(&r.runs, int(h.Index())+1)
	r.runs[h.Index()] = run{entity: entity, parent: parent, script: s.index, locals: locals}
	return h
}

func (r *Runner) start(s *Script, entity core.Handle, locals uint32) core.Handle {
	if entity != 0 && !r.world.Staying(entity) {
		s.locals.Release(locals)
		return 0
	}
	if r.depth >= MaxNesting {
		s.locals.Release(locals)
		panic(fmt.Sprintf("script: runs start one another %d deep at %q; put a wait between them", MaxNesting, s.def.Name()))
	}
	h := r.add(s, entity, 0, locals)
	r.byEntity.Add(core.OwnerList(entity), h.Index())
	r.drive(h, func() core.Handle { return h })
	return h
}

// drive calls begin, then executes steps from the run that it returns until all
// wait or have ended. A panic fails the run, so none is left between steps.
func (r *Runner) drive(h core.Handle, begin func() core.Handle) {
	root := r.Root(h) // h may be gone by the time of a panic
	ready := len(r.ready)
	r.enter()
	defer func() {
		defer r.leave()
		r.ready = r.ready[:ready]
		if h != 0 {
			r.end(root, Failed, Panicked)
		}
	}()
	steps := 0
	for h = begin(); h != 0 || len(r.ready) > ready; h = r.execute(h) {
		if last := len(r.ready) - 1; h == 0 {
			h, r.ready = r.ready[last], r.ready[:last]
		}
		steps++
		if steps > MaxSteps {
			panic(fmt.Sprintf("script: %q ran %d steps without waiting; put a wait in its loop", r.Name(root), MaxSteps))
		}
	}
}

func (r *Runner) enter() {
	r.depth++
	callstack.Descend(r.depth)
}

func (r *Runner) leave() {
	r.depth--
	if r.depth == 0 && len(r.spent) > 0 {
		for _, s := range r.spent {
			s.pool.Release(s.slot)
		}
		r.spent = r.spent[:0]
	}
}
