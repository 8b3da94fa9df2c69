package action

import (
	"unsafe"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/systems"
)

// A Priority ranks actions. Unlike among events, the larger number wins.
type Priority int

// An Action is a script of which an entity runs one at a time. It is an
// [ecs.Definition], and shares its name with no other action or script.
type Action[L any] struct {
	*def
	priority Priority
}

type def = core.Def

// A Report is the payload of the controller's events.
type Report struct {
	Action string `tickwork:"script"`
	// Run tells one performance from the next. It is zero for [Refused].
	Run script.Handle
	// Outcome is set for [Ended].
	Outcome script.Outcome
	// Reason says why the action was refused, was interrupted or failed.
	Reason string
}

// The controller sends these to the entity.
var (
	Started = events.New[Report]("tickwork.action.started")
	Refused = events.New[Report]("tickwork.action.refused")
	// Ended is sent once for each Started, when the slot is free again.
	Ended = events.New[Report]("tickwork.action.ended")
)

// ReasonReplaced is the reason of an action that gave way to another, or was
// restarted.
const ReasonReplaced = "replaced"

// Reasons for a refusal.
const (
	// ReasonOutranked means that the current action has a higher priority.
	ReasonOutranked = "outranked"
	// ReasonRunning means that the same action is under way.
	ReasonRunning = "already running"
	// ReasonEnding means that the request came from the last action's clean-up.
	// Chain actions from a listener for [Ended] instead.
	ReasonEnding = "ending"
	// ReasonGone means that the entity is not alive.
	ReasonGone = "gone"
)

// slot stays on an entity once it has acted.
type slot struct {
	Run      script.Handle
	Priority Priority
	Triggers []string `tickwork:"marker"`
}

var slots = ecs.NewComponent[slot]("tickwork.action")

// New defines an action, as [script.New] defines a script. An action owns its
// entity's animation: starting or ending one stops the clip.
//
//go:noinline
func New[L any](name string, priority Priority, build func(s *script.Steps[L])) Action[L] {
	return Action[L]{core.DefOf(script.New(name, func(s *script.Steps[L]) {
		addFirstSteps((*anySteps)(s), name, priority)
		build(s)
	})), priority}
}

// Steps that do not touch the locals suit a script of any type, and are compiled once.
type (
	anySteps = script.Steps[ecs.Tag]
	anyRun   = script.Run[ecs.Tag]
)

func addFirstSteps(s *anySteps, name string, priority Priority) {
	s.Use(controller, core.Setup(func(w *core.World) { actionsOf(w).priorities[name] = priority }))
	s.Defer(func(r anyRun) {
		outcome, reason := r.Outcome()
		assign(r.World, r.Entity, 0, 0)
		events.Send(r.World, Ended.To(r.Entity, Report{name, r.Handle(), outcome, reason}))
	})
	s.Do(func(r anyRun) {
		assign(r.World, r.Entity, r.Handle(), priority)
		events.Send(r.World, Started.To(r.Entity, Report{Action: name, Run: r.Handle()}))
	})
}

func assign(w *ecs.World, e ecs.Entity, run script.Handle, priority Priority) {
	if s := slots.Get(w, e); s != nil {
		*s = slot{run, priority, s.Triggers[:0]}
		systems.StopClip(w, e)
	}
}

// Name returns the name that it was defined with.
func (a Action[L]) Name() string { return a.def.Name() }

// Start makes e perform the action, up to its first wait. A different action of
// equal or lower priority is interrupted, and its clean-ups finish first. In any
// other case of a busy entity it sends [Refused], queues nothing and reports false.
//
// An interrupted action does not resume: start it again when [Ended] comes.
func (a Action[L]) Start(w *ecs.World, e ecs.Entity, locals L) bool {
	return start(w, a.def, a.priority, e, unsafe.Pointer(&locals), false)
}

// Restart is [Action.Start], but also interrupts this same action.
func (a Action[L]) Restart(w *ecs.World, e ecs.Entity, locals L) bool {
	return start(w, a.def, a.priority, e, unsafe.Pointer(&locals), true)
}

func start(w *ecs.World, action *def, priority Priority, e ecs.Entity, locals unsafe.Pointer, restart bool) bool {
	if !w.Uses(action) {
		panic(core.Undeclared{Def: action})
	}
	reason := freeSlot(w, e, action.Name(), priority, restart)
	if reason == "" {
		if runner.Start((*core.World)(w), action, core.Handle(e), locals) != 0 {
			return true
		}
		reason = ReasonGone
	}
	events.Send(w, Refused.To(e, Report{Action: action.Name(), Reason: reason}))
	return false
}

// freeSlot frees e's slot, or returns the reason why it must not.
func freeSlot(w *ecs.World, e ecs.Entity, name string, priority Priority, restart bool) string {
	slots.Add(w, e, slot{})
	s := slots.Get(w, e)
	if s == nil {
		return ReasonGone
	}
	switch current := s.Run.Name(w); {
	case current == "":
	case !s.Run.Running(w):
		return ReasonEnding
	case current == name && !restart:
		return ReasonRunning
	case current != name && priority < s.Priority:
		return ReasonOutranked
	default:
		runner.Of((*core.World)(w)).Cancel(core.Handle(s.Run), ReasonReplaced)
	}
	return ""
}

// Locals returns the locals of e's action if it is this one, or else nil. The
// pointer is valid until the action ends or the state is restored.
func (a Action[L]) Locals(w *ecs.World, e ecs.Entity) *L { return (*L)(localsOf(w, a.def, e)) }

func localsOf(w *ecs.World, action *def, e ecs.Entity) unsafe.Pointer {
	return runner.Locals((*core.World)(w), action, core.Handle(runOf(w, e)))
}

// Current returns the name of e's action, or "" if it has none.
func Current(w *ecs.World, e ecs.Entity) string { return runOf(w, e).Name(w) }

// Cancel interrupts e's action whatever its priority, and reports whether there
// was one.
func Cancel(w *ecs.World, e ecs.Entity) bool { return runOf(w, e).Cancel(w) }

func runOf(w *ecs.World, e ecs.Entity) script.Handle {
	if w.Uses(slots) {
		if s := slots.Get(w, e); s != nil {
			return s.Run
		}
	}
	return 0
}
