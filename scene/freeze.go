package scene

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// DefineFreeze lists a reason for [Freeze], so that an update cannot rename it
// unnoticed and leave a player's save frozen. In a game that defines any, Freeze and
// [Thaw] panic on a reason that is not defined.
func DefineFreeze(w *ecs.World, reason string) {
	Plugin(w)
	define(w, &wirings.Get(w).freezes, "freeze", reason, ecs.Tag{})
}

func requireReason(w *ecs.World, reason string) {
	if reasons := wirings.Get(w).freezes; reasons != nil && reason != dialogueFreeze {
		requireDefined(reasons, "freeze", reason)
	}
}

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
	p := progressOf(w)
	requireReason(w, reason)
	if i, found := slices.BinarySearch(p.Freezes, reason); !found {
		p.Freezes = slices.Insert(p.Freezes, i, reason)
	}
	applyFreezes(w)
}

// Thaw takes back a [Freeze], from the next tick on. Without one it does nothing.
func Thaw(w *ecs.World, reason string) {
	p := progressOf(w)
	requireReason(w, reason)
	p.thaw(reason)
	applyFreezes(w)
}

func (p *progress) thaw(reasons ...string) {
	p.Freezes = slices.DeleteFunc(p.Freezes, func(reason string) bool { return slices.Contains(reasons, reason) })
	if len(p.Freezes) == 0 {
		p.Freezes = nil // an empty slice is another state, with another hash
	}
}

// FreezeFor is a [Freeze] that thaws by itself after d, rounded up to a whole
// tick: a hit-stop. Two that overlap end with the later one, and do not add up.
func FreezeFor(w *ecs.World, d time.Duration) {
	p := progressOf(w)
	p.FrozenUntil = max(p.FrozenUntil, w.Tick()+systems.Ticks(w, d))
	applyFreezes(w)
}

// Frozen reports whether the next tick will be frozen, as things stand.
// [systems.Frozen] tells about the running one.
func Frozen(w *ecs.World) bool { return progressOf(w).frozen(w.Tick(), wirings.Get(w)) }

func (p *progress) frozen(tick int64, wired *wiring) bool {
	return len(p.Freezes) > 0 || tick < p.FrozenUntil || wired.states[p.State].Freezes
}

// refitFreezes follows an update that renames or drops a reason, or changes whether
// a state freezes.
func (wired *wiring) refitFreezes(l ecs.Load) error {
	if p := progresses.Get(l.World); l.Updated {
		slices.Sort(p.Freezes)
		p.Freezes = slices.Compact(p.Freezes)
		p.thaw(l.Dropped("freeze")...)
		systems.SetFrozen(l.World, p.frozen(l.World.Tick(), wired))
	}
	return nil
}

func applyFreezes(w *ecs.World) { systems.SetFrozen(w, Frozen(w)) }

func endTimedFreeze(w *ecs.World) {
	if p := progresses.Get(w); p.FrozenUntil != 0 && w.Tick() >= p.FrozenUntil {
		p.FrozenUntil = 0
		applyFreezes(w)
	}
}
