package bus

import (
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A Mailbox is the store of an event type: its channel and its waiting events.
type Mailbox[T any] struct {
	Channel // first, so that code without T can look the store up as a Channel
	// Pool holds the payloads of delay tasks.
	Pool core.Pool[T]

	plan   *plain.Type
	lanes  []*Lane[T]
	recent *Lane[T]         // the lane that was sent to last
	open   map[int]*Lane[T] // by priority; nil while there is only one lane
	closed []*Lane[T]
}

// A Lane is the first-in, first-out queue of one type at one priority.
type Lane[T any] struct {
	front
	letters []letter[T]
	next    int
}

type letter[T any] struct {
	target core.Handle
	serial uint64
	data   T
}

// NewMailbox adds a channel to the world's bus.
func NewMailbox[T any](w *core.World, d *core.Def) *Mailbox[T] {
	b := Of(w)
	m := &Mailbox[T]{Pool: core.NewPool[T](d), plan: core.SpecOf(d).Type}
	m.Channel = Channel{Bus: b, Def: d, Index: uint32(len(b.Channels)), Values: &m.Pool, typed: m}
	m.recent = m.newLane()
	b.Channels = append(b.Channels, &m.Channel)
	return m
}

func (m *Mailbox[T]) newLane() *Lane[T] {
	l := &Lane[T]{front: front{channel: &m.Channel, lane: len(m.lanes)}}
	m.lanes = append(m.lanes, l)
	return l
}

// Send queues a deep copy of data, unless the type is disabled.
func (m *Mailbox[T]) Send(target core.Handle, priority int, data T) {
	if m.Disabled == 0 {
		m.enqueue(target, priority, m.Bus.NextSerial(), data)
	}
}

func (m *Mailbox[T]) enqueue(target core.Handle, priority int, serial uint64, data T) {
	l := m.recent
	if l.priority != priority {
		l = m.laneFor(priority)
	}
	n := len(l.letters)
	if n == cap(l.letters) {
		l.letters = append(l.letters, letter[T]{})
	}
	l.letters = l.letters[:n+1]
	last := &l.letters[n]
	last.target, last.serial, last.data = target, serial, data
	plain.Detach(m.plan, &last.data)
	m.Bus.added++
	if n == 0 {
		l.serial = serial
		m.Bus.activate(&l.front)
	}
}

// laneFor switches to the lane of a priority. An empty lane changes its priority
// freely, so a game that computes priorities does not collect lanes for ever.
func (m *Mailbox[T]) laneFor(priority int) *Lane[T] {
	if len(m.recent.letters) == 0 {
		m.closed = append(m.closed, m.recent)
	} else if m.open == nil {
		m.open = map[int]*Lane[T]{m.recent.priority: m.recent}
	} else {
		m.open[m.recent.priority] = m.recent
	}
	l := m.open[priority]
	if last := len(m.closed) - 1; l != nil {
		delete(m.open, priority)
	} else if last >= 0 {
		l, m.closed = m.closed[last], m.closed[:last]
	} else {
		l = m.newLane()
	}
	l.priority, m.recent = priority, l
	return l
}

// Leading returns the lane whose first event leaves the queue next, if that is
// one of this mailbox.
func (m *Mailbox[T]) Leading() *Lane[T] {
	if fronts := m.Bus.fronts; len(fronts) > 0 && fronts[0].channel == &m.Channel {
		return m.lanes[fronts[0].lane]
	}
	return nil
}

// Take removes the first event of the leading lane, and moves its payload to data.
func (m *Mailbox[T]) Take(l *Lane[T], data *T) Header {
	b := m.Bus
	if b.added > MaxCascade {
		b.runaway(&m.Channel)
	}
	first := &l.letters[l.next]
	h := Header{first.target, l.priority, first.serial}
	var zero T
	*data, first.data = first.data, zero
	l.next++
	if l.next == len(l.letters) {
		m.empty(l)
		b.deactivate()
	} else if len(b.fronts) > 1 {
		l.serial = l.letters[l.next].serial
		b.reorder()
	}
	return h
}

func (m *Mailbox[T]) empty(l *Lane[T]) {
	l.letters, l.next = l.letters[:0], 0
	if l != m.recent {
		delete(m.open, l.priority)
		m.closed = append(m.closed, l)
	}
}

func (m *Mailbox[T]) discard() {
	for _, l := range m.lanes {
		if len(l.letters) > 0 {
			clear(l.letters)
			m.empty(l)
		}
	}
}

type mailboxSnapshot[T any] struct {
	pool     any
	disabled uint32
	headers  []Header
	payloads []T
	arena    plain.Arena
}

// Snapshot implements [core.Store].
func (m *Mailbox[T]) Snapshot(reuse any) (snapshot any, size int) {
	s := core.Reuse[mailboxSnapshot[T]](reuse)
	s.pool, size = m.Pool.Snapshot(s.pool)
	s.disabled, s.headers, s.payloads = m.Disabled, s.headers[:0], s.payloads[:0]
	for _, l := range m.lanes {
		for i := l.next; i < len(l.letters); i++ {
			queued := &l.letters[i]
			s.headers = append(s.headers, Header{queued.target, l.priority, queued.serial})
			s.payloads = append(s.payloads, queued.data)
		}
	}
	s.arena.Reset()
	plain.DetachAll(m.plan, s.payloads, &s.arena)
	return s, size + s.arena.Size() + core.BufferSize(s.headers) + core.BufferSize(s.payloads)
}

// Restore implements [core.Store]. The bus has been restored, and so emptied.
func (m *Mailbox[T]) Restore(snapshot any) {
	s := core.Reuse[mailboxSnapshot[T]](snapshot)
	m.Pool.Restore(s.pool)
	m.Disabled = s.disabled
	for i, h := range s.headers {
		m.enqueue(h.Target, h.Priority, h.Serial, s.payloads[i])
	}
}

func (m *Mailbox[T]) appendQueued(records []queuedRecord, e *core.Encoder) []queuedRecord {
	for _, l := range m.lanes {
		for i := l.next; i < len(l.letters); i++ {
			queued := &l.letters[i]
			message := Record{Event: m.Def.Name(), Target: queued.target, Priority: l.priority, Data: core.EncodeRaw(e, m.Def, &queued.data)}
			records = append(records, queuedRecord{queued.serial, message})
		}
	}
	return records
}

func (m *Mailbox[T]) payloadAt(data any) payload {
	p := &payloadOf[T]{*data.(*T)}
	plain.Detach(m.plan, &p.data)
	return p
}

func (m *Mailbox[T]) decodePayload(l *core.Loader, raw plain.Raw) (payload, error) {
	p := new(payloadOf[T])
	return p, core.DecodeValue(l, m.Def, raw, &p.data)
}
