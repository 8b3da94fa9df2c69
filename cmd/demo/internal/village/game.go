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
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

// Limits and defaults of a [Config].
const (
	// LevelsOwn asks for the level's villagers, or five if it has none.
	LevelsOwn    = -1
	MaxVillagers = 1_000_000
	DefaultWood  = 100
	MaxWood      = 1_000_000_000
	RoadCost     = 0.75
)

// Config sets up a village.
type Config struct {
	Level *level.Level
	Seed  uint64
	// Villagers is how many there are, or [LevelsOwn].
	Villagers int
	// Wood is the hero's stock.
	Wood int
	// Radius is the hero's. Zero means that of a villager.
	Radius float64
	// Costs says what it costs to cross the level's terrains, by their names in lower
	// case. That of a road is [RoadCost] unless it is listed.
	Costs map[string]float64
}

// A Game is a village on its level. Its Load, LoadFile and Replay also refuse
// what was made on another level.
type Game struct {
	*engine.Game
	Level *level.Level
	// Match is the session that runs the game, or nil if it is played alone.
	Match *netplay.Session
	// Watches is set for a spectator of a match.
	Watches bool

	config      Config
	fingerprint uint64
}

// Hero returns the hero of the person at this machine. It is [ecs.None] for a
// spectator, and until a player has joined.
func (g *Game) Hero() ecs.Entity {
	if g.Match == nil {
		return Hero(g.World())
	}
	return HeroOf(g.World(), g.Match.Player())
}

// MatchConfig adds what every match of this village needs.
func (g *Game) MatchConfig(config netplay.Config) netplay.Config {
	config.Seats, config.Level = MaxPlayers, fmt.Sprintf("%016x", g.fingerprint)
	return config
}

// Fresh returns a new game of the same village, at tick 0.
func (g *Game) Fresh() *engine.Game {
	twin, _ := New(g.config) // it has succeeded once
	return twin.Game
}

// Showing returns the village of such a game, and the one that all peers agree on.
// They are the same unless it is the game of a session.
func (g *Game) Showing(game *engine.Game, session *netplay.Session) (drawn, confirmed *Game) {
	drawn = &Game{Game: game, Level: g.Level, Match: session, config: g.config, fingerprint: g.fingerprint}
	if session == nil {
		return drawn, drawn
	}
	drawn.Watches = session.Role() != netplay.Player
	confirmed = new(Game)
	*confirmed = *drawn
	confirmed.Game = session.Confirmed()
	return drawn, confirmed
}

// Join enters a match, which g sets up if it is new. From then on g is the game to
// draw, and the result is the one that all peers agree on. g must be at tick 0.
func (g *Game) Join(config netplay.Config) (confirmed *Game, err error) {
	first := true
	session, err := netplay.Join(func() *engine.Game {
		if first {
			first = false
			return g.Game
		}
		return g.Fresh()
	}, g.MatchConfig(config))
	if err != nil {
		return nil, err
	}
	drawn, confirmed := g.Showing(g.Game, session)
	*g = *drawn
	return confirmed, nil
}

// ErrOtherLevel is the error for a save or recording of another level.
var ErrOtherLevel = errors.New("it was made on another level; give the same -level and -cost as then")

// New makes a village at tick 0. An error is about the level.
func New(config Config) (*Game, error) {
	g := &Game{Level: config.Level, config: config, fingerprint: fingerprint(config.Level, config.Costs)}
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
	demolitionRules(w)
	playerRules(w)
	w.OnLoad(keepOldGround)
}

// keepOldGround leaves the roads out of a village from before they were quicker, in
// which no one has a weight. So its recordings still tell the same story.
func keepOldGround(l ecs.Load) error {
	if hero := systems.Walker.Get(l.World, Hero(l.World)); hero != nil && hero.Weight == 0 {
		*systems.MapOf(l.World) = nav.Map{}
	}
	return nil
}

// fingerprint digests what a level holds and costs, so that its file's name and line ends
// do not matter.
func fingerprint(l *level.Level, costs map[string]float64) uint64 {
	digest := fnv.New64a()
	note := func(values ...any) { _, _ = fmt.Fprintln(digest, values...) } // a hash takes every write
	note(l.Grid.Stamp(), l.TileCount())
	for _, o := range l.Objects {
		note(o.Class, o.Name, nav.CellAt(o.Center()))
	}
	if len(costs) > 0 {
		note(costs)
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
