package core

import (
	"github.com/tickwork/tickwork/internal/rows"
)

// A World is a game's whole state, and the code that is wired to it.
type World struct {
	table    []binding
	declared []declared
	named    map[string]declared

	tick  int64
	rate  int
	rand  uint64
	epoch uint64
	edits uint64

	release   Release
	wiring    wiring
	watch     watch
	resources []*resource // those that are saved
	copied    []*Column   // those that hold copies
	locks     int32       // the locked and parallel queries that are running
	parallel  bool        // one of those is parallel
	tracking  bool        // a tracker is running
	indexed   bool        // a column is
	unsettled bool

	entities   Slots
	population int
	columns    []*Column
	loose      []*Column // by name
	archetypes archetypes
	donburi    *donburiWorld // nil until the game asks for donburi
	views      views
	untidy     int // ticks since memory was last let go of

	cursors []*Cursor // the first running ones are in use
	running int
	queries uint64 // how many have begun
	crew    *crew

	hooks       hooks
	transitions transitions
	holders     []holder

	replaced   Callbacks
	changes    changes
	restorers  []*restorer // those that have made slices or maps
	redoing    Cause       // inside Redo
	spawnProbe func(e Handle)

	systems []System // in the order of adding
	ordered []System // in the order of running, or nil until that is worked out
	probe   func(phase string)
}

// NewWorld returns an empty world at tick 0.
func NewWorld(rate int, seed uint64) *World {
	w := &World{table: make([]binding, 64), named: map[string]declared{}, rate: rate, rand: seed}
	w.archetypes = archetypes{rows: rows.New(OwnPrefix + "bare"), byKey: map[string]*archetype{}}
	w.archetypes.keep(nil)
	w.release.world = w
	return w
}

// Rand returns the state of the random generator.
func (w *World) Rand() *uint64 {
	w.RequireSerial()
	return &w.rand
}
