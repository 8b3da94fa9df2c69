package scene

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// progress is where the game is. The field names are part of the save format.
type progress struct {
	Level string `tickwork:"level"`
	State string `tickwork:"state"`
	Asked request
	// InLevels is set from the first level of a game until a restart.
	InLevels bool
	// Clearing is set while the things of a level or a game are being ended.
	Clearing bool
	// Fixed outlive a restart, and Kept a level.
	Fixed, Kept unowned

	Freezes     []string `tickwork:"freeze"` // sorted
	FrozenUntil int64    // the last tick of a FreezeFor, or 0
}

// A request is the changes that wait for the end of the tick.
type request struct {
	Level   string `tickwork:"level"`
	State   string `tickwork:"state"`
	Restart bool
}

// wiring is what plugins have defined.
type wiring struct {
	levels         map[string]func(w *ecs.World)
	states         map[string]State
	freezes        map[string]ecs.Tag
	levelEnded     []func(w *ecs.World)
	start          func(w *ecs.World)
	resetResources func()
	timed          bool // a state has a time limit
}

var (
	progresses = ecs.NewResource[progress]("tickwork.scene")
	wirings    = ecs.NewViewResource[wiring]("tickwork.scene.wiring")
)

// Plugin is the plugin for levels, states and freezing. It calls [Parents] and
// [systems.Freezing], and adds the system "tickwork.scene", which runs last.
// [DefineLevel], [DefineState] and [Begin] call it. It does nothing the second time.
func Plugin(w *ecs.World) {
	if w.Uses(progresses) {
		return
	}
	systems.Freezing(w)
	Parents(w)
	w.Use(progresses, wirings, Keep, During, fixed, proceed, LevelChanged, StateChanged)
	w.HoldsNames(LevelChanged, "level")
	w.HoldsNames(StateChanged, "state")
	w.HoldsNames(During, "state")
	w.OnLoad(wirings.Get(w).refitFreezes)
	proceed.On(w, events.Last, func(w *ecs.World, e *events.Event[int]) { takeStage(w, e.Data) })
	w.Schedule(ecs.System{Name: "tickwork.scene", Last: true, WhileFrozen: true, Run: func(w *ecs.World) {
		ageState(w)
		endTimedFreeze(w)
		takeStage(w, 0)
	}})
}

func progressOf(w *ecs.World) *progress {
	if !w.Uses(progresses) {
		panic("scene: this world has no scenes; pass scene.Plugin to engine.New")
	}
	return progresses.Get(w)
}

// Begin calls start, which sets up a new game: it spawns the player, and asks
// for the first level and state. Those are there when Begin returns. [Restart]
// calls start again.
//
// What exists before Begin is never ended by a level or a restart, and what the
// resources hold by then is what a restart resets them to, so leave all that depends
// on the seed to start. keep names resources that a restart leaves alone, such as a
// high score. A second call panics.
func Begin(w *ecs.World, start func(w *ecs.World), keep ...ecs.Definition) {
	w.RequireSetup("scene: Begin was called")
	Plugin(w)
	wired := wirings.Get(w)
	if wired.start != nil {
		panic("scene: Begin was called twice; to start again, call Restart")
	}
	wired.start, wired.resetResources = start, w.RememberResources(keep...)
	progressOf(w).Fixed = claimAll(w, fixed)
	start(w)
	for stages := 0; nextStage(w); stages++ {
		checkStages(stages)
	}
}

// Restart makes a new game at the end of the tick. It leaves the state, ends
// every entity, task and run that was made since [Begin], thaws, resets the
// game's own resources and calls Begin's function again. The tick and the random
// generator go on.
//
// A [ChangeLevel] or [ChangeState] that follows it in the same tick overrides
// that function's, so "play again" can skip the title. It panics without Begin.
func Restart(w *ecs.World) {
	p := progressOf(w)
	if wirings.Get(w).start == nil {
		panic("scene: Restart does not know how the game starts; call Begin in a plugin")
	}
	if !p.Clearing {
		p.Asked = request{Restart: true}
	}
}
