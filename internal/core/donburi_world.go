package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/rows"
)

// A donburiWorld is the donburi.World that the game is given. It sends Create and Remove
// through the engine, guards donburi against stale handles, and orders its queries. What
// is done through an Entry goes round it: see donburi_entry.go.
type donburiWorld struct {
	donburi.World // that of the rows
	world         *World
	archetypes    *archetypes

	columns          map[donburi.IComponentType]*Column
	created, removed []func(donburi.World, donburi.Entity)
	sortedAt         [2]uint64 // the world's count of ticks begun and ended, and its epoch

	entriesOut []uint64 // a bit for each entity whose entry was given out and not yet checked
	copied     []copiedMemory
	visited    [][]visit // spare buffers of queries
	matched    []uint64  // scratch
}

// Donburi returns the storage as a donburi world.
func (w *World) Donburi() donburi.World { return w.openDonburi() }

// openDonburi makes what only donburi's own code needs, at the first call.
func (w *World) openDonburi() *donburiWorld {
	if w.donburi == nil {
		d := &donburiWorld{world: w, archetypes: &w.archetypes, columns: map[donburi.IComponentType]*Column{}}
		d.World = w.archetypes.rows.Open(w, d.entryRemoves, func(donburi.Entity) { d.refuse(rawCreateRemedy) })
		for _, c := range w.columns {
			if !c.isLoose() {
				d.columns[c.donburi] = c
			}
		}
		w.donburi = d
	}
	return w.donburi
}

// WorldOf returns the world whose storage d is, or nil.
func WorldOf(d donburi.World) *World {
	if own, ok := d.(*donburiWorld); ok {
		return own.world
	}
	w, _ := rows.Owner(d).(*World)
	return w
}

// DonburiType returns the column's component type for donburi's filters. A view-only
// column joins the archetypes only now, as it then affects the order of donburi's queries.
func (c *Column) DonburiType() donburi.IComponentType {
	w := c.world
	if c.isLoose() && !c.viewOnly() {
		panic(fmt.Sprintf("ecs: component %q is loose, so donburi does not see it; read it with Get, or define it with NewComponent", c.Name()))
	}
	if c.isLoose() {
		for index := range c.indexes() {
			w.prepareWrite(w.entities.At(index))
		}
		w.archetypes.rows.Detach() // the call may come from inside a query
		w.loose = slices.DeleteFunc(w.loose, func(other *Column) bool { return other == c })
		c.joinArchetypes(nil)
		clear(w.archetypes.plans[:])
		for index := range c.indexes() {
			w.remakeRow(index)
		}
	}
	c.inDonburi = true
	return c.donburi
}

// joinArchetypes gives the column a table, for the game's donburi type or else a new one.
func (c *Column) joinArchetypes(adopted donburi.IComponentType) {
	w := c.world
	if adopted == nil {
		c.donburi, c.table = w.archetypes.rows.NewType(c.Name(), c.memory.Go)
	} else if other := w.openDonburi().columns[adopted]; other != nil {
		panic(fmt.Sprintf("ecs: one donburi type is adopted as both %q and %q; adopt it once, and share the result", other.Name(), c.Name()))
	} else {
		c.donburi, c.table, c.inDonburi = adopted, w.archetypes.rows.Adopt(adopted, c.Name()), true
	}
	c.inWords = c.memory.PointerFree && c.size%8 == 0 && c.size <= 64
	if w.donburi != nil {
		w.donburi.columns[c.donburi] = c
	}
}

// EntityOf returns the entity that a donburi handle names, or zero if that is stale.
func (w *World) EntityOf(e donburi.Entity) Handle {
	if index := rows.IndexOf(e); uint(index) < uint(len(w.entities.Generations)) {
		if h := w.entities.At(index); w.entities.Live(h) && toDonburi(h) == e {
			return h
		}
	}
	return 0
}

// EntryOf returns the donburi entry of an entity, or nil if it is not alive.
func (w *World) EntryOf(e Handle) *donburi.Entry {
	if !w.entities.Live(e) {
		return nil
	}
	return w.openDonburi().entry(e)
}

