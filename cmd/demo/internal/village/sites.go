package village

import (
	"slices"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const (
	// heroRoom is how far villagers build from each hero and from the start.
	heroRoom = 10
	// savings is what a villager gathers before building, so that the first
	// half minute is the hero's alone.
	savings   = 40
	siteRange = 5
	// siteReach is more than the distance from a site's centre to any unit on it.
	siteReach = 4
	// siteWarning is how far off those who are bound for a new site turn back.
	siteWarning = 24
)

var found = ecs.NewViewResource[[]ecs.Entity]("village.found")

func siteRules(w *ecs.World) {
	w.Use(found)
	count := func(w *ecs.World, builder ecs.Entity, change int) {
		if !IsHero(w, builder) {
			state.Get(w).Sites += change
		}
	}
	behaviors.Ghost.OnAttach(w, func(w *ecs.World, _ ecs.Entity, s *behaviors.Site) { count(w, s.Builder, +1) })
	behaviors.Ghost.OnDetach(w, func(w *ecs.World, _ ecs.Entity, s *behaviors.Site) { count(w, s.Builder, -1) })
	behaviors.Building.OnAttach(w, func(w *ecs.World, _ ecs.Entity, s *behaviors.Structure) { count(w, s.Builder, +1) })
	behaviors.Building.OnDetach(w, func(w *ecs.World, _ ecs.Entity, s *behaviors.Structure) { count(w, s.Builder, -1) })

	behaviors.Confirm.AfterEach(w, func(w *ecs.World, e *events.Event[nav.Cell]) { clearSite(w, e.Target) })
	// A stream of gatherers to a tree beside a site would never leave it clear.
	events.Handle(w, Villager, systems.PathFound, events.Default, func(w *ecs.World, e *events.Event[systems.Path], _ *Person) {
		if end := e.Data.End; Gathering.Locals(w, e.Target) != nil && behaviors.Taken(w, nav.Footprint{X: end.X, Y: end.Y, W: 1, H: 1}) {
			action.Cancel(w, e.Target)
		}
	})
	events.Handle(w, Villager, systems.RouteEnded, events.Default, func(w *ecs.World, e *events.Event[systems.RouteEnd], _ *Person) {
		if e.Data == systems.Arrived {
			stepOff(w, e.Target)
		}
	})
}

// tryBuilding starts a building near a villager, if the cap, the villager's wood
// and the ground allow it.
func tryBuilding(w *ecs.World, e ecs.Entity) bool {
	if s := state.Get(w); s.Sites >= s.MaxSites || Wood(w, e) < savings {
		return false
	}
	kinds := behaviors.BuildingKinds(w)
	kind := kinds[w.Rand().IntN(len(kinds))]
	for range 4 {
		corner := randomCellNear(w.Rand(), cellOf(w, e), siteRange)
		if outOfTheWay(w, kind.Footprint(corner)) && behaviors.CheckSite(w, e, kind.Name, corner) == "" &&
			behaviors.Construct.Start(w, e, behaviors.Plan{Kind: kind.Name}) {
			// At once, so that no other villager takes the free ring meanwhile.
			_, _ = events.Propagate(w, behaviors.Confirm.To(e, corner)) // only a singleton can fail
			return true
		}
	}
	return false
}

// outOfTheWay reports whether a site is far from the heroes and has a free ring
// around it. Any walk across the site can then go round, so it seals nothing.
func outOfTheWay(w *ecs.World, site nav.Footprint) bool {
	ring := nav.Footprint{X: site.X - 1, Y: site.Y - 1, W: site.W + 2, H: site.H + 2}
	distance := func(p geom.Vec) float64 { return site.Rect().Clamp(p).Dist(p) }
	room := min(distance(nearestHero(w, distance)), distance(state.Get(w).Start))
	if !systems.Grid.Get(w).Free(ring) || behaviors.Taken(w, ring) || room < heroRoom {
		return false
	}
	inside := found.Get(w)
	*inside = systems.InRect(w, ring.Rect(), (*inside)[:0])
	return !slices.ContainsFunc(*inside, func(e ecs.Entity) bool { return Source.Has(w, e) })
}

// clearSite sends away the gatherers who are bound for, and those who stand on,
// a builder's new site, if no player moves them.
func clearSite(w *ecs.World, builder ecs.Entity) {
	site := behaviors.Ghost.Get(w, behaviors.GhostOf(w, builder))
	if site == nil || !site.Reserved {
		return
	}
	area := site.Footprint.Rect()
	for _, e := range systems.InRect(w, area.Grow(siteWarning), nil) {
		if Villager.Has(w, e) && Gathering.Locals(w, e) != nil {
			if way := systems.Walker.Get(w, e).Waypoints(); len(way) > 0 && area.Contains(way[len(way)-1]) {
				action.Cancel(w, e)
			}
		}
	}
	for _, e := range systems.InRect(w, area.Grow(unitRadius), nil) {
		body, profile := systems.Walker.Get(w, e), Player.Get(w, e)
		if body != nil && body.State() == systems.Idle && (Villager.Has(w, e) || profile != nil && profile.Away) {
			stepOff(w, e)
		}
	}
}

// stepOff walks e off another builder's site, and reports whether it is on one.
func stepOff(w *ecs.World, e ecs.Entity) bool {
	p, _ := systems.PointOf(w, e)
	low, high := nav.CellAt(p.Sub(geom.V(unitRadius, unitRadius))), nav.CellAt(p.Add(geom.V(unitRadius, unitRadius)))
	under := nav.Footprint{X: low.X, Y: low.Y, W: high.X - low.X + 1, H: high.Y - low.Y + 1}
	if !behaviors.Taken(w, under) {
		return false
	}
	ghost := systems.Nearest(w, p, siteReach, func(w *ecs.World, ghost ecs.Entity) bool {
		site := behaviors.Ghost.Get(w, ghost)
		return site != nil && site.Reserved && site.Builder != e && site.Footprint.Overlaps(under)
	})
	if ghost == ecs.None {
		return false
	}
	away := systems.Order{Goal: nav.Beside(behaviors.Ghost.Get(w, ghost).Footprint), Urgent: true}
	behaviors.Locomotion.Restart(w, e, behaviors.Motion{Order: away})
	return true
}
