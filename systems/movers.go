package systems

import (
	"math/bits"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
)

var (
	movers  = ecs.NewViewResource[moverSet]("tickwork.movers")
	walkers = ecs.NewQuery1(Walker)
)

// A moverSet caches which walkers are walking, by slot. A tag would do the same,
// but each start and stop would then move the entity between archetypes.
type moverSet struct {
	epoch uint64
	count int
	pages []uint64 // a bit for each slot
}

// moversOf returns the set, which it rebuilds after a restore.
func moversOf(w *ecs.World) *moverSet {
	m := movers.Get(w)
	if m.epoch != w.Epoch() {
		clear(m.pages)
		m.epoch, m.count = w.Epoch(), 0
		walkers.Each(w, m.note)
	}
	return m
}

func (m *moverSet) note(e ecs.Entity, b *Body) {
	slot := core.Handle(e).Index()
	page, bit := int(slot/core.PageSize), uint64(1)<<(slot%core.PageSize)
	switch walking, listed := b.State() == Walking, page < len(m.pages) && m.pages[page]&bit != 0; {
	case walking && !listed:
		core.Extend(&m.pages, page+1)
		m.pages[page] |= bit
		m.count++
	case listed && !walking:
		m.pages[page] &^= bit
		m.count--
	}
}

// each visits in the order of a query, and as fast. visit may start or stop only
// its own walker.
func (m *moverSet) each(w *core.World, visit func(e ecs.Entity, b *Body, l *Location)) {
	bodies, places := w.Column(core.DefOf(Walker)), w.Column(core.DefOf(Position))
	for page, left := uint32(0), m.count; left > 0; page++ {
		left -= bits.OnesCount64(m.pages[page])
		// A hook may have given an order to a walker that was going.
		set := m.pages[page] & bodies.Present(page) & places.Present(page)
		if set == 0 {
			continue
		}
		b, l := core.Page[Body](bodies, page), core.Page[Location](places, page)
		for ; set != 0; set &= set - 1 {
			i := uint32(bits.TrailingZeros64(set)) % core.PageSize
			visit(ecs.Entity(w.Entities().At(page*core.PageSize+i)), &b[i], &l[i])
		}
	}
}