func (d *donburiWorld) entry(e Handle) *donburi.Entry {
	setBit(&d.entriesOut, e.Index())
	d.world.unsettled = true
	if d.world.watch.on || d.world.indexed {
		for _, c := range d.archetypes.of(e.Index()).columns {
			if c.inDonburi && c.watched {
				c.Expose(e.Index())
			}
		}
	}
	return d.archetypes.rows.Entry(toDonburi(e))
}

// Valid guards against donburi's panic on an id from another world.
func (d *donburiWorld) Valid(e donburi.Entity) bool { return d.world.EntityOf(e) != 0 }

// Entry gives a stale handle an entry that is not valid and has no component, and never
// that of the entity that has its id now.
func (d *donburiWorld) Entry(e donburi.Entity) *donburi.Entry {
	if h := d.world.EntityOf(e); h != 0 {
		return d.entry(h)
	}
	return d.archetypes.rows.NoEntry()
}

// StorageAccessor is how each of donburi's own queries begins.
func (d *donburiWorld) StorageAccessor() donburi.StorageAccessor {
	w, rows := d.world, d.archetypes.rows
	now := [2]uint64{w.wiring.switches, w.epoch}
	first := d.sortedAt != now
	d.sortedAt = now
	if !w.Simulating() {
		rows.SortChanged(first)
	} else if first {
		rows.Sort()
	}
	return rows.Accessor()
}

func (d *donburiWorld) Id() donburi.WorldId { return d.archetypes.rows.ID() }

func (d *donburiWorld) Create(types ...donburi.IComponentType) donburi.Entity {
	var room [16]Value
	values := room[:0]
	for _, t := range types {
		c := d.columns[t]
		if c == nil {
			panic(unknownTypeRemedy(t))
		}
		values = append(values, Value{c.def, t.New()})
	}
	return toDonburi(d.world.Spawn(values))
}

func (d *donburiWorld) CreateMany(n int, types ...donburi.IComponentType) []donburi.Entity {
	entities := make([]donburi.Entity, n)
	for i := range entities {
		entities[i] = d.Create(types...)
	}
	return entities
}

// Layers is how many of the layers of donburi/ecs a world adopts.
const Layers = 16

func unknownTypeRemedy(t donburi.IComponentType) string {
	const features = "github.com/yohamta/donburi/features/"
	for pkg := range here().frames { // its types are those of the game's payloads
		if pkg == features+"events" {
			return "ecs: donburi's features/events keeps its queues where no save reaches them; define the event with events.New instead"
		}
	}
	number, named := strings.CutPrefix(t.Name(), "Layer")
	switch _, err := strconv.Atoi(number); {
	case t.Typ().PkgPath() == features+"transform" && !unicode.IsUpper(rune(t.Typ().Name()[0])):
		return "ecs: donburi's features/transform links parents and children by pointers, which no save holds; " +
			"keep the parent's donburi.Entity in a component of your own, or use the engine's parents"
	case named && err == nil:
		return fmt.Sprintf("ecs: this world lacks %s of donburi/ecs; it has layers 0 to %d once it uses a type from ecs.Adopt", t.Name(), Layers-1)
	}
	return fmt.Sprintf("ecs: this world does not use the donburi type %q; pass it to ecs.Adopt or ecs.AdoptView, and the result to w.Use",
		cmp.Or(t.Name(), t.Typ().String()))
}

func (d *donburiWorld) Remove(e donburi.Entity) { d.world.Despawn(d.world.EntityOf(e)) }

func (d *donburiWorld) OnCreate(callback func(donburi.World, donburi.Entity)) {
	d.world.RequireSetup("ecs: donburi's OnCreate was called")
	d.created = append(d.created, callback)
}

func (d *donburiWorld) OnRemove(callback func(donburi.World, donburi.Entity)) {
	d.world.RequireSetup("ecs: donburi's OnRemove was called")
	d.removed = append(d.removed, callback)
}

func (d *donburiWorld) hearsRemovals() bool { return d != nil && len(d.removed) > 0 }

// announce calls back for as long as e is alive.
func (d *donburiWorld) announce(callbacks []func(donburi.World, donburi.Entity), e Handle) {
	for _, callback := range callbacks {
		if d.world.Alive(e) {
			callback(d, toDonburi(e))
		}
	}
}
