package behaviors

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// A BuildingKind is something that can be built.
type BuildingKind struct {
	Name string
	// Width and Height give the footprint, in cells.
	Width, Height int
	Cost          Goods
	// Time is how long the work takes.
	Time time.Duration
	// Art is for the game's view, such as the name of a sprite.
	Art string
}

// Footprint returns the cells that it covers with its top-left one at corner.
func (k BuildingKind) Footprint(corner nav.Cell) nav.Footprint {
	return nav.Footprint{X: corner.X, Y: corner.Y, W: k.Width, H: k.Height}
}

var kinds = ecs.NewViewResource[[]BuildingKind]("tickwork.building.kinds")

// DefineBuilding adds a kind of building, or replaces the one of the same name.
// It calls [Construction], and panics on an empty name or footprint or a negative
// cost, and if it would change a kind in a tick. Saves know kinds and goods by name:
// see [ecs.World.DefineName].
func DefineBuilding(w *ecs.World, kind BuildingKind) {
	negative := func(amount int) bool { return amount < 0 }
	if kind.Name == "" || kind.Width < 1 || kind.Height < 1 || slices.ContainsFunc(slices.Collect(maps.Values(kind.Cost)), negative) {
		panic(fmt.Sprintf("behaviors: building %q is not valid; give it a name, a footprint of at least 1 by 1 and no negative cost", kind.Name))
	}
	Construction(w)
	kind.Cost = maps.Clone(kind.Cost)
	if old, _ := FindBuildingKind(w, kind.Name); reflect.DeepEqual(old, kind) {
		return
	}
	w.RequireSetup(fmt.Sprintf("behaviors: DefineBuilding was called for %q", kind.Name))
	w.DefineName("building", kind.Name)
	for _, goods := range slices.Sorted(maps.Keys(kind.Cost)) {
		w.DefineName("goods", goods)
	}
	list := kinds.Get(w)
	if i := slices.IndexFunc(*list, func(k BuildingKind) bool { return k.Name == kind.Name }); i >= 0 {
		(*list)[i] = kind
	} else {
		*list = append(*list, kind)
	}
}

// BuildingKinds returns the kinds in the order of their definition. Do not
// change the slice or its costs.
func BuildingKinds(w *ecs.World) []BuildingKind { return *kinds.Get(w) }

// FindBuildingKind returns the kind with a name, if there is one. Do not change
// its cost.
func FindBuildingKind(w *ecs.World, name string) (kind BuildingKind, ok bool) {
	for _, kind := range BuildingKinds(w) {
		if kind.Name == name {
			return kind, true
		}
	}
	return kind, false
}

// Building is on each building that has been placed, whose [systems.Position] is
// the centre of its footprint. It makes the entity a [systems.Obstacle] there. So a
// game spawns and demolishes buildings like any entity. Demolition refunds nothing.
var Building = ecs.NewComponent[Structure]("tickwork.building")

func occupy(w *ecs.World, e ecs.Entity, s *Structure) { systems.Obstacle.Set(w, e, s.Footprint) }

func vacate(w *ecs.World, e ecs.Entity, _ *Structure) { systems.Obstacle.Remove(w, e) }

// A Structure is the value of [Building]. To move a building, Set it anew.
type Structure struct {
	Kind      string `tickwork:"building"`
	Footprint nav.Footprint
	// Builder placed it, and may be gone by now.
	Builder ecs.Entity
	// Cost is what was spent on it.
	Cost Goods `tickwork:"goods"`
}
