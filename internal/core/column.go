package core

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/plain"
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
	indexed  bool // it is saved, and trackers hear of each value that is stored
	large    bool // see [smallStore]

	// A loose column is in no archetype, and has neither of these.
	donburi donburi.IComponentType
	table   *rawTable

	inWords bool // see [fillQuickly]
	lent    bool // the game has the donburi type, so it can repoint a row
}

// A ComponentSpec describes a component.
type ComponentSpec struct {
	Name string
	// Plan is nil for a component that is view-only.
	Plan *plain.Type
	// Loose keeps it out of archetypes.
	Loose bool
	// Adopted is the game's own donburi type for it, if it has one.
	Adopted donburi.IComponentType
}

// DefineComponent defines a component of type T.
func DefineComponent[T any](spec ComponentSpec) *Def {
	return Define(Spec{Kind: KindComponent, Name: spec.Name, Type: spec.Plan, New: func(w *World, d *Def) Store {
		c := &Column{id: len(w.columns), def: d, world: w}
		c.typed, c.size = typed[T]{}, uintptr(sizeOf[T]())
		c.pointerFree = spec.Plan != nil && spec.Plan.PointerFree()
		c.inWords = c.pointerFree && !spec.Loose && c.size%8 == 0 && c.size <= 64
		w.addColumn(c, spec)
		return c
	}})
}

func (w *World) addColumn(c *Column, spec ComponentSpec) {
	switch {
	case spec.Loose:
		w.loose = insertByName(w.loose, c)
	case spec.Adopted != nil:
		w.openDoor().adopt(c, spec.Adopted)
	default:
		c.donburi, c.table = &ownType{column: c, archetypes: &w.archetypes}, new(rawTable)
	}
	w.columns, c.watched = append(w.columns, c), w.watch.on && !c.viewOnly()
	if c.viewOnly() {
		w.views.columns = append(w.views.columns, c)
		w.NoteBirths()
	}
	if w.archetypes.door != nil {
		w.archetypes.door.listTypes()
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
		if c.Has(e) {
			value = c.address(e.Index())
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
		c.typed.encode(e, c.def, c.address(index))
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
		if !c.has(e.Index()) {
			c.insert(e.Index())
		}
		if err := c.typed.decode(l, c.def, value, c.address(e.Index())); err != nil {
			return fmt.Errorf("entity %v: %w", e, err)
		}
		return nil
	})
}

// Snapshot implements [Store].
func (c *Column) Snapshot(reuse any) (any, int) {
	if c.viewOnly() {
		return nil, 0
	}
	return c.typed.snapshot(c, reuse)
}

// Restore implements [Store]. The world then moves the entities that changed.
func (c *Column) Restore(snapshot any) {
	if !c.viewOnly() {
		c.typed.restore(c, snapshot)
	}
}
