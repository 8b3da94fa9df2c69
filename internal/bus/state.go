package bus

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// Snapshot implements [core.Store]. The queued events are the channels' to copy.
func (b *Bus) Snapshot(reuse any) (any, int) {
	serial := core.Reuse[uint64](reuse)
	*serial = b.serial
	return serial, 0
}

// Restore implements [core.Store].
func (b *Bus) Restore(snapshot any) {
	b.serial = *core.Reuse[uint64](snapshot)
	b.discard()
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

func (q queuedRecord) compare(other queuedRecord) int {
	return cmp.Or(cmp.Compare(q.Message.Priority, other.Message.Priority), cmp.Compare(q.Serial, other.Serial))
}

var recordType = plain.MustOf[record]()

// Encode implements [core.Section].
func (b *Bus) Encode(e *core.Encoder) {
	r := record{Serial: b.serial}
	for _, c := range b.Channels {
		for h, data := range c.queued {
			r.Queue = append(r.Queue, queuedRecord{h.Serial, Record{Event: c.Def.Name(), Target: h.Target, Priority: h.Priority, Data: e.EncodeRaw(c.Def, data)}})
		}
		if c.Disabled > 0 {
			if r.Disabled == nil {
				r.Disabled = map[string]uint32{}
			}
			r.Disabled[c.Def.Name()] = c.Disabled
		}
	}
	slices.SortFunc(r.Queue, queuedRecord.compare)
	plain.Encode(&e.Encoder, recordType, &r)
}

// Decode implements [core.Section].
func (b *Bus) Decode(l *core.Loader, raw plain.Raw) error {
	var r record
	if err := plain.Decode(&l.Decoder, recordType, raw, &r); err != nil {
		return err
	}
	b.serial = r.Serial
	for i, q := range r.Queue {
		if q.Serial > r.Serial || i > 0 && r.Queue[i-1].compare(q) >= 0 {
			return errors.New("the queue is out of order")
		}
		c, kept, err := q.Message.Command(l)
		if err != nil {
			return err
		}
		if kept {
			ChannelOf(l.World, c.def).enqueue(Header{c.target, c.priority, q.Serial}, c.data())
		}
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
