package core

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// PageSize is the number of values in a page: one word of bitmap.
const PageSize = 64

// A Column is the store of one component. A page is never moved or freed, so
// pointers into it hold, and a slot without a value is zero.
type Column struct {
	pages    []page
	occupied []uint64 // a bit for each page that has a value
	id       int
	def      *Def
	world    *World
	typed    typedColumn
	donburi  *donburiType
	hooks    hooks
	trackers trackers
}

type page struct {
	present uint64
	values  unsafe.Pointer // *[PageSize]T, or nil until the first value
}

// typedColumn is the work that needs the Go type of the values.
type typedColumn interface {
	newPage() unsafe.Pointer
	assign(c *Column, index uint32, value Value)
	zero(c *Column, index uint32)
	describe(c *Column, index uint32) string
	pointer(c *Column, index uint32) any
	snapshot(c *Column, reuse any) (any, int)
	restore(c *Column, snapshot any)
	encode(c *Column, e *Encoder, index uint32)
	decode(c *Column, l *Loader, index uint32, raw plain.Raw) error
}

// DefineComponent defines a component of type T. With a nil plan it is view-only.
func DefineComponent[T any](name string, plan *plain.Type) *Def {
	return Define(Spec{Kind: KindComponent, Name: name, Type: plan, New: func(w *World, d *Def) Store {
		c := &Column{id: len(w.columns), def: d, world: w, typed: new(typed[T])}
		c.donburi = newType[T](&w.storage, name, c)
		w.columns = append(w.columns, c)
		return c
	}})
}

// Column returns the store of a component.
func (w *World) Column(d *Def) *Column { return (*Column)(w.lookup(d)) }

// Get returns the entity's value of a component of type T, or nil.
func Get[T any](w *World, d *Def, e Handle) *T {
	c := (*Column)(w.lookup(d))
	index, generations := uint(e>>32), w.entities.Generations
	if index < uint(len(generations)) && generations[index] == uint32(e) && index/PageSize < uint(len(c.pages)) {
		if p := &c.pages[index/PageSize]; p.present&(1<<(index%PageSize)) != 0 {
			return &(*[PageSize]T)(p.values)[index%PageSize]
		}
	}
	return nil
}

// GetIn is [Get] for a column that has been looked up.
func GetIn[T any](c *Column, e Handle) *T {
	index, generations := uint(e>>32), c.world.entities.Generations
	if index < uint(len(generations)) && generations[index] == uint32(e) && index/PageSize < uint(len(c.pages)) {
		if p := &c.pages[index/PageSize]; p.present&(1<<(index%PageSize)) != 0 {
			return &(*[PageSize]T)(p.values)[index%PageSize]
		}
	}
	return nil
}

// Page returns one page of a column of type T.
func Page[T any](c *Column, number uint32) *[PageSize]T {
	values := (*[PageSize]T)(c.pages[number].values)
	_ = *values // one nil check here spares a query one for each entity
	return values
}

// At returns the slot for an entity index in a column of type T.
func At[T any](c *Column, index uint32) *T { return &Page[T](c, index/PageSize)[index%PageSize] }

// Has reports whether e is alive and has the component.
func (c *Column) Has(e Handle) bool { return c.world.entities.Live(e) && c.has(e.Index()) }

func (c *Column) has(index uint32) bool { return c.Present(index/PageSize)>>(index%PageSize)&1 != 0 }

// Present returns a bit for each entity of a page that has the component.
func (c *Column) Present(number uint32) uint64 {
	if int(number) < len(c.pages) {
		return c.pages[number].present
	}
	return 0
}

func (c *Column) viewOnly() bool { return c.def.spec.Type == nil }

func (c *Column) noteEdit() {
	if !c.viewOnly() {
		c.world.edits++
	}
}

// reserve makes sure that a page exists.
func (c *Column) reserve(number uint32) {
	Extend(&c.pages, int(number)+1)
	Extend(&c.occupied, int(number)/64+1)
	if p := &c.pages[number]; p.values == nil {
		p.values = c.typed.newPage()
	}
}

func (c *Column) mark(index uint32) {
	number := index / PageSize
	if c.Present(number) == 0 {
		c.reserve(number)
		c.occupied[number/64] |= 1 << (number % 64)
	}
	c.pages[number].present |= 1 << (index % PageSize)
}

func (c *Column) erase(index uint32) {
	if c.trackers.any {
		track(c.trackers.dropped, c.world.entities.At(index))
	}
	c.typed.zero(c, index)
	number := index / PageSize
	p := &c.pages[number]
	p.present &^= 1 << (index % PageSize)
	if p.present == 0 {
		c.occupied[number/64] &^= 1 << (number % 64)
	}
}

// Encode implements [Section]: a map from entity to value.
func (c *Column) Encode(e *Encoder) {
	count := 0
	for _, p := range c.pages {
		count += bits.OnesCount64(p.present)
	}
	if count == 0 || c.viewOnly() {
		return
	}
	e.Map(count)
	for number, p := range c.pages {
		for left := p.present; left != 0; left &= left - 1 {
			index := uint32(number*PageSize + bits.TrailingZeros64(left))
			e.Uint(uint64(c.world.entities.At(index)))
			c.typed.encode(c, e, index)
		}
	}
}

// Decode implements [Section].
func (c *Column) Decode(l *Loader, raw plain.Raw) error {
	return plain.Pairs(raw, func(key uint64, value plain.Raw) error {
		e := Handle(key)
		if !c.world.entities.Live(e) {
			return fmt.Errorf("entity %v does not exist", e)
		}
		c.mark(e.Index())
		if err := c.typed.decode(c, l, e.Index(), value); err != nil {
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
