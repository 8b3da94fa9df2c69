package scene

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// stateAge counts the ticks of a state that has a [State.Lasts]. Only a game with such a state has it.
var stateAge = ecs.NewResource[int64]("tickwork.scene.age")

func useTimeLimit(w *ecs.World, state State) {
	if state.Lasts == 0 && state.Next == "" {
		return
	}
	if state.Lasts <= 0 || state.Next == "" || state.Next == state.Name {
		panic(fmt.Sprintf("scene: the state %q needs both a positive Lasts and another state as Next, or neither", state.Name))
	}
	w.Use(stateAge)
	wirings.Get(w).timed = true
}

// Remaining returns how long the current state still [State.Lasts], as for a countdown.
// It is zero in a state with no limit.
func Remaining(w *ecs.World) time.Duration {
	name := CurrentState(w)
	lasts := wirings.Get(w).states[name].Lasts
	if lasts == 0 {
		return 0
	}
	return systems.Duration(w, max(systems.Ticks(w, lasts)-*stateAge.Get(w), 0))
}

// ageState counts the tick that is ending, and moves on if the time is up.
func ageState(w *ecs.World) {
	wired := wirings.Get(w)
	if !wired.timed {
		return
	}
	p := progresses.Get(w)
	state := wired.states[p.State]
	waits := systems.Frozen(w, ecs.None) && (!state.Freezes || len(p.Freezes) > 0 || w.Tick() < p.FrozenUntil)
	if state.Lasts == 0 || waits {
		return
	}
	*stateAge.Get(w)++
	if Remaining(w) == 0 && !p.Asked.Restart && (p.Asked.State == "" || p.Asked.State == p.State) {
		ChangeState(w, state.Next)
	}
}
