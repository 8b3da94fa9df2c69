package script

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// A Request names a registered script, and the duration to start it with.
type Request struct {
	Name     string `tickwork:"script"`
	Duration time.Duration
}

// These events, or commands, do for their target what [StartByName] and
// [StopByName] do, unless a listener stops them. Starting an unknown name sends
// [Ended] as a failure.
var (
	Start = events.New[Request]("tickwork.script.start")
	Stop  = events.New[Request]("tickwork.script.stop")
)

type registry struct {
	core.Stateless
	starters map[string]func(e ecs.Entity, request Request) Handle
}

// registryDef is needed by every script. Its store wires the runner to events.
var registryDef = core.Define(core.Spec{
	Kind: core.KindEngine, Name: "script-registry", Needs: []core.Definer{runner.Def, Ended, Start, Stop, joined},
	New: func(inner *core.World, _ *core.Def) core.Store {
		w := (*ecs.World)(inner)
		r := &registry{starters: map[string]func(ecs.Entity, Request) Handle{}}
		runnerOf(w).Ended = func(h, e core.Handle, script string, outcome runner.Outcome, reason string) {
			events.Send(w, Ended.To(ecs.Entity(e), Result{script, Handle(h), Outcome(outcome), reason}))
		}
		runnerOf(w).Joined = func(e core.Handle) { events.Send(w, joined.To(ecs.Entity(e), ecs.Tag{})) }
		Start.On(w, events.Last, func(w *ecs.World, e *events.Event[Request]) {
			if _, err := r.start(e.Target, e.Data); err != nil {
				events.Send(w, Ended.To(e.Target, Result{Script: e.Data.Name, Outcome: Failed, Reason: err.Error()}))
			}
		})
		Stop.On(w, events.Last, func(w *ecs.World, e *events.Event[Request]) { StopByName(w, e.Target, e.Data.Name) })
		return r
	},
})

// registryOf returns an empty registry for a world that has no script.
func registryOf(w *ecs.World) *registry {
	if !w.Uses(registryDef) {
		return new(registry)
	}
	return core.StoreOf[registry]((*core.World)(w), registryDef)
}

// Register declares a script and lets it be started by its name. locals makes a
// run's locals from the request that it is started with; nil gives zero.
// Registering a name twice, or one that another script has, is an error. It panics
// in a tick.
func Register[L any](w *ecs.World, s Script[L], locals func(request Request) L) error {
	return register(w, s.def, func(e ecs.Entity, request Request) Handle {
		var value L
		if locals != nil {
			value = locals(request)
		}
		return s.Start(w, e, value)
	})
}

func register(w *ecs.World, s *def, start func(ecs.Entity, Request) Handle) error {
	w.RequireSetup("script: Register was called")
	if registryOf(w).starters[s.Name()] != nil {
		return fmt.Errorf("script: %q is registered already", s.Name())
	}
	if other, _ := (*core.World)(w).Find(core.KindScript, s.Name()); other != nil && other != s {
		return fmt.Errorf("script: another script or action is named %q", s.Name())
	}
	w.Use(s)
	registryOf(w).starters[s.Name()] = start
	return nil
}

// Named returns the declared script of that name. It is for a step that starts
// a script which refers back to its own: Go refuses package variables that name
// each other. It panics if there is no such script, or its locals are not an L.
func Named[L any](w *ecs.World, name string) Script[L] { return Script[L]{named(w, name, (*L)(nil))} }

// named takes a nil pointer to the locals.
func named(w *ecs.World, name string, locals any) *def {
	def, _ := (*core.World)(w).Find(core.KindScript, name)
	if def == nil {
		panic(fmt.Sprintf("script: no script or action named %q is declared; pass it to w.Use in a plugin", name))
	}
	if own, given := core.SpecOf(def).Memory.Go, reflect.TypeOf(locals).Elem(); own != given {
		panic(fmt.Sprintf("script: %q was looked up with locals of type %v; use its own, %v", name, given, own))
	}
	return def
}

// Names returns the registered names in order.
func Names(w *ecs.World) []string { return registryOf(w).names() }

func (r *registry) names() []string { return slices.Sorted(maps.Keys(r.starters)) }

// StartByName starts a registered script as [Script.Start] does. The error for
// an unknown name lists the known ones.
func StartByName(w *ecs.World, e ecs.Entity, request Request) (Handle, error) {
	return registryOf(w).start(e, request)
}

func (r *registry) start(e ecs.Entity, request Request) (Handle, error) {
	start := r.starters[request.Name]
	if start == nil {
		return 0, fmt.Errorf("script: no behaviour is named %q (known: %s)", request.Name, strings.Join(r.names(), ", "))
	}
	return start(e, request), nil
}

// StopByName interrupts e's runs of the named script, registered or not, and
// returns how many there were.
func StopByName(w *ecs.World, e ecs.Entity, name string) int {
	return runnerOf(w).CancelAll(core.Handle(e), name, ReasonCancelled)
}

// Runs returns the runs on e, apart from those that others have called.
func Runs(w *ecs.World, e ecs.Entity) []Handle {
	var handles []Handle
	for _, h := range runnerOf(w).AppendRuns(nil, core.Handle(e)) {
		if Handle(h).Running(w) {
			handles = append(handles, Handle(h))
		}
	}
	return handles
}

// Name returns the name of the run's script, or "" once the run has ended.
func (h Handle) Name(w *ecs.World) string {
	if h == 0 {
		return ""
	}
	return runnerOf(w).Name(core.Handle(h))
}
