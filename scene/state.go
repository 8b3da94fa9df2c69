package scene

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// A State is one mode of a game, such as title, playing, paused or game over.
// A game is in one at a time.
type State struct {
	Name string
	// Freezes has the world frozen, as by [Freeze], for as long as the state lasts.
	Freezes bool
	// Lasts, if set, is how long until the game goes on to the state Next, unless it has
	// been asked to go elsewhere. The time runs through the state's own freeze, and
	// stands still in any other. See [Remaining].
	Lasts time.Duration
	Next  string
	// Enter and Exit are called as the game comes into the state and leaves it,
	// and not by a load. Either may be nil.
	Enter, Exit func(w *ecs.World)
}

// StateChanged is broadcast with the name of each state that has been entered.
var StateChanged = events.New[string]("tickwork.scene.state")

// During ties an entity to the named state: it is despawned when the game leaves
// that state, and not with a level.
var During = ecs.NewComponent[string]("tickwork.scene.during")

// DefineState adds a state. It panics if the name is empty or taken, if only one of
// Lasts and Next is set, and in a tick.
func DefineState(w *ecs.World, state State) {
	Plugin(w)
	define(w, &wirings.Get(w).states, "state", state.Name, state)
	useTimeLimit(w, state)
}

// ChangeState leaves the current state for the named one at the end of the tick,
// so each tick runs in one state. Between ticks, that is the end of the next one.
// Of several calls the last wins, and asking for the current state changes
// nothing. It panics if the state is not defined.
//
// With a [ChangeLevel] in the same tick, the old state is left before the level
// ends, and the new one is entered after the next is built.
func ChangeState(w *ecs.World, name string) {
	p := progressOf(w)
	requireDefined(wirings.Get(w).states, "state", name)
	if !p.Clearing {
		p.Asked.State = name
	}
}

// CurrentState returns the name of the state, or "" before the first and between two.
func CurrentState(w *ecs.World) string { return progressOf(w).State }

// In returns a condition for [ecs.System.If] that holds in the named states. The
// condition panics if one of them is not defined.
func In(states ...string) func(w *ecs.World) bool {
	states = slices.Clone(states)
	return func(w *ecs.World) bool {
		current := CurrentState(w)
		for _, name := range states {
			requireDefined(wirings.Get(w).states, "state", name)
		}
		return slices.Contains(states, current)
	}
}

var tied = ecs.NewQuery1(During)

func leaveState(w *ecs.World, p *progress) {
	left := p.State
	p.State = ""
	if wirings.Get(w).timed {
		*stateAge.Get(w) = 0
	}
	if exit := wirings.Get(w).states[left].Exit; exit != nil {
		exit(w)
	}
	tied.Each(w, func(e ecs.Entity, state *string) {
		if *state == left {
			w.Despawn(e)
		}
	})
}

func enterState(w *ecs.World, p *progress) {
	p.State, p.Asked.State = p.Asked.State, ""
	applyFreezes(w)
	events.Send(w, StateChanged.To(events.Broadcast, p.State))
	if enter := wirings.Get(w).states[p.State].Enter; enter != nil {
		enter(w)
	}
}
