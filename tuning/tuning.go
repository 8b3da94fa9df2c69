// Package tuning reads the numbers of a game, such as speeds and prices, from a
// TOML file into a typed resource.
//
// The numbers are state, so a recording, a rewind and a match have each change at
// its tick. The host keeps a game that is played alone up to date with the file:
// after an edit under "tickwork dev", and after loading a save from before an update.
package tuning

import (
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/tuned"
)

// maxFileSize is the most bytes that a file may have.
const maxFileSize = 1 << 20

// A Table is a resource whose value comes from a file. Read it with Get wherever a
// number is needed: a copy in a component does not follow a change. scene.Restart
// leaves it alone.
type Table[T any] struct {
	ecs.Resource[T]

	// Change is the broadcast that replaces the numbers. The host sends it in a match
	// when the file changes, if netplay.AllowBroadcasts lists it. Any player may then send it.
	Change events.Type[T]
}

// New defines a table. T is a struct or a map of plain data. If it has the method
// Validate() error, that may refuse a file.
func New[T any](name string) Table[T] {
	t := Table[T]{ecs.NewResource[T](name), events.New[T](name + ".change")}
	core.SpecOf(core.DefOf(t.Resource)).Lasts = true
	return t
}

// Load reads a file. Give its [File.Plugin] to engine.New.
//
// A key names an exported field, in any letter case and with or without "_" and "-".
// One that names none is an error, and a field with no key is zero. A time.Duration is
// a text such as "1.5s", and so is a type that has the method UnmarshalText.
func (t Table[T]) Load(files fs.FS, name string) (*File, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("tuning: %w", err)
	}
	defer func() { _ = file.Close() }() // it is only read
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("tuning: %w", err)
	}
	plan := core.SpecOf(core.DefOf(t.Resource)).Type
	f := &File{name: name, table: t.Name()}
	f.read = func(text []byte) (*numbers, error) {
		var value T
		if err := decode(name, text, &value); err != nil {
			return nil, err
		}
		return &numbers{digestOf(plan, &value), t.Change.For(events.Broadcast, value)}, nil
	}
	f.set = func(w *ecs.World, change events.Command) { *t.Get(w), _ = t.Change.Match(change) }
	f.declare = func(w *ecs.World) {
		w.Use(t.Resource, t.Change)
		t.Change.On(w, events.Last, func(w *ecs.World, e *events.Event[T]) {
			f.give(w, &numbers{digestOf(plan, &e.Data), t.Change.For(events.Broadcast, e.Data)})
		})
	}
	if err := f.Replace(text); err != nil {
		return nil, err
	}
	return f, nil
}

func digestOf[T any](plan *plain.Type, value *T) uint64 {
	var e plain.Encoder
	plain.Encode(&e, plan, value)
	return xxh3.Hash(e.Bytes)
}

// A File is the numbers that were last read for a [Table]. Many games may share one.
type File struct {
	name, table string
	latest      atomic.Pointer[numbers]

	// These know the table's type.
	read    func(text []byte) (*numbers, error)
	set     func(w *ecs.World, change events.Command)
	declare func(w *ecs.World)
}

// numbers keeps a value in a command, which is immutable and hands out copies.
type numbers struct {
	digest uint64
	change events.Command
}

// given has the digest of the numbers that each table was last given. The table itself
// may differ, after an edit in the inspector.
var given = ecs.NewResource[map[string]uint64]("tickwork.tuning")

// Plugin declares the table, and fills it.
func (f *File) Plugin(w *ecs.World) {
	w.Use(given)
	f.declare(w)
	f.Apply(w)
	tuned.Add(w, tuned.File{
		Name:    f.name,
		Digest:  func() uint64 { return f.latest.Load().digest },
		Command: func() events.Command { return f.latest.Load().change },
		Apply:   f.Apply,
		Read:    f.Replace,
	})
}

// Apply gives a world the file's numbers, unless they were the last that it was given.
// The host does so before each tick that is the player's. With no host, call it after a load.
func (f *File) Apply(w *ecs.World) {
	if latest := f.latest.Load(); (*given.Get(w))[f.table] != latest.digest {
		f.give(w, latest)
	}
}

func (f *File) give(w *ecs.World, n *numbers) {
	digests := given.Get(w)
	if *digests == nil {
		*digests = map[string]uint64{}
	}
	(*digests)[f.table] = n.digest
	f.set(w, n.change)
}

// Replace takes the file's new text, from any goroutine, as "tickwork dev" does after an
// edit. After an error the old numbers stay.
func (f *File) Replace(text []byte) error {
	n, err := f.read(text)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	f.latest.Store(n)
	return nil
}
