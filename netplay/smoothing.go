package netplay

import (
	"math"
	"math/bits"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/systems"
)

const (
	// halfLife is how soon half of a correction's jump has been shown.
	halfLife = 50 * time.Millisecond
	// negligible is an offset, in cells, that no one can see.
	negligible = 1.0 / 1024
)

var positioned = ecs.NewQuery1(systems.Position)

// smoothing hides the jumps that corrections make.
type smoothing struct {
	snapBeyond     float64
	fraction       float64 // at which the last frame was drawn
	offsets, spare map[ecs.Entity]geom.Vec

	seen    []sighting // by slot, as the last correction began
	touched []uint64   // a bit for each slot whose position may have changed since
}

func newSmoothing(snapBeyond float64) smoothing {
	return smoothing{snapBeyond: snapBeyond, offsets: map[ecs.Entity]geom.Vec{}, spare: map[ecs.Entity]geom.Vec{}}
}

type sighting struct {
	entity ecs.Entity
	at     systems.Location
}

// Offset returns what to add to an entity's interpolated [systems.Position] when
// drawing it. A correction that moves the entity sets it, so that the picture does
// not jump, and it fades within a quarter of a second. host adds it by itself.
func (s *Session) Offset(e ecs.Entity) geom.Vec { return s.smoothing.offsets[e] }

// follow has the smoothing hear which positions change in the drawn game, so that those
// at rest cost a correction nothing.
func (m *smoothing) follow(w *ecs.World) {
	if m.snapBeyond < 0 || !w.Uses(systems.Position) {
		return
	}
	for e := range positioned.Entities(w) {
		m.touch(e.Slot())
	}
	touch := func(_ *ecs.World, e ecs.Entity, _ *systems.Location) { m.touch(e.Slot()) }
	systems.Position.OnStore(w, touch)
	systems.Position.OnDrop(w, touch)
	if w.Uses(systems.Owner) { // or the game has no Space, and nothing can call MoveTo
		//tickvet:ignore the smoothing is the view's
		systems.OnMove(w, func(_ *ecs.World, move systems.Move) { m.touch(move.Entity.Slot()) })
	}
	w.OnReplace(func(_ *ecs.World, r ecs.Replacement) {
		for slot := range r.Changed(systems.Position) {
			m.touch(slot)
		}
	})
}

func (m *smoothing) touch(slot int) {
	if slot >= len(m.seen) {
		core.Extend(&m.seen, slot+1)
		core.Extend(&m.touched, slot/64+1)
	}
	m.touched[slot/64] |= 1 << (slot % 64)
}

func (m *smoothing) touchedSlots(yield func(slot int) bool) {
	for i, left := range m.touched {
		for ; left != 0; left &= left - 1 {
			if !yield(64*i + bits.TrailingZeros64(left)) {
				return
			}
		}
	}
}

// before notes where each entity is.
func (m *smoothing) before(w *ecs.World) {
	if len(m.seen) == 0 {
		return
	}
	positions, slots := ecs.DirectIn(w, systems.Position), coreOf(w).Entities()
	positions.Flush()
	for slot := range m.touchedSlots {
		m.seen[slot] = sighting{}
		if slot < len(slots.Generations) {
			if e := ecs.Entity(slots.At(uint32(slot))); positions.Get(e) != nil {
				m.seen[slot] = sighting{e, *positions.Get(e)}
			}
		}
	}
	clear(m.touched)
}

// after sets the offsets that would draw each entity where it was drawn before.
func (m *smoothing) after(w *ecs.World, now func(ecs.Entity) ecs.Entity) {
	if len(m.seen) == 0 {
		return
	}
	earlier := m.offsets
	m.offsets, m.spare = m.spare, earlier
	clear(m.offsets)
	for e, offset := range earlier {
		m.offsets[now(e)] = offset
	}
	positions := ecs.DirectIn(w, systems.Position)
	for slot := range m.touchedSlots {
		was, e := &m.seen[slot].at, now(m.seen[slot].entity)
		l := positions.Get(e)
		if l == nil || *l == *was {
			continue
		}
		m.offsets[e] = m.offsets[e].Add(was.Interpolated(w, m.fraction)).Sub(l.Interpolated(w, m.fraction))
		if m.offsets[e].Len() >= m.snapBeyond {
			delete(m.offsets, e)
		}
	}
	delete(m.offsets, ecs.None)
}

func (m *smoothing) fade(elapsed time.Duration) {
	left := math.Exp2(-elapsed.Seconds() / halfLife.Seconds())
	for e, offset := range m.offsets {
		m.offsets[e] = offset.Scale(left)
		if offset.Len()*left < negligible {
			delete(m.offsets, e)
		}
	}
}
