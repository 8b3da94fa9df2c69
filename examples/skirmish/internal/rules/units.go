package rules

import (
	"maps"
	"slices"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// The kinds of unit. A building is a unit too.
const Worker, Archer, Giant, Hall, Barracks, Tower = "worker", "archer", "giant", "hall", "barracks", "tower"

// A Kind is what its units have in common.
type Kind struct {
	Cost, Health, Damage int
	Time                 time.Duration // to train or to build
	Sight, Range, Splash float64
	Speed, Radius        float64 // of one that walks
	Home, Gait           string  // the building that trains it, and its kind of walker
	Width, Height        int     // of a building
}

// Kinds holds the balance of the game. Archers beat a giant from afar, and a giant beats them in a heap.
var Kinds = map[string]*Kind{
	Worker:   {Cost: 30, Health: 30, Time: 4 * time.Second, Sight: 6.5, Speed: 3, Radius: .25, Home: Hall},
	Archer:   {Cost: 40, Health: 40, Time: 4 * time.Second, Sight: 8.5, Speed: 3, Radius: .3, Home: Barracks, Damage: 7, Range: 4.5},
	Giant:    {Cost: 120, Health: 240, Time: 9 * time.Second, Sight: 7.5, Speed: 2.3, Radius: .7, Home: Barracks, Damage: 20, Range: 1.2, Splash: .9, Gait: "wader"},
	Hall:     {Cost: 200, Health: 1200, Time: 15 * time.Second, Sight: 11.5, Width: 3, Height: 2, Damage: 7, Range: 6},
	Barracks: {Cost: 100, Health: 500, Time: 8 * time.Second, Sight: 7.5, Width: 2, Height: 2},
	Tower:    {Cost: 90, Health: 300, Time: 8 * time.Second, Sight: 10.5, Width: 1, Height: 1, Damage: 14, Range: 6.5},
}

// Footprint returns the cells of a building whose top left one is corner.
func (k *Kind) Footprint(corner nav.Cell) nav.Footprint {
	return nav.Footprint{X: corner.X, Y: corner.Y, W: k.Width, H: k.Height}
}

// Status is how a unit stands.
type Status struct {
	Kind   string
	Health int
	// Post is where it was sent, and returns after a fight. A building sends those that it trains there.
	Post geom.Vec
	// Running keeps a soldier from fighting on its way, and a worker from going back to work.
	Running bool
	// Target is whom it fights. It looks for no nearer one if the player has Chosen that.
	Target ecs.Entity
	Chosen bool
	// Reload runs after it has struck, and Stung after it has been hit.
	Reload, Stung systems.Cooldown
}

// Unit is on all that a player owns and can lose.
var Unit = ecs.NewComponent[Status]("unit")

// Units finds them, with their owners.
var Units = ecs.NewQuery2(Unit, systems.Owner)

func units(w *ecs.World) {
	w.Use(Unit)
	systems.DefineWalkerKind(w, nav.Kind{Costs: map[string]float64{"road": .7, "swamp": 2.5}})
	systems.DefineWalkerKind(w, nav.Kind{Name: "wader", Costs: map[string]float64{"road": .7, "swamp": 1.4}})
	for _, name := range slices.Sorted(maps.Keys(Kinds)) {
		if k := Kinds[name]; k.Home == "" {
			behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: name, Width: k.Width, Height: k.Height, Cost: behaviors.Goods{"wood": k.Cost}, Time: k.Time})
		}
	}
	behaviors.Building.OnAttach(w, func(w *ecs.World, e ecs.Entity, b *behaviors.Structure) {
		enlist(w, e, systems.OwnerOf(w, b.Builder), b.Kind, place(w, e).Add(geom.V(0, 2.5)))
		Queue.Add(w, e, Production{})
	})
}

// Spawn makes a worker or a soldier.
func Spawn(w *ecs.World, player events.Player, kind string, at geom.Vec) ecs.Entity {
	k := Kinds[kind]
	body := systems.Body{Speed: k.Speed, Radius: k.Radius, Weight: float64(k.Health), Kind: k.Gait}
	e := w.Spawn(systems.Position.With(systems.At(at)), systems.Walker.With(body), behaviors.Treasury.With(treasuries.Get(w)[player]))
	enlist(w, e, player, kind, at)
	return e
}

func enlist(w *ecs.World, e ecs.Entity, player events.Player, kind string, post geom.Vec) {
	systems.Owner.Add(w, e, player)
	systems.Viewer.Add(w, e, systems.Vision{Team: player, Range: Kinds[kind].Sight})
	Unit.Add(w, e, Status{Kind: kind, Health: Kinds[kind].Health, Post: post})
}

// Owned returns a player's units of some kinds.
func Owned(w *ecs.World, player events.Player, kinds ...string) (found []ecs.Entity) {
	Units.Each(w, func(e ecs.Entity, u *Status, owner *events.Player) {
		if *owner == player && slices.Contains(kinds, u.Kind) {
			found = append(found, e)
		}
	})
	return found
}

// NearestOwn returns the player's unit of a kind that is nearest to a point and is not building, or ecs.None.
func NearestOwn(w *ecs.World, player events.Player, kind string, to geom.Vec) ecs.Entity {
	return systems.Nearest(w, to, 100, func(w *ecs.World, e ecs.Entity) bool {
		return systems.OwnerOf(w, e) == player && Unit.Get(w, e).Kind == kind && behaviors.GhostOf(w, e) == ecs.None
	})
}

func place(w *ecs.World, e ecs.Entity) geom.Vec {
	at, _ := systems.PointOf(w, e)
	return at
}

func toward(at geom.Vec) nav.Goal { return nav.To(nav.CellAt(at)).OrNearest() }
