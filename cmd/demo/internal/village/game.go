package village

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// Limits and defaults of a [Config].
const (
	// LevelsOwn asks for the level's villagers, or five if it has none.
	LevelsOwn    = -1
	MaxVillagers = 1_000_000
	DefaultWood  = 100
	MaxWood      = 1_000_000_000
)

// Config sets up a village.
type Config struct {
	Level *level.Level
	Seed  uint64
	// Villagers is how many there are, or [LevelsOwn].
	Villagers int
	// Wood is the hero's stock.
	Wood int
}

// A Game is a village on its level. Its Load, LoadFile and Replay also refuse
// what was made on another level.
type Game struct {
	*engine.Game
	Level *level.Level

	fingerprint uint64
}

// ErrOtherLevel is the error for a save or recording of another level.
var ErrOtherLevel = errors.New("it was made on another level; give the same -level as then")

// New makes a village at tick 0. An error is about the level.
func New(config Config) (*Game, error) {
	g := &Game{Level: config.Level, fingerprint: fingerprint(config.Level)}
	var err error
	g.Game = engine.New(engine.Config{Seed: config.Seed}, rules, func(w *ecs.World) {
		state.Get(w).Level = g.fingerprint
		err = populate(w, config)
	})
	if err != nil {
		return nil, err
	}
	return g, nil
}

// rules wires all the code of the game.
func rules(w *ecs.World) {
	w.Use(state)
	systems.SetIndexSpacing(w, 16) // the village moves far more often than it searches
	behaviors.Basics(w)
	for _, b := range assets.Buildings() {
		behaviors.DefineBuilding(w, behaviors.BuildingKind{
			Name: b.Name, Width: b.Width, Height: b.Height, Cost: behaviors.Goods{wood: b.Cost}, Time: b.Time, Art: b.Name,
		})
	}
	heroRules(w)
	woodRules(w)
	villagerRules(w)
	siteRules(w)
	bellRules(w)
	questRules(w)
}

// fingerprint digests what a level holds, so that its file's name and line ends
// do not matter.
func fingerprint(l *level.Level) uint64 {
	digest := fnv.New64a()
	note := func(values ...any) { _, _ = fmt.Fprintln(digest, values...) } // a hash takes every write
	note(l.Grid.Stamp(), l.TileCount())
	for _, o := range l.Objects {
		note(o.Class, o.Name, nav.CellAt(o.Center()))
	}
	return digest.Sum64()
}

// tryOn reads a file into an empty game, to learn its level without touching g.
func (g *Game) tryOn(r io.Reader, open func(*engine.Game, io.Reader) error) (again io.Reader, err error) {
	var content bytes.Buffer
	scratch := engine.New(engine.Config{}, rules)
	if err := open(scratch, io.TeeReader(r, &content)); err != nil {
		return nil, err
	}
	if StateOf(scratch.World()).Level != g.fingerprint {
		return nil, ErrOtherLevel
	}
	return &content, nil
}

// Load is [engine.Game.Load] for a save made on the same level.
func (g *Game) Load(r io.Reader) error {
	r, err := g.tryOn(r, (*engine.Game).Load)
	if err != nil {
		return err
	}
	return g.Game.Load(r)
}

// LoadFile is [Game.Load] from a file, which its errors name.
func (g *Game) LoadFile(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // the file was only read
	err = g.Load(f)
	if err != nil {
		return &fs.PathError{Op: "load", Path: path, Err: cmp.Or(errors.Unwrap(err), err)} // without the engine's preamble
	}
	return nil
}

// Replay is [engine.Game.Replay] for a recording made on the same level.
func (g *Game) Replay(r io.Reader) (*engine.Playback, error) {
	r, err := g.tryOn(r, func(scratch *engine.Game, r io.Reader) error {
		_, err := scratch.Replay(r)
		return err
	})
	if err != nil {
		return nil, err
	}
	return g.Game.Replay(r)
}
