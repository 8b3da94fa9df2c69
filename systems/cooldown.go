package systems

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
)

// A Cooldown says when something may be done again. It is plain data for a
// component or a field, needs no plugin, and costs nothing per tick. It goes by
// [Clock], so a freeze stops it. The zero value is ready.
type Cooldown struct {
	// This name is part of the save format.
	readyAt int64
}

// Start makes c not ready for d from now, rounded up to a whole tick.
func (c *Cooldown) Start(w *ecs.World, d time.Duration) {
	c.readyAt = Clock(w) + Ticks(w, d)
}

// Ready reports whether the time is up.
func (c Cooldown) Ready(w *ecs.World) bool { return Clock(w) >= c.readyAt }

// Remaining returns the time until c is ready, as for a bar, or 0 if it is.
func (c Cooldown) Remaining(w *ecs.World) time.Duration {
	return Duration(w, max(c.readyAt-Clock(w), 0))
}
