package netplay

import (
	"hash/maphash"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
)

// births knows the entities that the drawn game has spawned in ticks that are not
// confirmed. When those ticks run again an entity may get another handle, and its
// own may go to another entity, so each has an identity apart from its handle.
type births struct {
	session  *Session
	seed     maphash.Seed
	list     []birth // in order
	byHandle map[ecs.Entity]identity

	correcting bool
	before     map[ecs.Entity]identity // byHandle as it was before the correction
}

type birth struct {
	entity ecs.Entity
	tick   int64
}

// An identity stays the same if the ticks spawn the same entity again. For what a
// player's command spawns, it is that command and the kinds of component, so the
// command may come late. For the rest it is the tick and all the values. Twins
// are told apart by their order. It is even, so it is never a handle.
type identity uint64

func newBirths(s *Session) births {
	return births{session: s, seed: maphash.MakeSeed(), byHandle: map[ecs.Entity]identity{}, before: map[ecs.Entity]identity{}}
}

// note follows each tick of the drawn game.
func (b *births) note(spawns []bus.Spawn) {
	g := b.session.drawn
	if len(spawns) == 0 || g.tick() <= b.session.confirmed.tick() && !b.correcting {
		return
	}
	twins := map[[3]uint64]int{}
	for _, spawn := range spawns {
		kind := [3]uint64{0, uint64(g.tick()), spawn.Values}
		if spawn.Command != bus.NoCommand && g.own[spawn.Command] != 0 {
			kind = [3]uint64{uint64(g.own[spawn.Command]), 0, spawn.Components}
		}
		twins[kind]++
		e := ecs.Entity(spawn.Entity)
		b.list = append(b.list, birth{e, g.tick()})
		b.byHandle[e] = identity(maphash.Comparable(b.seed, [4]uint64{kind[0], kind[1], kind[2], uint64(twins[kind])}) &^ 1)
	}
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
	for ; n < len(b.list) && b.list[n].tick <= tick; n++ {
		delete(b.byHandle, b.list[n].entity)
	}
	b.list = slices.Delete(b.list, 0, n)
}

// restart begins a correction.
func (b *births) restart() {
	clear(b.before)
	b.before, b.byHandle = b.byHandle, b.before
	b.list, b.correcting = b.list[:0], true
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
