package core

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/component"
)

// This file holds every workaround for donburi v1.15.7, each with its reason.

// newWorldLock guards the counter that donburi.NewWorld increments unlocked.
var newWorldLock sync.Mutex

func (s *archetypes) init() {
	newWorldLock.Lock()
	s.World = donburi.NewWorld()
	newWorldLock.Unlock()

	// donburi panics on an archetype without components, hence the tags.
	s.vacant = s.newArchetype(newType[struct{}](s, "tickwork.vacant", nil))
	s.decoy = s.newArchetype(newType[struct{}](s, "tickwork.none", nil))
	s.bare = s.newArchetype(newType[struct{}](s, "tickwork.bare", nil))
	s.byKey = map[string]*archetype{"": s.bare}
	s.reserve(0)
}

// A donburiType is a component type of one world. Implementing donburi's
// interface avoids its unlocked global registry, and lets New hand out the
// column's memory instead of allocating each value.
type donburiType struct {
	id      component.ComponentTypeId
	name    string
	rtype   reflect.Type
	size    uintptr
	column  *Column // nil for the tags
	storage *archetypes
	self    donburi.IComponentType // what donburi is given
	slots   int                    // how many archetypes donburi's table for this type has room for
}

// distinct gives each component a dynamic type of its own. A move compares all
// pairs of component types, which is quick only where the dynamic types differ.
type distinct[T any] struct{ donburiType }

func newType[T any](s *archetypes, name string, c *Column) *donburiType {
	s.types++
	rtype, t := reflect.TypeFor[T](), new(distinct[T])
	t.donburiType = donburiType{component.ComponentTypeId(s.types), name, rtype, rtype.Size(), c, s, t, 256}
	return &t.donburiType
}

func (t *donburiType) Id() component.ComponentTypeId { return t.id }
func (t *donburiType) Typ() reflect.Type             { return t.rtype }
func (t *donburiType) Name() string                  { return t.name }
func (t *donburiType) String() string                { return t.name }

func (t *donburiType) New() unsafe.Pointer {
	index := t.storage.placing
	if t.column == nil || index == noIndex {
		return unsafe.Pointer(t)
	}
	return unsafe.Add(t.column.pages[index/PageSize].values, uintptr(index%PageSize)*t.size)
}

const noIndex = ^uint32(0)

// newArchetype creates no entity: donburi's row counter, which only Create
// reads, is wrong in an archetype that was first reached by a move.
func (s *archetypes) newArchetype(types ...*donburiType) *archetype {
	a := &archetype{index: int32(len(s.all))}
	layout := make([]donburi.IComponentType, len(types))
	s.placing = noIndex
	for i, t := range types {
		layout[i] = t.self
		// donburi doubles a type's table only once for each push.
		for table := s.StorageAccessor().Components.Storage(t); t.slots <= int(a.index); t.slots *= 2 {
			pushAndPop(table.PushComponent, table.SwapRemove, t, t.slots)
		}
	}
	s.CreateMany(0, layout...)
	s.all = append(s.all, a)
	return a
}

// The two functions below name donburi's internal index types by inference.

func pushAndPop[A, R ~int](push func(donburi.IComponentType, A), pop func(A, R) unsafe.Pointer, t *donburiType, at int) {
	push(t, A(at))
	pop(A(at), 0)
}

func transfer[A, R ~int](move func(A, A, R) R, from place, to int32) place {
	return place{to, int32(move(A(from.archetype), A(to), R(from.row)))}
}

// reserve gives an entity index its donburi entity, whose id is the index plus
// one. That entity is never removed, only parked:
// Create scans every archetype and allocates, while a move does neither.
func (s *archetypes) reserve(index uint32) {
	count := max(int(index)+1-len(s.places), len(s.places)/16, 16)
	vacant := s.Archetypes()[s.vacant.index]
	row := vacant.Count()
	created := s.CreateMany(count, vacant.ComponentTypes()...)
	s.anchor.World = s.Entry(created[0]).World
	for i, e := range created {
		vacant.Entities()[row+i] = e.IncVersion()
		s.places = append(s.places, place{s.vacant.index, int32(row + i)})
	}
}

// move puts an entity into another archetype. The columns that it gains must
// have their pages.
func (s *archetypes) move(index uint32, to *archetype) {
	world, from := s.anchor.World, s.places[index]
	s.placing = index
	s.places[index] = transfer(world.TransferArchetype, from, to.index)
	if left := world.Archetypes()[from.archetype].Entities(); int(from.row) < len(left) {
		s.places[left[from.row].Id()-1].row = from.row
	}
}

// handle returns the donburi handle in an entity's row.
func (s *archetypes) handle(index uint32) *donburi.Entity {
	at := s.places[index]
	return &s.anchor.World.Archetypes()[at.archetype].Entities()[at.row]
}

// settle makes an index's row live, in the given archetype.
func (s *archetypes) settle(index uint32, to *archetype) {
	if int(index) >= len(s.places) {
		s.reserve(index)
	}
	if s.places[index].archetype != to.index {
		s.move(index, to)
	}
	handle := s.handle(index)
	*handle = handle.Ready()
}

// park ends a row's donburi handle, which is then invalid and not ready. The row
// stays where it is, as the next entity in its slot is often of the same kind.
func (s *archetypes) park(index uint32) {
	handle := s.handle(index)
	*handle = handle.IncVersion()
	Extend(&s.parked, int(index/PageSize)+1)
	s.parked[index/PageSize] |= 1 << (index % PageSize)
}

// sweep moves parked rows into the vacant archetype. donburi's iteration passes
// over a row that is not ready, but its Count and First do not.
func (s *archetypes) sweep() {
	for index := range indexesIn(s.parked) {
		if !s.handle(index).IsReady() {
			s.move(index, s.vacant)
		}
	}
	s.parked = s.parked[:0]
}

// DonburiType returns the column's component type for donburi's filters.
func (c *Column) DonburiType() donburi.IComponentType { return c.donburi.self }
