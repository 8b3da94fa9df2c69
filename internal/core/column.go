package core

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/rows"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Column is the store of one component. A value never moves, so a pointer to
// it holds until it is erased or the state is restored.
type Column struct {
	watched bool // pointers to its values are given by way of [Column.Expose]
	pageTable
	id       int
	def      *Def
	world    *World
	hooks    hooks
	trackers trackers
	copies   copies
	restorer restorer
	changed  []uint64    // by page: see [World.EachChanged]
	plans    []*spanPlan // of the locked queries that begin with it
	indexed  bool        // it is saved, and trackers hear of each value that is stored
	large    bool        // see [smallStore]

	// A loose column is in no archetype, and has neither of these.
	donburi donburi.IComponentType
	table   *rows.Table

	inWords   bool // see [fillQuickly]
	inDonburi bool // the game has the donburi type, so it can repoint a row
}

// A ComponentSpec describes a component.
type ComponentSpec struct {
	Name   string
	Memory *untyped.Type
	// Plan is nil for a component that is view-only.
	Plan *plain.Type
	// Loose keeps it out of archetypes, as view-only ones are at first.
	Loose bool
	// Adopted is the game's own donburi type for it, if it has one.
	Adopted donburi.IComponentType
	Needs   []Definer
}

// DefineComponent defines a component.
func DefineComponent(spec ComponentSpec) *Def {
	return Define(Spec{Kind: KindComponent, Name: spec.Name, Memory: spec.Memory, Type: spec.Plan, Needs: spec.Needs,
		New: func(w *World, d *Def) Store { return w.newColumn(d, &spec) }})
}

func (w *World) newColumn(d *Def, spec *ComponentSpec) *Column {
	c := &Column{id: len(w.columns), def: d, world: w, restorer: restorer{def: d}, pageTable: pageTable{memory: spec.Memory, size: spec.Memory.Size}}
	if spec.Adopted == nil && (spec.Loose || c.viewOnly()) {
		w.loose = insertByName(w.loose, c)
	} else {
		c.joinArchetypes(spec.Adopted)
	}
	w.columns, c.watched = append(w.columns, c), w.watch.on && !c.viewOnly()
	if c.viewOnly() {
		w.views.columns = append(w.views.columns, c)
		w.NoteBirths()
	}
	return c
}

// assign makes a deep copy of a value or, if that is view-only, a shallow one.
func (c *Column) assign(dst, src unsafe.Pointer) {
	c.memory.Copy(dst, src, 1)
	if plan := c.def.spec.Type; plan != nil {
		plan.Detach(dst)
	}
}

// Column returns the store of a component.
func (w *World) Column(d *Def) *Column { return (*Column)(w.lookup(d)) }

// Name returns the component's name.
func (c *Column) Name() string { return c.def.spec.Name }

// Get returns the entity's value of a component, or nil.
func (w *World) Get(d *Def, e Handle) (value unsafe.Pointer) {
	inlineLookup(func() { value = (*Column)(w.lookup(d)).get(w, e) })
	return value
}

// Get is [World.Get] for a column that has been looked up.
func (c *Column) Get(e Handle) unsafe.Pointer { return c.get(c.world, e) }

func (c *Column) get(w *World, e Handle) (value unsafe.Pointer) {
	inlineGet(func() {
		index, generations := uint(e>>32), w.entities.Generations
		if index >= uint(len(generations)) || generations[index] != uint32(e) || index/PageSize >= uint(len(c.pages)) {
			return
		}
		if p := &c.pages[index/PageSize]; p.present&(1<<(index%PageSize)) != 0 {
			if p.block != nil && !c.watched {
				value = unsafe.Add(p.block, uintptr(index%PageSize)*c.size)
			} else {
				value = c.Expose(uint32(index))
			}
		}
	})
	return value
}

// Peek is [Column.Get] for code that does not write the value, or that tells of it.
func (c *Column) Peek(e Handle) (value unsafe.Pointer) {
	inlineGet(func() {
		index, generations := uint(e>>32), c.world.entities.Generations
		if index < uint(len(generations)) && generations[index] == uint32(e) && c.has(uint32(index)) {
			value = c.address(uint32(index))
		}
	})
	return value
}

// Has reports whether e is alive and has the component.
func (c *Column) Has(e Handle) bool { return c.world.entities.Live(e) && c.has(e.Index()) }

func (c *Column) viewOnly() bool { return c.def.spec.Type == nil }

func (c *Column) isLoose() bool { return c.table == nil }

func (c *Column) noteEdit() {
	if !c.viewOnly() {
		c.world.edits++
	}
}

// drop tells the trackers of a value, and erases it.
func (c *Column) drop(e Handle) {
	if c.trackers.any {
		c.trackDrop(e)
		if c.hasCopy(e.Index()) {
			c.copies.pages[e.Index()/PageSize].present &^= 1 << (e.Index() % PageSize)
		}
	}
	c.erase(e.Index())
}

// Encode implements [Section]: a map from entity to value.
func (c *Column) Encode(e *Encoder) {
	if c.count == 0 || c.viewOnly() {
		return
	}
	e.Map(c.count)
	if e.Digest {
		for number := range c.pages {
			c.digestPage(e, number)
		}
		return
	}
	for index := range c.indexes() {
		e.Uint(uint64(c.world.entities.At(index)))
		e.EncodeValue(c.def, c.address(index))
	}
}

// digestPage writes a page's bits in place of the handles, and a full block at once.
func (c *Column) digestPage(e *Encoder, number int) {
	p := c.pages[number]
	if p.present == 0 {
		return
	}
	e.Uint(uint64(number))
	e.Uint(p.present)
	if p.present == fullPage && p.block != nil {
		e.DigestRow(c.def.spec.Type, p.block, PageSize)
		return
	}
	for left := p.present; left != 0; left &= left - 1 {
		e.DigestRow(c.def.spec.Type, c.address(uint32(number*PageSize+bits.TrailingZeros64(left))), 1)
	}
}

// Decode implements [Section].
func (c *Column) Decode(l *Loader, raw plain.Raw) error {
	return plain.Pairs(raw, func(key uint64, value plain.Raw) error {
		e := Handle(key)
		if !c.world.entities.Live(e) {
			return fmt.Errorf("entity %v does not exist", e)
		}
		c.insert(e.Index()) // keys rise, so it has no value yet
		if err := l.DecodeValue(c.def, value, c.address(e.Index())); err != nil {
			return fmt.Errorf("entity %v: %w", e, err)
		}
		return nil
	})
}
