package report

import (
	"cmp"
	"fmt"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// A Summary is the last line of a run. Its wood, buildings and ghosts are the hero's,
// and zero for a spectator.
type Summary struct {
	Tick      int64  `json:"tick"`
	Hash      string `json:"hash"`
	Wood      int    `json:"wood"`
	Buildings int    `json:"buildings"`
	Ghosts    int    `json:"ghosts"`
	Hero      struct {
		X      float64 `json:"x"`
		Y      float64 `json:"y"`
		Action string  `json:"action"`
	} `json:"hero"`
	Level struct {
		Width   int `json:"width"`
		Height  int `json:"height"`
		Tiles   int `json:"tiles"`
		Objects int `json:"objects"`
	} `json:"level"`
	Villagers int `json:"villagers"`
}

var (
	buildings = ecs.NewQuery1(behaviors.Building)
	ghosts    = ecs.NewQuery1(behaviors.Ghost)
	villagers = ecs.NewQuery1(village.Villager)
)

// Summarize describes the game as it is now.
func Summarize(g *village.Game) Summary {
	w, hero := g.World(), g.Hero()
	s := Summary{Tick: w.Tick(), Hash: g.Hash().String(), Wood: village.Wood(w, hero), Villagers: villagers.Count(w)}
	buildings.Each(w, func(_ ecs.Entity, b *behaviors.Structure) {
		if b.Builder == hero {
			s.Buildings++
		}
	})
	ghosts.Each(w, func(_ ecs.Entity, site *behaviors.Site) {
		if site.Builder == hero {
			s.Ghosts++
		}
	})
	p, _ := systems.PointOf(w, hero)
	s.Hero.X, s.Hero.Y, s.Hero.Action = p.X, p.Y, action.Current(w, hero)
	s.Level.Width, s.Level.Height = g.Level.Width, g.Level.Height
	s.Level.Tiles, s.Level.Objects = g.Level.TileCount(), len(g.Level.Objects)
	return s
}

// String gives the summary on one line, for people.
func (s Summary) String() string {
	return fmt.Sprintf("tick %d: hero at %.1f,%.1f (%s), wood %d, buildings %d, villagers %d, hash %s",
		s.Tick, s.Hero.X, s.Hero.Y, cmp.Or(s.Hero.Action, "idle"), s.Wood, s.Buildings, s.Villagers, s.Hash)
}
