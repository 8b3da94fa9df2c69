package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
)

// Unfrozen marks an entity whose tasks, scripts, clip and tweens run on through
// a freeze, such as the cursor of a menu. It may come and go at any time, and
// children do not inherit it. Its tasks fire after the others of their tick.
var Unfrozen = ecs.NewComponent[ecs.Tag]("tickwork.unfrozen")

// Freezing is the plugin for [Unfrozen]. It adds no system.
func Freezing(w *ecs.World) {
	t := timersOf(w)
	if t.IsUnfrozen != nil {
		return
	}
	w.Use(Unfrozen)
	t.IsUnfrozen = func(e core.Handle) bool { return Unfrozen.Has(w, ecs.Entity(e)) }
	Unfrozen.OnAttach(w, func(w *ecs.World, e ecs.Entity, _ *ecs.Tag) { setClock(w, e, timers.Unfrozen) })
	Unfrozen.OnDetach(w, func(w *ecs.World, e ecs.Entity, _ *ecs.Tag) { setClock(w, e, timers.Game) })
}

func setClock(w *ecs.World, e ecs.Entity, c timers.Clock) {
	timersOf(w).SetOwnersClock(core.Handle(e), c)
	runner.Of((*core.World)(w)).SetClock(core.Handle(e), c)
	if a := animationOf(w, e); a != nil && a.Clip != "" {
		a.setClock(w, c)
	}
}

// SetFrozen says whether the ticks from the next one on are frozen. On a frozen
// tick commands and listeners work as ever, while tasks, scripts and clips stand
// still and only systems with [ecs.System.WhileFrozen] run. It is saved.
//
// It is the switch under scene.Freeze, which lets freezes overlap: use one or
// the other.
func SetFrozen(w *ecs.World, frozen bool) { timersOf(w).SetFrozen(frozen) }

// Frozen reports whether the running tick, or between ticks the last one, does
// not count for e: it is frozen, and e is not [Unfrozen]. [ecs.None] asks about
// the world.
func Frozen(w *ecs.World, e ecs.Entity) bool { return timersOf(w).Frozen(core.Handle(e)) }

// Clock returns the number of ticks that were not frozen, the running one
// included. [ecs.World.Tick] goes on in a freeze.
func Clock(w *ecs.World) int64 { return timersOf(w).Now(timers.Game) }
