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
	s.vacant = s.newArchetype(s.newType("tickwork.vacant", reflect.TypeFor[struct{}](), nil))
	s.decoy = s.newArchetype(s.newType("tickwork.none", reflect.TypeFor[struct{}](), nil))
	s.bare = s.newArchetype(s.newType("tickwork.bare", reflect.TypeFor[struct{}](), nil))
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
	slots   int // how many archetypes donburi's table for this type has room for
}

func (s *archetypes) newType(name string, rtype reflect.Type, c *Column) *donburiType {
	s.types++
	return &donburiType{component.ComponentTypeId(s.types), name, rtype, rtype.Size(), c, s, 256}
}

func (t *donburiType) Id() component.ComponentTypeId { return t.id } //nolint:staticcheck // donburi's name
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
		layout[i] = t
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
// one. That entity is never removed, only parked in the vacant archetype:
// Create scans every archetype and allocates, while a move does neither.
func (s *archetypes) reserve(index uint32) {
	if int(index) < len(s.places) {
		return
	}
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

// move puts an entity into another archetype and returns its row's handle.
// The columns that it gains must have their pages.
func (s *archetypes) move(index uint32, to *archetype) *donburi.Entity {
	world, from := s.anchor.World, s.places[index]
	s.placing = index
	s.places[index] = transfer(world.TransferArchetype, from, to.index)
	tables := world.Archetypes()
	if left := tables[from.archetype].Entities(); int(from.row) < len(left) {
		s.places[left[from.row].Id()-1].row = from.row
	}
	return &tables[to.index].Entities()[s.places[index].row]
}

// unpark gives a new entity its row.
func (s *archetypes) unpark(index uint32, to *archetype) {
	s.reserve(index)
	handle := s.move(index, to)
	*handle = handle.Ready()
}

// park ends a row's donburi handle. Queries pass over one that is not ready.
func (s *archetypes) park(index uint32) {
	handle := s.move(index, s.vacant)
	*handle = handle.IncVersion()
}

// DonburiType returns the column's component type for donburi's filters.
func (c *Column) DonburiType() donburi.IComponentType { return c.donburi }
