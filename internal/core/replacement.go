package core

import "math/bits"

// A Cause is why the state was replaced.
type Cause uint8

// The causes: see their namesakes in package ecs.
const (
	Restored Cause = iota + 1
	Loaded
	Rewound
	Corrected
	Tried
)

// A Replacement is the one notice that the whole state has been replaced.
type Replacement struct{ Why Cause }

// OnReplace has hear called after each [World.Restore].
func (w *World) OnReplace(hear func(Replacement)) (cancel func()) { return w.replaced.Add(hear) }

// Epoch counts the replacements. It is not state.
func (w *World) Epoch() uint64 { return w.epoch }

func (w *World) announce(r Replacement) {
	if r.Why == Restored && w.redoing != 0 {
		r.Why = w.redoing
	}
	for _, listener := range w.replaced.Current() {
		if listener.Call != nil {
			listener.Call.(func(Replacement))(r)
		}
	}
}

// changes is what the latest restore has changed, besides each column's own list.
type changes struct {
	slots   []uint64 // by page: a bit for each slot that got another entity, or none
	all     bool     // every value counts as changed
	doubted bool     // and will in the next restore
}

func (c *changes) slotsIn(number int) uint64 {
	switch {
	case c.all:
		return fullPage
	case number < len(c.slots):
		return c.slots[number]
	}
	return 0
}

// DoubtCaches follows a panic, which may have left a cache half changed. The next restore
// counts every value as changed.
func (w *World) DoubtCaches() { w.changes.doubted = true }

// EachChanged yields, in order, each entity index at which the latest restore may have
// changed, moved, added or removed a value of one of the columns. e is zero if the slot is empty.
func (w *World) EachChanged(columns []*Column, yield func(index uint32, e Handle) bool) {
	pages := 0
	for _, c := range columns {
		pages = max(pages, len(c.changed))
	}
	for number := range pages {
		var left uint64
		for _, c := range columns {
			if number < len(c.changed) {
				left |= c.changed[number]
			}
		}
		for ; left != 0; left &= left - 1 {
			index, e := uint32(number*PageSize+bits.TrailingZeros64(left)), Handle(0)
			if int(index) < len(w.entities.Generations) && w.entities.Generations[index]&1 == 1 {
				e = w.entities.At(index)
			}
			if !yield(index, e) {
				return
			}
		}
	}
}
