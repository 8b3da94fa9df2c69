package core

// Remedies for what a locked or a parallel query does not allow.
const (
	lockedRemedy   = "ecs: an entity was spawned or despawned, or a component added, set or removed, inside a locked query; use the query's Each, which allows that"
	parallelRemedy = "ecs: the world was used inside a parallel query; read with ecs.Read, and leave changes to the Job"
)

// Locked reports whether a locked or a parallel query is running.
func (w *World) Locked() bool { return w.locks > 0 && (w.parallel || w.stillLocked()) }

// stillLocked ends the locked queries if a panic has left them all. Their loops must be
// inlined, so they cannot defer that.
func (w *World) stillLocked() bool {
	if everyCaller().inLockedQuery() {
		return true
	}
	for i := w.running - 1; i >= 0; i-- {
		if c := w.cursors[i]; c.locks {
			w.End(c)
		}
	}
	return false
}

// RequireSerial panics inside a parallel query. It precedes what writes to shared memory.
func (w *World) RequireSerial() {
	if w.parallel {
		panic(parallelRemedy)
	}
}

// requireUnlocked precedes each change of which entities have which components.
func (w *World) requireUnlocked() {
	if w.tracking || w.locks > 0 {
		w.refuseChange()
	}
}

//go:noinline
func (w *World) refuseChange() {
	w.RequireSerial()
	if w.tracking {
		panic(trackerRemedy)
	}
	if w.Locked() {
		panic(lockedRemedy)
	}
}

// Lock begins a locked query, which lasts until [World.End].
func (w *World) Lock(f *Filter, given int) (*Cursor, []Span) {
	c := w.open(f, given)
	plan, stamp := c.plan(), c.stamp()
	c.Matches = c.Matches[:0]
	if plan.stamp != stamp || c.givesWatched() {
		c.findMatches()
		c.expose()
	}
	if plan.stamp != stamp {
		plan.make(c)
		plan.stamp = stamp
	}
	c.locks = true
	w.locks++
	return c, plan.spans
}

func (c *Cursor) givesWatched() bool {
	for _, column := range c.with[:c.given] {
		if column.watched {
			return true
		}
	}
	return false
}
