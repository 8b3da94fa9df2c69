package netplay

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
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
	seen           []sighting
	offsets, spare map[ecs.Entity]geom.Vec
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

// before notes where each entity is.
func (m *smoothing) before(w *ecs.World) {
	m.seen = m.seen[:0]
	if m.snapBeyond < 0 || !w.Uses(systems.Position) {
		return
	}
	positions := ecs.DirectIn(w, systems.Position)
	for e := range positioned.Entities(w) {
		m.seen = append(m.seen, sighting{e, *positions.Get(e)})
	}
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
	for i := range m.seen {
		was, e := &m.seen[i].at, now(m.seen[i].entity)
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
