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
	epoch    uint64
	count    int
	words    []uint64
	entities []ecs.Entity
}

// moversOf returns the set, which it rebuilds after a restore.
func moversOf(w *ecs.World) *moverSet {
	m := movers.Get(w)
	if m.epoch != w.Epoch() {
		clear(m.words)
		m.epoch, m.count = w.Epoch(), 0
		walkers.Each(w, m.note)
	}
	return m
}

func (m *moverSet) note(e ecs.Entity, b *Body) {
	slot := core.Handle(e).Index()
	word, bit := int(slot/64), uint64(1)<<(slot%64)
	switch walking, listed := b.State() == Walking, word < len(m.words) && m.words[word]&bit != 0; {
	case walking:
		for word >= len(m.words) {
			m.words, m.entities = append(m.words, 0), append(m.entities, make([]ecs.Entity, 64)...)
		}
		if m.entities[slot] = e; !listed {
			m.words[word] |= bit
			m.count++
		}
	case listed:
		m.words[word] &^= bit
		m.count--
	}
}

// each visits in the order of a query. visit may start or stop only its own walker.
func (m *moverSet) each(visit func(e ecs.Entity)) {
	for word, left := 0, m.count; left > 0; word++ {
		for set := m.words[word]; set != 0; set &= set - 1 {
			left--
			visit(m.entities[word*64+bits.TrailingZeros64(set)])
		}
	}
}
