package action

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/systems"
)

// actions holds those that are declared.
type actions struct {
	core.Stateless
	priorities map[string]Priority
}

// controller is needed by every action. Its store turns markers into triggers.
var controller = core.Define(core.Spec{
	Kind: core.KindEngine, Name: "action-controller",
	Needs: []core.Definer{slots, Started, Refused, Ended, triggered, systems.Marked},
	New: func(inner *core.World, _ *core.Def) core.Store {
		w, r := (*ecs.World)(inner), &actions{priorities: map[string]Priority{}}
		// It goes before every listener that could start the next action.
		systems.Marked.On(w, math.MinInt32, func(w *ecs.World, e *events.Event[systems.Mark]) {
			SetTrigger(w, e.Target, e.Data.Marker)
		})
		runner.Of(inner).Action = func(e core.Handle) (core.Handle, []string) {
			if s := slots.Get(w, ecs.Entity(e)); s != nil && s.Run.Running(w) {
				return core.Handle(s.Run), s.Triggers
			}
			return 0, nil
		}
		inner.OnDecode(r.followEdits)
		return r
	},
})

func actionsOf(w *core.World) *actions { return core.StoreOf[actions](w, controller) }

// Named returns the declared action of that name, as [script.Named] does a
// script. With it, two actions can start each other.
func Named[L any](w *ecs.World, name string) Action[L] {
	return Action[L]{core.DefOf(script.Named[L](w, name)), priorityOf(w, name)}
}

func priorityOf(w *ecs.World, name string) Priority {
	if (*core.World)(w).Uses(controller) {
		if priority, ok := actionsOf((*core.World)(w)).priorities[name]; ok {
			return priority
		}
	}
	panic(fmt.Sprintf("action: %q is a script and no action; use script.Named", name))
}

var performers = ecs.NewQuery1(slots)

// followEdits gives the actions of an older save today's priorities, and wakes
// those that now await a trigger which is set already.
func (r *actions) followEdits(l *core.Loader) error {
	if !l.Updated {
		return nil
	}
	w, channel := (*ecs.World)(l.World), bus.ChannelOf(l.World, core.DefOf(triggered))
	performers.Each(w, func(e ecs.Entity, s *slot) {
		if priority, ok := r.priorities[s.Run.Name(w)]; ok {
			s.Priority = priority
		}
		if runner.Of(l.World).Accepts(core.Handle(e), channel, unsafe.Pointer(&ecs.Tag{})) {
			events.Send(w, triggered.To(e, ecs.Tag{}))
		}
	})
	return nil
}
