package village

import (
	"errors"
	"fmt"
	"hash/fnv"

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
	g.Game = engine.New(engine.Config{Seed: config.Seed, CheckSave: g.checkLevel}, rules, func(w *ecs.World) {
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

// checkLevel refuses a state of another level, or one that has no village.
func (g *Game) checkLevel(w *ecs.World, _ engine.SaveInfo) error {
	if s := StateOf(w); s.Level != g.fingerprint || s.Hero == ecs.None {
		return ErrOtherLevel
	}
	return nil
}
