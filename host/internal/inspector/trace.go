package inspector

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

const tracedEvents = 256

// A trace keeps the latest events, oldest first.
type trace struct {
	world  *core.World
	epoch  uint64
	events []tracedEvent
}

type tracedEvent struct {
	tick     int64
	name     string
	data     []field
	target   ecs.Entity
	priority int
	stopped  bool
}

func (t *trace) add(c *bus.Channel, h bus.Header, data any, stopped bool) {
	if t.epoch != t.world.Epoch() { // a rewind may run this tick again
		t.epoch = t.world.Epoch()
		t.forgetAfter(t.world.Tick() - 1)
	}
	if len(t.events) == 2*tracedEvents {
		t.events = slices.Delete(t.events, 0, tracedEvents)
	}
	t.events = append(t.events, tracedEvent{
		tick: t.world.Tick(), name: c.Def.Name(), data: fieldsOf(data),
		target: ecs.Entity(h.Target), priority: h.Priority, stopped: stopped,
	})
}

// forgetAfter drops the events that a rewind has undone.
func (t *trace) forgetAfter(tick int64) {
	for n := len(t.events); n > 0 && t.events[n-1].tick > tick; n-- {
		t.events = t.events[:n-1]
	}
}

func (n *Inspector) describeEvents(r *rows) {
	r.heading("Events since opening, newest first")
	r.line(ui.Dim, 0, "%-6s %-6s %4s %s", "tick", "target", "prio", "event")
	for _, e := range slices.Backward(n.trace.events) {
		if r.full() {
			return
		}
		ink, verdict := n.inkOf(e.target), ""
		if e.stopped {
			ink, verdict = ui.Alarm, "stopped: "
		}
		r.line(ink, e.target, "%-6d %-6v %4d %s%s", e.tick, n.called(e.target), e.priority, verdict, shortName(e.name))
		n.describeFields(r, e.data, nil)
	}
}
