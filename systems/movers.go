package systems

import (
	"math/bits"

	"github.com/tickwork/tickwork/ecs"
)

var (
	movers  = ecs.NewViewResource[moverSet]("tickwork.movers")
	walkers = ecs.NewQuery1(Walker)
)

// A moverSet caches which walkers are walking, by slot. A tag would do the same,
// but each start and stop would then move the entity between archetypes.
type moverSet struct {
	stale  bool // since a restore; the next visit rebuilds it
	count  int
	groups []moverGroup
}

const groupSize = 64

// A moverGroup has the walkers of neighbouring slots.
type moverGroup struct {
	walking  uint64 // a bit for each slot
	entities *[groupSize]ecs.Entity
}

// follow keeps the set in step with the bodies that come and go in w.
func (m *moverSet) follow(w *ecs.World) {
	Walker.OnStore(w, func(_ *ecs.World, e ecs.Entity, b *Body) { m.note(e, b) })
	Walker.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Body) { m.set(e, false) })
	w.OnRestore(func(*ecs.World) { m.stale = true })
}

func (m *moverSet) note(e ecs.Entity, b *Body) { m.set(e, b.State() == Walking) }

func (m *moverSet) set(e ecs.Entity, walking bool) {
	group, bit := e.Slot()/groupSize, uint64(1)<<(e.Slot()%groupSize)
	listed := group < len(m.groups) && m.groups[group].walking&bit != 0
	switch {
	case walking && !listed:
		for group >= len(m.groups) {
			m.groups = append(m.groups, moverGroup{})
		}
		g := &m.groups[group]
		if g.entities == nil {
			g.entities = new([groupSize]ecs.Entity)
		}
		g.walking |= bit
		g.entities[e.Slot()%groupSize] = e
		m.count++
	case listed && !walking:
		m.groups[group].walking &^= bit
		m.count--
	}
}

func (m *moverSet) rebuild(w *ecs.World) {
	for i := range m.groups {
		m.groups[i].walking = 0
	}
	m.stale, m.count = false, 0
	walkers.Each(w, m.note)
}

// each visits those that walk when it comes to their slot, in the order of a query.
func (m *moverSet) each(w *ecs.World, visit func(e ecs.Entity, b *Body, l *Location)) {
	if m.stale {
		m.rebuild(w)
	}
	bodies, places := Walker.In(w), Position.In(w)
	for i := 0; i < len(m.groups) && m.count > 0; i++ {
		for left := m.groups[i].walking; left != 0; left = m.groups[i].walking & (-left ^ left) {
			e := m.groups[i].entities[bits.TrailingZeros64(left)%groupSize]
			// A hook may have given an order to a walker that was losing its position.
			if b, l := bodies.Get(e), places.Get(e); l != nil && b.State() == Walking {
				visit(e, b, l)
			}
		}
	}
}
