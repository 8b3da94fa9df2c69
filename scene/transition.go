package scene

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// A Transition is a change of level that takes time. The field names are part of the save format.
type Transition struct {
	From string `tickwork:"level"`
	To   string `tickwork:"level"`
	// It was asked for on the tick Began. The level changes at the end of Changes,
	// and Ends is the last that is frozen.
	Began, Changes, Ends int64
	// Waits is set until the old level has ended.
	Waits bool
}

var transitions = ecs.NewResource[Transition]("tickwork.scene.transition")

// Transitions is the plugin for [ChangeLevelAfter]. It calls [Plugin], and adds the
// system "tickwork.scene.transition". It does nothing the second time.
func Transitions(w *ecs.World) {
	if w.Uses(transitions) {
		return
	}
	Plugin(w)
	w.Use(transitions)
	w.Schedule(ecs.System{Name: "tickwork.scene.transition", WhileFrozen: true, Run: func(w *ecs.World) {
		switch t, p := transitions.Get(w), progresses.Get(w); {
		case *t == Transition{}:
		case w.Tick() > t.Ends:
			*t = Transition{}
		case w.Tick() > t.Changes:
			t.Waits = false
		case w.Tick() == t.Changes && p.Asked.Level == "" && !p.Asked.Restart:
			p.Asked.Level = t.To
		}
	}})
	OnLevelEnd(w, func(w *ecs.World) {
		t := transitions.Get(w)
		if t.Waits = false; w.Tick() < t.Changes || progresses.Get(w).Asked.Restart {
			*t = Transition{}
		}
	})
}

// ChangeLevelAfter is [ChangeLevel] with time for the view to show it. The world is frozen
// for before, the level changes, and it stays frozen for after. Both are rounded up to
// whole ticks. A host covers the picture meanwhile or, with no time before, can scroll
// from room to room.
//
// While the change is waited for, another call changes only where it leads, and a
// [ChangeLevel] or a [Restart] calls it off. It needs [Transitions].
func ChangeLevelAfter(w *ecs.World, name string, before, after time.Duration) {
	if !w.Uses(transitions) {
		panic("scene: the game has no transitions; give scene.Transitions to engine.New")
	}
	t, p, now := transitions.Get(w), progresses.Get(w), w.Tick()
	requireDefined(wirings.Get(w).levels, "level", name)
	if p.Clearing {
		return
	}
	if !t.Waits {
		changes := now + systems.Ticks(w, before)
		*t = Transition{From: p.Level, Began: now, Changes: changes, Ends: changes + systems.Ticks(w, after), Waits: true}
		p.FrozenUntil = max(p.FrozenUntil, t.Ends)
		applyFreezes(w)
	}
	if t.To = name; now >= t.Changes {
		p.Asked.Level = name
	}
}

// CurrentTransition returns the one that is under way, for the view. ok is false if none is.
func CurrentTransition(w *ecs.World) (t Transition, ok bool) {
	if w.Uses(transitions) {
		t = *transitions.Get(w)
	}
	return t, t != Transition{}
}
