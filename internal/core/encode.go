package core

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// A Section is a store with a part of its own in the encoded state.
type Section interface {
	// Encode writes one value, or nothing if the store is as new.
	Encode(e *Encoder)
	// Decode reads that value into the store of a blank world.
	Decode(l *Loader, raw plain.Raw) error
}

// An Encoder writes a world's state.
type Encoder struct {
	plain.Encoder
	// Strict also refuses values whose Validate method would stop a load.
	Strict bool

	raws []byte // for a digest: the buffer that results of EncodeRaw are cut from
}

// EncodeValue writes a value of definition d. The first value that fails sets
// e.Err, and the others are written all the same.
func (e *Encoder) EncodeValue(d *Def, value unsafe.Pointer) {
	failed := e.Err != nil
	if e.Strict && !failed {
		e.Err = d.spec.Type.Validate(value)
	}
	e.Value(d.spec.Type, value)
	if e.Err != nil && !failed {
		e.Err = fmt.Errorf("%s: %w", d.spec.key(), e.Err)
	}
}

// EncodeRaw returns a value of definition d, for a record that is written later.
func (e *Encoder) EncodeRaw(d *Def, value unsafe.Pointer) plain.Raw {
	start := len(e.Bytes)
	e.EncodeValue(d, value)
	if !e.Digest {
		return e.Cut(start)
	}
	if len(e.Bytes)-start > cap(e.raws)-len(e.raws) {
		e.raws = make([]byte, 0, max(len(e.Bytes)-start, 4<<10))
	}
	raw := append(e.raws[len(e.raws):], e.Bytes[start:]...)
	e.raws, e.Bytes = e.raws[:len(e.raws)+len(raw)], e.Bytes[:start]
	return slices.Clip(raw)
}

// AppendRecord appends one of total records to a list that is encoded later. For a
// digest it writes the record at once, and leaves the list empty.
func AppendRecord[T any](e *Encoder, plan *plain.Type, list []T, total int, record T) []T {
	if !e.Digest {
		return append(slices.Grow(list, total-len(list)), record)
	}
	list = append(list, record)
	plain.Encode(&e.Encoder, plan, &list[0])
	return list[:0]
}

// WorldKey names the section that every state has. It sorts before all others.
const WorldKey = "world"

type worldRecord struct {
	Tick     int64
	Rate     int
	Rand     uint64
	Entities Slots
}

var worldRecordType = plain.MustOf[worldRecord]()

// Encode appends the state as a map from section key to section. The bytes do
// not depend on the platform, on the order of Use or on unused definitions.
func (w *World) Encode(e *Encoder) {
	w.Settle()
	start, count := len(e.Bytes), 1
	e.Text(WorldKey)
	plain.Encode(&e.Encoder, worldRecordType, &worldRecord{w.tick, w.rate, w.rand, w.entities.Saved()})

	for _, entry := range w.sections() {
		beforeKey := len(e.Bytes)
		e.Text(entry.def.spec.key())
		afterKey := len(e.Bytes)
		entry.store.(Section).Encode(e)
		if len(e.Bytes) == afterKey {
			e.Bytes = e.Bytes[:beforeKey]
		} else {
			count++
		}
	}
	if e.Digest {
		return // it needs no count, and inserting one moves all the bytes
	}
	var head plain.Encoder
	head.Map(count)
	e.Bytes = slices.Insert(e.Bytes, start, head.Bytes...)
	if e.Strict {
		w.views.rememberBirths(e.Bytes[start:])
	}
}

// sections returns the stores that are sections, in CBOR's order of keys.
func (w *World) sections() []declared {
	sections := slices.DeleteFunc(slices.Clone(w.declared), func(entry declared) bool {
		_, ok := entry.store.(Section)
		return !ok
	})
	slices.SortFunc(sections, func(a, b declared) int {
		x, y := a.def.spec.key(), b.def.spec.key()
		return cmp.Or(len(x)-len(y), cmp.Compare(x, y))
	})
	return sections
}
