package systems

import (
	"iter"
	"math/bits"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
)

var movers = ecs.NewViewResource[moverSet]("tickwork.movers")

// A moverSet caches which walkers are walking or being pushed, by slot. A tag would do the same,
// but each start and stop would then move the entity between archetypes.
type moverSet struct {
	count  int
	groups []moverGroup
	crowd  crowd
	widest float64 // no walker has a larger radius

	space   *space
	jostled []stride // of the running tick
	found   []uint32

	// What feelAll shares among the cores.
	feelPart   func(job *ecs.Job, part int)
	partsFound [feelParts]struct {
		slots []uint32
		_     [64]byte // so that two cores write to two cache lines
	}
}

const groupSize = 64

// A moverGroup has the walkers of neighbouring slots.
type moverGroup struct {
	walking uint64 // a bit for each slot
	movers  *[groupSize]mover
}

// A mover's pointers hold until a component is dropped or a restore changes it,
// and the set hears of both.
type mover struct {
	entity   ecs.Entity
	body     *Body
	location *Location
}

// follow keeps the set in step with the bodies and positions that come and go in w.
func (m *moverSet) follow(w *ecs.World) {
	m.space = spaces.Get(w)
	m.feelPart = func(_ *ecs.Job, part int) {
		m.feel(m.jostled[part*len(m.jostled)/feelParts:(part+1)*len(m.jostled)/feelParts], &m.partsFound[part].slots)
	}
	Walker.OnStore(w, func(w *ecs.World, e ecs.Entity, b *Body) {
		if b.refit(w, e) {
			b.stir(w)
		}
		m.note(w, e, b)
	})
	Walker.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Body) { m.drop(e.Slot()) })
	Position.OnStore(w, func(w *ecs.World, e ecs.Entity, _ *Location) {
		if b := ecs.DirectIn(w, Walker).Get(e); b != nil {
			m.note(w, e, b)
		}
	})
	Position.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Location) { m.drop(e.Slot()) })
	w.OnReplace(m.mend)
}

// note brings all that the set knows of one walker up to date.
func (m *moverSet) note(w *ecs.World, e ecs.Entity, b *Body) {
	l := locationOf(w, e)
	if l == nil {
		m.drop(e.Slot())
		return
	}
	if b.Radius > m.widest {
		m.widest = min(b.Radius, nav.MaxRadius)
	}
	m.crowd.file(e, b, l.point)
	if b.State() != Walking && b.restless == 0 {
		m.remove(e.Slot())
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

func (m *moverSet) drop(slot int) {
	m.remove(slot)
	m.crowd.table.Remove(uint32(slot))
}

func (m *moverSet) remove(slot int) {
	if group := slot / groupSize; group < len(m.groups) {
		g, bit := &m.groups[group], uint64(1)<<(slot%groupSize)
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

// A crowd of at least largeCrowd is felt on all cores, in feelParts parts.
const largeCrowd, feelParts = 2000, 32

// feelAll has each jostled walker feel its neighbours.
func (m *moverSet) feelAll(w *ecs.World) {
	if len(m.jostled) < largeCrowd {
		m.feel(m.jostled, &m.found)
	} else {
		ecs.ParallelParts(w, feelParts, m.feelPart) //tickvet:ignore each part writes its own strides and its own buffer
	}
}

func (m *moverSet) feel(strides []stride, found *[]uint32) {
	for i := range strides {
		m.crowd.feel(&strides[i], found)
	}
}

// mend follows a restore.
func (m *moverSet) mend(w *ecs.World, r ecs.Replacement) {
	bodies := ecs.DirectIn(w, Walker)
	for slot, e := range r.Changed(Walker, Position) {
		if b := bodies.Get(e); b != nil {
			m.note(w, e, b)
		} else {
			m.drop(slot)
		}
	}
}
