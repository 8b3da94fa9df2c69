package rows

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/yohamta/donburi"
)

const donburiVersion = "v1.15.7"

// These have the layout of donburi's private structs, and the names of their fields.
type (
	rawWorld struct {
		id           donburi.WorldId
		index        *rawIndex
		entities     *rawLocations
		components   *rawComponents // nil until the world is opened
		archetypes   []*Archetype
		destroyed    []donburi.Entity
		entries      []*rawEntry // by donburi id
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
	// rawComponents stands for a struct of which only one field is known: see [newComponents].
	rawComponents struct{}
	rawLayout     struct {
		componentTypes []donburi.IComponentType
	}
	rawEntry struct {
		World  *rawWorld
		id     uint32
		entity donburi.Entity
		loc    *rawLocation
	}
	rawAccessor struct {
		Index      *rawIndex
		Components *rawComponents
		Archetypes []*Archetype
	}
)

// A Table holds pointers to the values of one component.
type Table struct {
	storages [][]unsafe.Pointer // by archetype and row
}

// An Archetype holds the entities that have one set of components.
type Archetype struct {
	index    int
	entities []donburi.Entity // by row
	layout   *rawLayout
	lock     sync.Mutex // donburi uses it
}

func (e *rawEntry) public() *donburi.Entry { return (*donburi.Entry)(unsafe.Pointer(e)) }

func (w *rawWorld) public() donburi.World { return (&rawEntry{World: w}).public().World }

func (a *rawAccessor) public() donburi.StorageAccessor {
	return *(*donburi.StorageAccessor)(unsafe.Pointer(a))
}

const tablesField = "storages"

func componentsType() reflect.Type {
	return reflect.TypeOf(donburi.StorageAccessor{}.Components).Elem()
}

// newComponents makes donburi's struct of the tables, whatever other fields it has.
// It returns its list of them, by the id of a component type.
func newComponents() (*rawComponents, *[]*Table) {
	t := componentsType()
	components := reflect.New(t).UnsafePointer()
	for i := range t.NumField() {
		if f := t.Field(i); f.Type.Kind() == reflect.Map {
			reflect.NewAt(f.Type, unsafe.Add(components, f.Offset)).Elem().Set(reflect.MakeMap(f.Type))
		}
	}
	tables, _ := t.FieldByName(tablesField)
	return (*rawComponents)(components), (*[]*Table)(unsafe.Add(components, tables.Offset))
}

// The low half of a donburi handle: a version, and a bit for an entity that is ready.
const (
	versionMask = 1<<24 - 1
	ready       = 1 << 24
)

// Entity returns the donburi handle for an entity index, and the number of entities that
// have had it before. So a handle means the same after a load.
func Entity(index, version uint32) donburi.Entity {
	return donburi.Entity(index+1)<<32 | donburi.Entity(version&versionMask) | ready
}

// IndexOf returns the entity index in a donburi handle.
func IndexOf(e donburi.Entity) uint32 { return uint32(e>>32) - 1 }

// lastWorldID counts down from zero, as donburi's own ids count up.
var lastWorldID atomic.Int64

func newWorldID() donburi.WorldId { return donburi.WorldId(lastWorldID.Add(-1)) }

// requireKnownLayout panics unless the types above match the donburi that is linked.
var requireKnownLayout = sync.OnceFunc(func() {
	fault := cmp.Or(
		layoutDifference(reflect.TypeFor[rawEntry](), reflect.TypeFor[donburi.Entry](), "Entry"),
		layoutDifference(reflect.TypeFor[rawAccessor](), reflect.TypeFor[donburi.StorageAccessor](), "StorageAccessor"),
	)
	if tables, ok := componentsType().FieldByName(tablesField); !ok || layoutDifference(reflect.TypeFor[[]*Table](), tables.Type, tablesField) != "" {
		fault = "Components." + tablesField
	}
	if e := Entity(4, versionMask); e.Id() != 5 || e.Version() != versionMask || !e.IsReady() {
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
		if a == b || a == reflect.TypeFor[rawComponents]() || seen[[2]reflect.Type{a, b}] {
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
