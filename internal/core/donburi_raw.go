package core

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/yohamta/donburi"
)

// donburi's own ways to move a row search every archetype and allocate, and it
// never frees an archetype. So the engine fills donburi's structs itself. They
// are private; the types below have the same layout, which is checked at start.

const donburiVersion = "v1.15.7"

type (
	rawWorld struct {
		id           donburi.WorldId
		index        *rawIndex
		entities     *rawLocations
		components   *rawComponents
		archetypes   []*rawArchetype
		destroyed    []donburi.Entity
		entries      []*rawEntry // by donburi id; made once the game asks for donburi
		nextEntityId uint32

		removeCallbacks []func(donburi.World, donburi.Entity)
		createCallbacks []func(donburi.World, donburi.Entity)
	}
	rawIndex struct {
		layouts [][]donburi.IComponentType // by archetype
	}
	rawLocations struct {
		LocationMap []*rawLocation // by donburi id, which is the entity index plus one
		Len         int
	}
	rawLocation struct {
		Archetype int
		Component int // the row
		Valid     bool
	}
	rawComponents struct {
		storages []*rawTable // by the id of a component type
		// componentIndices is written by every move that donburi itself makes, and
		// by none of the engine's.
		componentIndices map[int]int
	}
	rawTable struct {
		storages [][]unsafe.Pointer // by archetype and row: the value
	}
	rawArchetype struct {
		index    int
		entities []donburi.Entity // by row
		layout   *rawLayout
		lock     sync.Mutex //nolint:unused // donburi uses it
	}
	rawLayout struct {
		componentTypes []donburi.IComponentType
	}
	rawEntry struct {
		World  *rawWorld
		id     uint32
		entity donburi.Entity
		loc    *rawLocation
	}
)

func (e *rawEntry) public() *donburi.Entry { return (*donburi.Entry)(unsafe.Pointer(e)) }

func (w *rawWorld) public() donburi.World { return (&rawEntry{World: w}).public().World }

// The low half of a donburi handle: a version, and a bit for an entity that is ready.
const (
	donburiVersionMask = 1<<24 - 1
	donburiReady       = 1 << 24
)

// toDonburi depends on nothing but e, so a donburi handle means the same after a load.
func toDonburi(e Handle) donburi.Entity {
	return donburi.Entity(e.Index()+1)<<32 | donburi.Entity(uint32(e)/2&donburiVersionMask) | donburiReady
}

// lastWorldID counts down from zero, as donburi's own ids count up.
var lastWorldID atomic.Int64

func newWorldID() donburi.WorldId { return donburi.WorldId(lastWorldID.Add(-1)) }

// requireKnownDonburi panics unless the types above match the donburi that is linked.
var requireKnownDonburi = sync.OnceFunc(func() {
	fault := layoutDifference(reflect.TypeFor[rawEntry](), reflect.TypeFor[donburi.Entry](), "Entry")
	if e := toDonburi(MakeHandle(4, 2*donburiVersionMask+1)); e.Id() != 5 || e.Version() != donburiVersionMask || !e.IsReady() {
		fault = "the bits of Entity"
	}
	if fault != "" {
		panic(fmt.Sprintf("ecs: this version of donburi differs from %s in %s; run: go get github.com/yohamta/donburi@%[1]s", donburiVersion, fault))
	}
})

// layoutDifference returns the path to the first place at which two types are
// laid out differently, or "".
func layoutDifference(ours, theirs reflect.Type, path string) string {
	seen := map[[2]reflect.Type]bool{}
	var compare func(a, b reflect.Type, path string) string
	compare = func(a, b reflect.Type, path string) string {
		if a == b || seen[[2]reflect.Type{a, b}] {
			return ""
		}
		seen[[2]reflect.Type{a, b}] = true
		switch kind := a.Kind(); {
		case kind != b.Kind() || kind == reflect.Func || kind == reflect.Interface:
			return path
		case kind == reflect.Map && a.Key().Kind() != b.Key().Kind():
			return path
		case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
			return compare(a.Elem(), b.Elem(), path)
		case kind != reflect.Struct:
			return ""
		case a.NumField() != b.NumField():
			return path
		}
		for i := range a.NumField() {
			x, y := a.Field(i), b.Field(i)
			if x.Name != y.Name {
				return path + "." + y.Name
			}
			if fault := compare(x.Type, y.Type, path+"."+y.Name); fault != "" {
				return fault
			}
		}
		return ""
	}
	return compare(ours, theirs, path)
}
