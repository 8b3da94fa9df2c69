package bus

import (
	"errors"
	"maps"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

type snapshot struct {
	state
	disabled []uint32 // by channel
}

func (s *state) copyFrom(src *state) (size int) {
	s.queued, s.serial = src.queued, src.serial
	core.Extend(&s.lanes, len(src.lanes))
	s.lanes = s.lanes[:len(src.lanes)]
	for i, l := range src.lanes {
		s.lanes[i].priority, s.lanes[i].next = l.priority, 0
		size += core.CopySlice(&s.lanes[i].entries, l.entries[l.next:])
	}
	return size
}

// Snapshot implements [core.Store].
func (b *Bus) Snapshot(reuse any) (any, int) {
	s := core.Reuse[snapshot](reuse)
	s.disabled = s.disabled[:0]
	for _, c := range b.Channels {
		s.disabled = append(s.disabled, c.Disabled)
	}
	return s, s.copyFrom(&b.state)
}

// Restore implements [core.Store].
func (b *Bus) Restore(from any) {
	s := core.Reuse[snapshot](from)
	b.copyFrom(&s.state)
	for i, c := range b.Channels {
		if c.Disabled = 0; i < len(s.disabled) {
			c.Disabled = s.disabled[i]
		}
	}
	b.DropEffects()
}

// The field names of these types are part of the save format.
type (
	record struct {
		Serial   uint64
		Queue    []queuedRecord // in the order of delivery
		Disabled map[string]uint32
	}
	queuedRecord struct {
		Serial  uint64
		Message Record
	}
)

var recordType = plain.MustOf[record]()

// Encode implements [core.Section].
func (b *Bus) Encode(e *core.Encoder) {
	r := record{Serial: b.serial}
	for _, l := range b.lanes {
		for _, q := range l.entries[l.next:] {
			r.Queue = append(r.Queue, queuedRecord{q.serial, b.Channels[q.channel].Record(e, q.target, l.priority, q.slot)})
		}
	}
	for _, c := range b.Channels {
		if c.Disabled > 0 {
			if r.Disabled == nil {
				r.Disabled = map[string]uint32{}
			}
			r.Disabled[c.Def.Name()] = c.Disabled
		}
	}
	plain.Encode(&e.Encoder, recordType, &r)
}

// Decode implements [core.Section].
func (b *Bus) Decode(l *core.Loader, raw plain.Raw) error {
	var r record
	if err := plain.Decode(&l.Decoder, recordType, raw, &r); err != nil {
		return err
	}
	b.serial = r.Serial
	for _, q := range r.Queue {
		c, slot, err := q.Message.Load(l)
		if err != nil {
			return err
		}
		if c == nil {
			continue
		}
		// Appending lanes keeps the load linear in the number of events.
		last := len(b.lanes) - 1
		if last < 0 || b.lanes[last].priority < q.Message.Priority {
			b.lanes = append(b.lanes, lane{priority: q.Message.Priority})
			last++
		} else if b.lanes[last].priority > q.Message.Priority {
			return errors.New("the queue is out of order")
		}
		b.lanes[last].entries = append(b.lanes[last].entries, entry{q.Message.Target, q.Serial, c.Index, slot})
		b.queued++
	}
	for _, name := range slices.Sorted(maps.Keys(r.Disabled)) {
		c, err := Resolve(l, name)
		if err != nil {
			return err
		}
		if c != nil {
			c.Disabled = r.Disabled[name]
		}
	}
	return nil
}
