package view

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// doubleClick is how long after a confirming click another is taken for its second half.
const doubleClick = 400 * time.Millisecond

// An intent is the hero's site as the player's last order will leave it. It
// stands in for the ghost until that order has run: through a pause, and for the
// input delay of a match.
type intent struct {
	site  behaviors.Site // with no Kind after a cancel
	until int64          // the last tick on which it stands in
	given bool
}

// dropIntent follows the host, which drops the orders that wait at a load or a rewind.
func (v *View) dropIntent(_ *ecs.World, r ecs.Replacement) {
	if r.Jump() {
		v.player.intent = intent{}
	}
}

func (v *View) intend(site behaviors.Site) {
	site.Builder = v.game.Hero()
	v.player.intent = intent{site: site, until: v.world.Tick(), given: true}
	if v.game.Match != nil {
		v.player.intent.until += int64(v.game.Match.Stats().Delay) + 1
	}
}

// intendWaiting shows the site of the orders that a save holds from a pause.
func (v *View) intendWaiting() {
	for _, order := range v.host.Loop().Waiting() {
		var site behaviors.Site
		if now := v.site(); now != nil {
			site = *now
		}
		corner := nav.Cell{X: site.Footprint.X, Y: site.Footprint.Y}
		if plan, ok := behaviors.Build.Match(order); ok {
			at, _ := systems.PointOf(v.world, v.game.Hero())
			site, corner = behaviors.Site{Kind: plan.Kind}, nav.CellAt(at)
		} else if at, ok := behaviors.Aim.Match(order); ok {
			corner = at
		} else if at, ok := behaviors.Confirm.Match(order); ok {
			corner, site.Reserved = at, true
		} else if _, ok := behaviors.Cancel.Match(order); ok {
			site.Kind = ""
		}
		kind, _ := behaviors.FindBuildingKind(v.world, site.Kind)
		site.Footprint = kind.Footprint(corner)
		v.intend(site)
	}
}

// site returns the hero's preview or building site as the player should see it, or nil.
func (v *View) site() *behaviors.Site {
	switch i := &v.player.intent; {
	case !i.given || v.world.Tick() > i.until:
		return behaviors.Ghost.Get(v.world, behaviors.GhostOf(v.world, v.game.Hero()))
	case i.site.Kind == "":
		return nil
	default:
		return &i.site
	}
}

// plan starts a preview. With no mouse to follow, it starts in front of the hero.
func (v *View) plan(name string) {
	hero := v.game.Hero()
	at, _ := systems.PointOf(v.world, hero)
	kind, _ := behaviors.FindBuildingKind(v.world, name)
	v.player.tapped, v.player.chosen = false, nil
	v.submit(behaviors.Build.For(hero, behaviors.Plan{Kind: name, Urgent: true, Restart: true}))
	v.intend(behaviors.Site{Kind: name, Footprint: kind.Footprint(nav.CellAt(at))})
	if !v.player.pointing {
		v.aim(kind, cornerAround(v.ahead(2), kind))
	}
}

// useAhead is for playing without a pointer. It chooses the building in front of
// the hero to take down, or else previews a hut there.
func (v *View) useAhead() {
	v.player.pointing = false
	v.choose(v.ahead(1))
	if v.player.chosen == nil {
		v.plan(village.QuestBuilding)
	}
}

func (v *View) ahead(cells float64) geom.Vec {
	at, _ := systems.PointOf(v.world, v.game.Hero())
	return at.Add(systems.Walker.Get(v.world, v.game.Hero()).Facing.Scale(cells))
}

func (v *View) aim(kind behaviors.BuildingKind, corner nav.Cell) {
	v.submit(behaviors.Aim.For(v.game.Hero(), corner))
	v.intend(behaviors.Site{Kind: kind.Name, Footprint: kind.Footprint(corner)})
}

// place moves a preview and confirms it. A mouse does both with one click. A
// finger first puts the ghost somewhere, and then taps that or the button.
func (v *View) place(in *host.Input, site behaviors.Site) {
	p, clicked := &v.player, in.Pressed(host.Click)
	kind, _ := behaviors.FindBuildingKind(v.world, site.Kind)
	corner, confirmed := nav.Cell{X: site.Footprint.X, Y: site.Footprint.Y}, clicked
	moves := p.pointing && !in.OverUI() || clicked
	if clicked && v.byTouch() {
		confirmed = p.tapped && site.Footprint.Rect().Contains(in.CursorWorld())
		moves, p.tapped = !confirmed, true
	}
	if pointed := cornerAround(in.CursorWorld(), kind); moves && pointed != corner {
		corner = pointed
		v.aim(kind, corner)
	}
	if !confirmed && !in.Pressed("confirm") {
		return
	}
	if reason := behaviors.CheckSite(v.world, v.game.Hero(), kind.Name, corner); reason != "" {
		v.refuse(explain(reason))
		return
	}
	v.submit(behaviors.Confirm.For(v.game.Hero(), corner))
	v.intend(behaviors.Site{Kind: kind.Name, Footprint: kind.Footprint(corner), Reserved: true})
	v.sound.play("click")
	if clicked {
		p.doubleClickLeft = doubleClick
	}
}

// cornerAround returns the top left cell of the footprint whose middle is nearest to p.
func cornerAround(p geom.Vec, kind behaviors.BuildingKind) nav.Cell {
	return nav.CellAt(p.Sub(geom.V(float64(kind.Width-1), float64(kind.Height-1)).Scale(.5)))
}

// choose offers to take down the building at p, if a hero built one there.
func (v *View) choose(p geom.Vec) {
	v.player.chosen = nil
	if c := nav.CellAt(p); village.DemolishableAt(v.world, c) != ecs.None {
		v.player.chosen = &c
	}
}

// chosen returns the building that the player is asked about, or nil.
func (v *View) chosen() *behaviors.Structure {
	if v.player.chosen == nil {
		return nil
	}
	return behaviors.Building.Get(v.world, village.DemolishableAt(v.world, *v.player.chosen))
}

// walledIn reports whether a hero's building stands beside the hero, and no way leads to p.
func (v *View) walledIn(p geom.Vec) bool {
	at, _ := systems.PointOf(v.world, v.game.Hero())
	if systems.Grid.Get(v.world).Blocked(nav.CellAt(p)) || systems.Reachable(v.world, at, nav.To(nav.CellAt(p))) {
		return false
	}
	return slices.ContainsFunc([]geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}, func(side geom.Vec) bool {
		return village.DemolishableAt(v.world, nav.CellAt(at.Add(side))) != ecs.None
	})
}
