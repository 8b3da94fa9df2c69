package bus

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A lane is the first-in, first-out queue of one type at one priority.
type lane struct {
	channel  *Channel
	priority int
	serial   uint64 // of its first event; it may lag while no other lane has any

	events   []queued
	payloads untyped.Slice // of those events
	next     int
}

type queued struct {
	target core.Handle
	serial uint64
}

// lanes are those of one channel.
type lanes struct {
	all    []*lane
	recent *lane         // the one that was sent to last
	open   map[int]*lane // by priority: the others that have events
	closed []*lane
}

func (c *Channel) newLane() *lane {
	l := &lane{channel: c, payloads: c.memory.Slice(0)}
	c.lanes.all = append(c.lanes.all, l)
	return l
}

// Queue adds an event and returns the place for its payload, or nil if its type is
// disabled. The caller fills that, and then calls plan's Detach on it.
func Queue(w *core.World, a Address) (payload unsafe.Pointer, plan *plain.Type) {
	if a.Def == nil {
		panic(errZeroMessage)
	}
	w.RequireSerial()
	c := ChannelOf(w, a.Def)
	if c.Disabled > 0 {
		return nil, nil
	}
	return c.add(Header{a.Target, a.Priority, c.Bus.NextSerial()}), c.plan
}

// QueueLater has a job queue an event once its query has ended.
func QueueLater(j *core.Job, a Address, payload unsafe.Pointer) {
	if a.Def == nil {
		panic(errZeroMessage)
	}
	j.Later(core.Change{Apply: queueChange, Def: a.Def, Entity: a.Target, Number: a.Priority}, payload)
}

func queueChange(w *core.World, change *core.Change, payload unsafe.Pointer) {
	if c := ChannelOf(w, change.Def); c.Disabled == 0 {
		c.enqueue(Header{change.Entity, change.Number, c.Bus.NextSerial()}, payload)
	}
}

func (c *Channel) enqueue(h Header, data unsafe.Pointer) { c.assign(c.add(h), data) }

func (c *Channel) add(h Header) (payload unsafe.Pointer) {
	l := c.lanes.recent
	if l.priority != h.Priority {
		l = c.laneFor(h.Priority)
	}
	l.events = append(l.events, queued{h.Target, h.Serial})
	c.Bus.added++
	if len(l.events) == 1 {
		l.serial = h.Serial
		c.Bus.activate(l)
	}
	return l.payloads.Push()
}

// laneFor switches to the lane of a priority. An empty lane changes its priority
// freely, so a game that computes priorities does not collect lanes for ever.
func (c *Channel) laneFor(priority int) *lane {
	s := &c.lanes
	if len(s.recent.events) == 0 {
		s.closed = append(s.closed, s.recent)
	} else if s.open == nil {
		s.open = map[int]*lane{s.recent.priority: s.recent}
	} else {
		s.open[s.recent.priority] = s.recent
	}
	l := s.open[priority]
	if last := len(s.closed) - 1; l != nil {
		delete(s.open, priority)
	} else if last >= 0 {
		l, s.closed = s.closed[last], s.closed[:last]
	} else {
		l = c.newLane()
	}
	l.priority, s.recent = priority, l
	return l
}

// take removes the first event of the leading lane, and moves its payload to data.
func (b *Bus) take(l *lane, data unsafe.Pointer) Header {
	if b.added > MaxCascade {
		b.runaway(l.channel)
	}
	first, payload := l.events[l.next], l.payloads.At(l.next)
	l.channel.memory.Copy(data, payload, 1)
	l.channel.memory.Forget(payload)
	l.next++
	if l.next == len(l.events) {
		l.empty()
		b.deactivate()
	} else if len(b.fronts) > 1 {
		l.serial = l.events[l.next].serial
		b.reorder()
	}
	return Header{first.target, l.priority, first.serial}
}

func (l *lane) empty() {
	l.events, l.next = l.events[:0], 0
	l.payloads.Reset()
	if s := &l.channel.lanes; l != s.recent {
		delete(s.open, l.priority)
		s.closed = append(s.closed, l)
	}
}

// queued yields the header and the payload of each event that waits.
func (c *Channel) queued(yield func(Header, unsafe.Pointer) bool) {
	for _, l := range c.lanes.all {
		for i := l.next; i < len(l.events); i++ {
			if !yield(Header{l.events[i].target, l.priority, l.events[i].serial}, l.payloads.At(i)) {
				return
			}
		}
	}
}
