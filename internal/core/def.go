package core

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Kind is a namespace of definitions. Its text is part of the save format.
type Kind string

// The kinds of definition.
const (
	KindComponent Kind = "component"
	KindResource  Kind = "resource"
	KindEvent     Kind = "event"
	KindScript    Kind = "script"
	KindEngine    Kind = "engine"
)

// OwnPrefix starts the names of the definitions that the engine supplies.
const OwnPrefix = "tickwork."

// A Spec describes a definition.
type Spec struct {
	Kind Kind
	Name string
	// Memory describes the values of a component, a resource, an event or a script.
	Memory *untyped.Type
	// Type is the plan for the definition's values. It is nil if none are saved.
	Type *plain.Type
	// Needs are declared before the definition is.
	Needs []Definer
	// Lasts marks a table of tuning, which is kept out of [World.RememberResources].
	Lasts bool
	// New makes the definition's store in a world.
	New func(w *World, d *Def) Store
}

// A Def is an immutable definition, of which each world that uses it has a store.
type Def struct {
	hash   uint32
	spec   Spec
	wire   func(w *World) // see [Setup]
	origin callers        // of one of the engine's own
}

// A Definer is a type that embeds a [Def].
type Definer interface{ definition() *Def }

// Define makes a definition.
func Define(spec Spec) *Def {
	if spec.Name == "" {
		panic(fmt.Sprintf("ecs: a %s has no name; saves know it by its name, so give it one", spec.Kind))
	}
	d := &Def{hash: crc32.ChecksumIEEE([]byte(Key(spec.Kind, spec.Name))), spec: spec}
	if strings.HasPrefix(spec.Name, OwnPrefix) {
		d.origin = here()
	}
	return d
}

// Setup returns a definition that has no name and no store. Each time that it is
// declared, as the need of another, it calls wire.
func Setup(wire func(w *World)) *Def { return &Def{wire: wire} }

// Key is the name of a definition in saves and messages.
func Key(kind Kind, name string) string { return string(kind) + "/" + name }

func (d *Def) definition() *Def { return d }

// Name returns the name that it was defined with.
func (d *Def) Name() string { return d.spec.Name }

// DefOf returns the embedded definition. It and [SpecOf] are functions so that
// they are not promoted into the exported types.
func DefOf(d Definer) *Def { return d.definition() }

// SpecOf returns what d was defined with.
func SpecOf(d *Def) *Spec { return &d.spec }

// Each method of Def is compiled again for every type that embeds it, so the rest are on Spec.

func (s *Spec) key() string { return Key(s.Kind, s.Name) }

// Plan returns the plan for a definition's values, and panics if they are not plain data.
func Plan(t reflect.Type, pkg string, kind Kind, name, remedy string) *plain.Type {
	plan, err := plain.For(t)
	if err != nil {
		panic(fmt.Sprintf("%s: %s %q: %v; %s", pkg, kind, name, err, remedy))
	}
	return plan
}

// A Store holds the state of one definition in one world. It is a pointer.
type Store interface {
	// Snapshot returns a deep copy and its size in bytes. It may overwrite
	// reuse, which is nil or an earlier result.
	Snapshot(reuse any) (snapshot any, size int)
	// Restore takes a result of Snapshot or of Lend, which it only reads, or nil for the
	// state of a new store.
	Restore(snapshot any)
}

// A Lender is a store that another can be restored from, with no copy between.
type Lender interface {
	// Lend returns what stands for a snapshot until the store changes, or nil if a real
	// one would be quicker.
	Lend() any
}

// Reuse returns the *S in a store's snapshot, or a zero one if there is none.
func Reuse[S any](snapshot any) *S {
	if s, ok := snapshot.(*S); ok {
		return s
	}
	return new(S)
}

// Stateless is embedded by stores that hold only wiring or caches.
type Stateless struct{}

// Snapshot implements [Store].
func (Stateless) Snapshot(any) (any, int) { return nil, 0 }

// Restore implements [Store].
func (Stateless) Restore(any) {}

type declared struct {
	def   *Def
	store Store
}

// A binding is an entry of the world's open-addressed table. Hashing names
// finds a store as fast as a global id would, with no global counter.
type binding struct {
	def   *Def
	store unsafe.Pointer
}

// Use declares d and what it needs. Declaring it again does nothing.
func (w *World) Use(d *Def) {
	if w.Uses(d) {
		return
	}
	if d.wire != nil {
		d.wire(w)
		return
	}
	if d.spec.holdsState() && w.Simulating() {
		w.RequireSetup(fmt.Sprintf("ecs: %s %q was declared", d.spec.Kind, d.spec.Name))
	}
	for _, need := range d.spec.Needs {
		w.Use(need.definition())
	}
	if _, taken := w.named[d.spec.key()]; taken {
		panic(fmt.Sprintf("ecs: two %ss are named %q; define it once, or rename one", d.spec.Kind, d.spec.Name))
	}
	entry := declared{d, d.spec.New(w, d)}
	w.named[d.spec.key()] = entry
	w.declared = append(w.declared, entry)
	if 4*len(w.declared) <= len(w.table) {
		w.bind(entry)
		return
	}
	w.table = make([]binding, 2*len(w.table))
	for _, entry := range w.declared {
		w.bind(entry)
	}
}

func (w *World) bind(entry declared) {
	*w.bindingFor(entry.def) = binding{entry.def, untyped.Address(entry.store)}
}

// bindingFor returns the binding of d, or the empty one where it would go.
func (w *World) bindingFor(d *Def) *binding {
	for i := d.hash; ; i++ {
		if b := &w.table[i&uint32(len(w.table)-1)]; b.def == d || b.def == nil {
			return b
		}
	}
}

// Uses reports whether d is declared.
func (w *World) Uses(d *Def) bool { return w.bindingFor(d).def == d }

// Find returns the declared definition of that kind and name, or nils.
func (w *World) Find(kind Kind, name string) (*Def, Store) {
	entry := w.named[Key(kind, name)]
	return entry.def, entry.store
}

// StoreOf returns the store of d, which must be an S or begin with one. It panics
// if d is not declared.
func StoreOf[S any](w *World, d *Def) *S { return (*S)(w.lookup(d)) }

// lookup repeats the loop of bindingFor in order to stay within the inliner's budget.
func (w *World) lookup(d *Def) unsafe.Pointer {
	for i := d.hash; ; i++ {
		b := &w.table[i&uint32(len(w.table)-1)]
		if b.def == d {
			return b.store
		}
		if b.def == nil {
			panic(Undeclared{d})
		}
	}
}

// Undeclared is the panic for a definition that the world does not use.
type Undeclared struct{ Def *Def }

func (u Undeclared) Error() string {
	remedy := "pass it to w.Use in a plugin, or add the plugin that declares it"
	if pkg := u.Def.origin.initialised(); pkg != "" {
		remedy = "it is the engine's, so first add the plugin of package " + pkg + " that declares it, or w.Use the script or action that needs it"
	} else if spec := u.Def.spec; spec.Type == nil && (spec.Kind == KindComponent || spec.Kind == KindResource) {
		remedy = "pass it to w.Use in a plugin or, if only the view knows it, when the view starts"
	}
	return fmt.Sprintf("ecs: %s %q is not declared in this world; %s", u.Def.spec.Kind, u.Def.spec.Name, remedy)
}
