package systems

import (
	"iter"
	"math/bits"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
)

var (
	movers  = ecs.NewViewResource[moverSet]("tickwork.movers")
	walkers = ecs.NewQuery1(Walker)
)

// A moverSet caches which walkers are walking or being pushed, by slot. A tag would do the same,
// but each start and stop would then move the entity between archetypes.
type moverSet struct {
	stale  bool // since a restore; the next visit rebuilds it
	count  int
	groups []moverGroup
	crowd  crowd
	widest float64 // no walker has a larger radius

	space   *space
	jostled []stride // of the running tick
	found   []uint32
}

const groupSize = 64

// A moverGroup has the walkers of neighbouring slots.
type moverGroup struct {
	walking uint64 // a bit for each slot
	movers  *[groupSize]mover
}

// A mover's pointers hold until a component is dropped or the state is restored,
// and the set hears of both.
type mover struct {
	entity   ecs.Entity
	body     *Body
	location *Location
}

// follow keeps the set in step with the bodies and positions that come and go in w.
func (m *moverSet) follow(w *ecs.World) {
	m.space = spaces.Get(w)
	Walker.OnStore(w, func(w *ecs.World, e ecs.Entity, b *Body) {
		if b.refit(w, e) {
			b.stir(w)
		}
		m.note(w, e, b)
	})
	Walker.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Body) { m.drop(e) })
	Position.OnStore(w, func(w *ecs.World, e ecs.Entity, _ *Location) {
		if b := ecs.DirectIn(w, Walker).Get(e); b != nil {
			m.note(w, e, b)
		}
	})
	Position.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Location) { m.drop(e) })
	w.OnRestore(func(*ecs.World) { m.stale = true })
}

// note brings all that the set knows of one walker up to date.
func (m *moverSet) note(w *ecs.World, e ecs.Entity, b *Body) {
	l := locationOf(w, e)
	if l == nil {
		m.drop(e)
		return
	}
	if b.Radius > m.widest {
		m.widest = min(b.Radius, nav.MaxRadius)
	}
	m.crowd.file(e, b, l.point)
	if b.State() != Walking && b.restless == 0 {
		m.remove(e)
		return
	}
	for e.Slot()/groupSize >= len(m.groups) {
		m.groups = append(m.groups, moverGroup{})
	}
	g := &m.groups[e.Slot()/groupSize]
	if g.movers == nil {
		g.movers = new([groupSize]mover)
	}
	bit := uint64(1) << (e.Slot() % groupSize)
	m.count += bits.OnesCount64(bit &^ g.walking)
	g.walking |= bit
	g.movers[e.Slot()%groupSize] = mover{e, b, l}
}

func (m *moverSet) drop(e ecs.Entity) {
	m.remove(e)
	m.crowd.table.Remove(uint32(e.Slot()))
}

func (m *moverSet) remove(e ecs.Entity) {
	if group := e.Slot() / groupSize; group < len(m.groups) {
		g, bit := &m.groups[group], uint64(1)<<(e.Slot()%groupSize)
		m.count -= bits.OnesCount64(bit & g.walking)
		g.walking &^= bit
	}
}

// all yields those that walk when it comes to their slot, in the order of a query.
func (m *moverSet) all() iter.Seq[*mover] {
	return func(yield func(*mover) bool) {
		for i := 0; i < len(m.groups) && m.count > 0; i++ {
			movers := m.groups[i].movers
			for left := m.groups[i].walking; left != 0; left = m.groups[i].walking & (-left ^ left) {
				if !yield(&movers[bits.TrailingZeros64(left)%groupSize]) {
					return
				}
			}
		}
	}
}

// current returns m, once it has been rebuilt after a restore.
func (m *moverSet) current(w *ecs.World) *moverSet {
	if !m.stale {
		return m
	}
	m.crowd.table.Reset()
	for i := range m.groups {
		m.groups[i].walking = 0
	}
	m.stale, m.count = false, 0
	bodies := ecs.DirectIn(w, Walker)
	for e := range walkers.Entities(w) {
		m.note(w, e, bodies.Get(e))
	}
	return m
}
