package netplay

import (
	"hash/maphash"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
)

// births knows the entities that the drawn game has spawned in ticks that are not
// confirmed. When those ticks run again an entity may get another handle, and its
// own may go to another entity, so each has an identity apart from its handle.
type births struct {
	session    *Session
	seed       maphash.Seed
	list       []birth // in order
	identified int     // how many of them
	byHandle   map[ecs.Entity]identity

	correcting bool
	before     map[ecs.Entity]identity // byHandle as it was before the correction
}

type birth struct {
	entity   ecs.Entity
	tick     int64
	sequence int64 // of this player's command, if that spawned it
}

// An identity stays the same if the ticks spawn the same entity again. For what a
// player's command spawns, it is that command and the kinds of component, so the
// command may come late. For the rest it is the tick and all the values. Twins
// are told apart by their order. It is even, so it is never a handle.
type identity uint64

func newBirths(s *Session) births {
	return births{session: s, seed: maphash.MakeSeed(), byHandle: map[ecs.Entity]identity{}, before: map[ecs.Entity]identity{}}
}

// note hears each spawn of the drawn game.
func (b *births) note(e core.Handle) {
	s := b.session
	if s.drawn.tick() <= s.confirmed.tick() && !b.correcting {
		return
	}
	next := birth{entity: ecs.Entity(e), tick: s.drawn.tick()}
	if busOf(s.drawn.World()).Sender == s.player {
		next.sequence = s.drawn.current
	}
	b.list = append(b.list, next)
}

// identify follows each tick of the drawn game.
func (b *births) identify() {
	if b.identified == len(b.list) {
		return
	}
	w, twins := coreOf(b.session.drawn.World()), map[uint64]int{}
	for _, born := range b.list[b.identified:] {
		var h maphash.Hash
		h.SetSeed(b.seed)
		if born.sequence != 0 {
			maphash.WriteComparable(&h, born.sequence)
			w.SavedComponents(core.Handle(born.entity), func(d *core.Def) { maphash.WriteComparable(&h, d) })
		} else {
			maphash.WriteComparable(&h, [2]uint64{uint64(born.tick), w.Birth(core.Handle(born.entity))})
		}
		kind := h.Sum64()
		twins[kind]++
		maphash.WriteComparable(&h, twins[kind])
		b.byHandle[born.entity] = identity(h.Sum64() &^ 1)
	}
	b.identified = len(b.list)
}

func (b *births) has(e ecs.Entity) bool {
	_, predicted := b.byHandle[e]
	return predicted
}

// stable returns what stands for e on both sides of a correction.
func (b *births) stable(e ecs.Entity) ecs.Entity {
	if id, predicted := b.byHandle[e]; predicted {
		return ecs.Entity(id)
	}
	return e
}

// retire forgets the births that are confirmed.
func (b *births) retire(tick int64) {
	n := 0
	for ; n < b.identified && b.list[n].tick <= tick; n++ {
		delete(b.byHandle, b.list[n].entity)
	}
	b.list, b.identified = slices.Delete(b.list, 0, n), b.identified-n
}

// restart begins a correction.
func (b *births) restart() {
	clear(b.before)
	b.before, b.byHandle = b.byHandle, b.before
	b.list, b.identified, b.correcting = b.list[:0], 0, true
}

// finish ends a correction. The result turns a handle from before it into the one
// that the same entity has now, or into [ecs.None].
func (b *births) finish() (now func(ecs.Entity) ecs.Entity) {
	b.correcting = false
	if len(b.before) == 0 {
		return func(e ecs.Entity) ecs.Entity { return e }
	}
	handles := make(map[identity]ecs.Entity, len(b.byHandle))
	for e, id := range b.byHandle {
		handles[id] = e
	}
	return func(e ecs.Entity) ecs.Entity {
		if id, predicted := b.before[e]; predicted {
			return handles[id]
		}
		return e
	}
}
