package behaviors

import (
	"cmp"
	"maps"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// The clips of [Construct]. A game may redefine them with [systems.DefineClip]
// after calling [Construction].
const (
	// ClipConstruct loops during the work.
	ClipConstruct = "construct"
	// ClipConstructEnd follows the placing, and lasts 500 ms.
	ClipConstructEnd = "construct-end"
	// MarkerConstructFinish, which that clip must have, ends the action.
	MarkerConstructFinish = "constructfinish"
)

// patience is how long a builder waits for units to leave the site.
const patience = 5 * time.Second

// A Plan is the payload of [Build] and the locals of [Construct].
type Plan struct {
	// Kind is a name given to [DefineBuilding].
	Kind string `tickwork:"building"`
	// Urgent is for the walk to the site: see [systems.Order].
	Urgent bool
	// Restart makes [Build] interrupt a Construct that is under way, which
	// would otherwise refuse it.
	Restart bool
	// Confirmed skips the preview: the site at Corner is confirmed at once, as by
	// [Confirm]. Use it to order a building in one step.
	Confirmed bool
	Corner    nav.Cell

	ghost ecs.Entity // the name is part of the save format
}

// Commands for a builder, which like [Walk] can be vetoed. A cell is the top left
// of the footprint. Aim and Confirm are ignored outside a preview.
var (
	// Build starts [Construct], with the ghost on the builder's cell.
	Build = events.New[Plan]("tickwork.build")
	// Aim moves the ghost.
	Aim = events.New[nav.Cell]("tickwork.aim")
	// Confirm reserves a site and its cost, or fails the action with the reason
	// that [CheckSite] gives.
	Confirm = events.New[nav.Cell]("tickwork.confirm")
)

// A Placement tells of a new building.
type Placement struct {
	Building  ecs.Entity
	Kind      string `tickwork:"building"`
	Footprint nav.Footprint
}

// Placed is sent to the builder when its building stands.
var Placed = events.New[Placement]("tickwork.building.placed")

// Construction is the plugin for [Construct] and the commands [Build], [Aim] and
// [Confirm]. It calls [Walking].
func Construction(w *ecs.World) {
	if w.Uses(kinds) {
		return
	}
	Walking(w)
	w.Use(kinds, claims, beneath, nearby, Stock, Treasury, Ghost, Building, Construct, Build, Aim, Confirm, Placed)
	w.HoldsNames(Stock, "goods")
	w.OnLoad(liftOldBuildings)
	confirmEarly(w)
	const length = 500 * time.Millisecond
	systems.DefineClip(w, systems.Clip{Name: ClipConstruct, Duration: length, Loop: true})
	systems.DefineClip(w, systems.Clip{
		Name: ClipConstructEnd, Duration: length, Markers: []systems.Marker{{Name: MarkerConstructFinish, At: length}},
	})
	Ghost.OnDetach(w, loseGhost)
	Building.OnAttach(w, occupy)
	Building.OnDetach(w, vacate)
	Build.On(w, events.Last, func(w *ecs.World, e *events.Event[Plan]) {
		if e.Data.Restart {
			Construct.Restart(w, e.Target, e.Data)
		} else {
			Construct.Start(w, e.Target, e.Data)
		}
	})
	Aim.On(w, events.Last, func(w *ecs.World, e *events.Event[nav.Cell]) { aim(w, GhostOf(w, e.Target), e.Data) })
}

type construction = script.Run[Plan]

// Construct is the action of building. An end before the building is placed
// removes the ghost, frees the site and returns the whole cost.
var Construct = action.New("construct", ActionPriority, func(s *script.Steps[Plan]) {
	s.Do(func(r construction) { r.Locals.ghost = ecs.None })
	s.Defer(removeGhost)
	s.Do(spawnGhost)
	script.Await(s, Confirm, reserveSite).Label("preview")
	script.Call(s, WalkTo, besideSite).Label("walk")
	action.Play(s, ClipConstruct)
	s.SleepFor(beginWork).Label("work")
	s.Until(siteClear).Timeout(patience).Label("clear").OnFail(func(r construction, _ string) { r.Fail(ReasonOccupied) })
	s.Do(place)
	action.Play(s, ClipConstructEnd)
	action.AwaitTrigger(s, MarkerConstructFinish).Label("finish")
})

// siteOf never returns nil. Losing a ghost ends its action, so only a forged save
// gets the empty site, which is never reached or free.
func siteOf(r construction) *Site {
	if site := Ghost.Get(r.World, r.Locals.ghost); site != nil {
		return site
	}
	return new(Site)
}

func spawnGhost(r construction) {
	w := r.World
	kind, known := FindBuildingKind(w, r.Locals.Kind)
	if !known {
		r.Fail(unknownKind(r.Locals.Kind))
		return
	}
	from, _ := systems.PointOf(w, r.Entity)
	area := kind.Footprint(nav.CellAt(from))
	// The run knows its ghost before any hook of the game can end the run.
	r.Locals.ghost = w.Spawn()
	ghost := r.Locals.ghost
	systems.Position.Add(w, ghost, systems.At(area.Rect().Center()))
	Ghost.Add(w, ghost, Site{Kind: kind.Name, Footprint: area, Builder: r.Entity})
	if r.Locals.Confirmed {
		events.Send(w, siteChosen.To(r.Entity, r.Locals.Corner))
	}
}

func removeGhost(r construction) {
	ghost := r.Locals.ghost
	r.Locals.ghost = ecs.None
	if site := Ghost.Get(r.World, ghost); site != nil {
		site.release(r.World) // before the game's hooks see the ghost go
	}
	r.World.Despawn(ghost)
}

func reserveSite(r construction, corner nav.Cell) bool {
	w, site := r.World, siteOf(r)
	if reason := CheckSite(w, r.Entity, site.Kind, corner); reason != "" {
		r.Fail(reason)
		return true
	}
	aim(w, r.Locals.ghost, corner)
	kind, _ := FindBuildingKind(w, site.Kind)
	site.Footprint, site.Reserved, site.Cost = kind.Footprint(corner), true, maps.Clone(kind.Cost)
	site.payer = payerOf(w, r.Entity)
	claim(w, site.Footprint, true)
	credit(w, site.payer, site.Cost, -1)
	return true
}

func besideSite(r construction) systems.Order {
	return systems.Order{Goal: nav.Beside(siteOf(r).Footprint), Urgent: r.Locals.Urgent}
}

func beginWork(r construction) time.Duration {
	w, site := r.World, siteOf(r)
	kind, _ := FindBuildingKind(w, site.Kind)
	site.began, site.ends = systems.Clock(w), systems.Clock(w)+max(systems.Ticks(w, kind.Time), 1)
	from, _ := systems.PointOf(w, r.Entity)
	if body := systems.Walker.Get(w, r.Entity); body != nil {
		body.Facing = cmp.Or(site.Footprint.Rect().Clamp(from).Sub(from).Unit(), body.Facing)
		// So that a passing crowd does not carry it off.
		site.holds, body.HoldsGround = !body.HoldsGround, true
	}
	return kind.Time
}

func siteClear(r construction) bool {
	w, site := r.World, siteOf(r)
	return clearOfUnits(w, site.Footprint, r.Entity, systems.Clock(w) >= site.ends+systems.Ticks(w, time.Second))
}

func place(r construction) {
	w, site := r.World, siteOf(r)
	if !systems.Grid.Get(w).Free(site.Footprint) {
		r.Fail(ReasonBlocked)
		return
	}
	// The claim and the cost pass to the building before any hook runs.
	built := Structure{Kind: site.Kind, Footprint: site.Footprint, Builder: r.Entity, Cost: site.Cost}
	site.Reserved, site.Cost = false, nil
	claim(w, built.Footprint, false)
	building := w.Spawn(systems.Position.With(systems.At(built.Footprint.Rect().Center())), Building.With(built))
	events.Send(w, Placed.To(r.Entity, Placement{building, built.Kind, built.Footprint}))
	removeGhost(r)
}
