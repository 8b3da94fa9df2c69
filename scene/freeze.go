package scene

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// Freeze stops the world from the next tick on, until [Thaw] is called with the
// same reason. The world runs again when no reason is left, so a dialogue and a
// menu need not know of each other. The same reason twice counts once.
//
// On a frozen tick, commands and listeners work as ever. Tasks, scripts, clips
// and tweens stand still, unless their entity is [systems.Unfrozen]. So do all
// systems, walkers and physics among them, but for those with
// [ecs.System.WhileFrozen]. A script hears the events that it awaits when it
// runs again.
func Freeze(w *ecs.World, reason string) {
	p := edit(w)
	if i, found := slices.BinarySearch(p.Freezes, reason); !found {
		p.Freezes = slices.Insert(p.Freezes, i, reason)
	}
	applyFreezes(w)
}

// Thaw takes back a [Freeze], from the next tick on. Without one it does nothing.
func Thaw(w *ecs.World, reason string) {
	p := edit(w)
	p.Freezes = slices.DeleteFunc(p.Freezes, func(other string) bool { return other == reason })
	if len(p.Freezes) == 0 {
		p.Freezes = nil // an empty slice is another state, with another hash
	}
	applyFreezes(w)
}

// FreezeFor is a [Freeze] that thaws by itself after d, rounded up to a whole
// tick: a hit-stop. Two that overlap end with the later one, and do not add up.
func FreezeFor(w *ecs.World, d time.Duration) {
	p := edit(w)
	p.FrozenUntil = max(p.FrozenUntil, w.Tick()+systems.Ticks(w, d))
	applyFreezes(w)
}

// Frozen reports whether the next tick will be frozen, as things stand.
// [systems.Frozen] tells about the running one.
func Frozen(w *ecs.World) bool {
	p := progressOf(w)
	return len(p.Freezes) > 0 || w.Tick() < p.FrozenUntil || wirings.Get(w).states[p.State].Freezes
}

func applyFreezes(w *ecs.World) { systems.SetFrozen(w, Frozen(w)) }

func endTimedFreeze(w *ecs.World) {
	if p := progresses.Get(w); p.FrozenUntil != 0 && w.Tick() >= p.FrozenUntil {
		p.FrozenUntil = 0
		applyFreezes(w)
	}
}
