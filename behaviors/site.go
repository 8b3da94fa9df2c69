package behaviors

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// Reasons for which [Construct] fails, besides those of a walk.
const (
	// ReasonOffMap means that part of the footprint is outside the grid.
	ReasonOffMap = "off the map"
	// ReasonTaken means that it overlaps a building or a reserved site.
	ReasonTaken = "taken"
	// ReasonBlocked means that it overlaps any other blocked cell. A walk that is
	// [systems.Blocked] fails with it too.
	ReasonBlocked = "blocked"
	// ReasonUnaffordable means that the builder's [Stock] or [Treasury] does not cover the cost.
	ReasonUnaffordable = "unaffordable"
	// ReasonOccupied means that a unit did not leave the site in time.
	ReasonOccupied = "occupied"
)

// Ghost is on the entity that stands for a building from the preview until it is
// placed. Its [systems.Position] is the centre of the footprint. Despawning it
// interrupts the action.
var Ghost = ecs.NewComponent[Site]("tickwork.ghost")

// A Site is the value of [Ghost]. It is for reading.
type Site struct {
	Kind      string `tickwork:"building"`
	Footprint nav.Footprint
	Builder   ecs.Entity
	// Reserved is false in the preview, and true once the site is confirmed.
	Reserved bool
	// Cost has left the builder's stock or treasury, and returns unless the building is placed.
	Cost Goods `tickwork:"goods"`

	// These names are part of the save format.
	began, ends int64      // the ticks of the work
	payer       ecs.Entity // or None for the builder
	holds       bool       // the builder holds its ground only for this work
}

// Progress returns the part of the work that is done, from 0 to 1.
func (s *Site) Progress(w *ecs.World) float64 {
	if s.ends <= s.began {
		return 0
	}
	return min(max(float64(systems.Clock(w)-s.began)/float64(s.ends-s.began), 0), 1)
}

// Obstacle returns the reason for which confirming the site would fail now, or
// "" if it can stand there or is reserved. A view may call it on every frame.
func (s *Site) Obstacle(w *ecs.World) (reason string) {
	if s.Reserved {
		return ""
	}
	return CheckSite(w, s.Builder, s.Kind, nav.Cell{X: s.Footprint.X, Y: s.Footprint.Y})
}

// CheckSite returns the reason for which builder could not confirm a kind of
// building with its top-left cell at corner, or "" if it could. Of several it
// gives the first of: off the map, taken, blocked, unreachable, unaffordable.
func CheckSite(w *ecs.World, builder ecs.Entity, kind string, corner nav.Cell) (reason string) {
	k, known := FindBuildingKind(w, kind)
	_, placed := systems.PointOf(w, builder)
	grid, area := systems.Grid.Get(w), k.Footprint(corner)
	var stock Goods
	if s := Stock.Get(w, payerOf(w, builder)); s != nil {
		stock = *s
	}
	switch {
	case !known:
		return unknownKind(kind)
	case !placed || !systems.Walker.Has(w, builder):
		return ReasonNoWalker
	case !grid.Contains(corner) || area.W > grid.Width()-area.X || area.H > grid.Height()-area.Y:
		return ReasonOffMap
	case Taken(w, area):
		return ReasonTaken
	case !grid.Free(area):
		return ReasonBlocked
	case !systems.CanReach(w, builder, nav.Beside(area)):
		return ReasonUnreachable
	case !stock.Covers(k.Cost):
		return ReasonUnaffordable
	}
	return ""
}

func unknownKind(kind string) string { return fmt.Sprintf("unknown building %q", kind) }

// GhostOf returns the ghost of builder's [Construct], or [ecs.None].
func GhostOf(w *ecs.World, builder ecs.Entity) ecs.Entity {
	if plan := Construct.Locals(w, builder); plan != nil && Ghost.Has(w, plan.ghost) {
		return plan.ghost
	}
	return ecs.None
}

func aim(w *ecs.World, ghost ecs.Entity, corner nav.Cell) {
	if site := Ghost.Get(w, ghost); site != nil && !site.Reserved {
		site.Footprint.X, site.Footprint.Y = corner.X, corner.Y
		systems.Teleport(w, ghost, site.Footprint.Rect().Center())
	}
}

// release gives back what a site holds, however its ghost comes to an end.
func (s *Site) release(w *ecs.World) {
	reserved, cost := s.Reserved, s.Cost
	if s.holds && systems.Walker.Has(w, s.Builder) {
		systems.Walker.Get(w, s.Builder).HoldsGround = false
	}
	s.Reserved, s.Cost, s.holds = false, nil, false
	if reserved {
		claim(w, s.Footprint, false)
	}
	credit(w, cmp.Or(s.payer, s.Builder), cost, +1)
}

func loseGhost(w *ecs.World, ghost ecs.Entity, s *Site) {
	builder := s.Builder
	s.release(w)
	if GhostOf(w, builder) == ghost {
		action.Cancel(w, builder)
	}
}

var nearby = ecs.NewViewResource[[]ecs.Entity]("tickwork.building.nearby")

// clearOfUnits reports whether no walker's body overlaps a site. Those of a crowd that
// stand there, as they may have been pushed, are sent off it. With insist, all of a crowd
// are put beside it, since a stream of passers-by would never leave it clear.
func clearOfUnits(w *ecs.World, site nav.Footprint, builder ecs.Entity, insist bool) bool {
	found, clear := nearby.Get(w), true
	*found = systems.WalkersIn(w, site.Rect(), (*found)[:0])
	for _, e := range *found {
		body := ecs.DirectIn(w, systems.Walker).Get(e)
		if body == nil || body.Flies() { // a listener of a move may have despawned it
			continue
		}
		yields := body.InCrowd() && (e == builder || !body.HoldsGround)
		if insist && yields && putBeside(w, e, site.Rect().Grow(body.Radius+1e-6)) {
			continue
		}
		clear = false
		if _, ordered := body.Order(); !ordered && body.State() == systems.Idle && yields {
			systems.Travel(w, e, systems.Order{Goal: nav.Beside(site)})
		}
	}
	return clear
}

// putBeside moves e straight to the nearest side of area that no wall keeps it from, if any.
func putBeside(w *ecs.World, e ecs.Entity, area geom.Rect) bool {
	from, _ := systems.PointOf(w, e)
	sides := [...]geom.Vec{{X: area.Min.X, Y: from.Y}, {X: area.Max.X, Y: from.Y}, {X: from.X, Y: area.Min.Y}, {X: from.X, Y: area.Max.Y}}
	slices.SortStableFunc(sides[:], func(a, b geom.Vec) int { return cmp.Compare(from.Dist(a), from.Dist(b)) })
	for _, side := range sides {
		if to := systems.Slide(w, e, side.Sub(from)); to.Dist(side) < 1e-7 {
			systems.MoveTo(w, e, to)
			return true
		}
	}
	return false
}
