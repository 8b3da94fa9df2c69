package script

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
)

// Remaining returns what is left of the [Steps.Sleep] or [Steps.SleepFor] that the
// run stands at, as for a cooldown's bar. It is 0 at any other step, and once the
// run has ended.
func (h Handle) Remaining(w *ecs.World) time.Duration {
	if !h.Running(w) {
		return 0
	}
	at := runnerOf(w).Describe(core.Handle(h).Index())
	if at.Op != runner.Sleep {
		return 0
	}
	ticks, _, _ := timers.Of((*core.World)(w)).Left(at.Task)
	return (*core.World)(w).Duration(ticks)
}
