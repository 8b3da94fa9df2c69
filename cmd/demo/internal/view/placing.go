package view

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func (v *View) plan(kind string) {
	v.player.planned, v.player.aimed = kind, nil
	v.host.Submit(behaviors.Build.For(v.hero(), behaviors.Plan{Kind: kind, Urgent: true, Restart: true}))
}

// planAhead is for playing without a mouse: it previews a hut in front of the hero.
func (v *View) planAhead() {
	at, _ := systems.PointOf(v.world, v.hero())
	kind, _ := behaviors.FindBuildingKind(v.world, village.QuestBuilding)
	if body := systems.Walker.Get(v.world, v.hero()); body != nil {
		v.plan(kind.Name)
		v.aim(cornerAround(at.Add(body.Facing.Scale(2)), kind))
		v.player.pointing = false
	}
}

func (v *View) aim(corner nav.Cell) {
	v.player.aimed = &corner
	v.host.Submit(behaviors.Aim.For(v.hero(), corner))
}

// preview returns what the hero is choosing a site for, and the top left of its ghost.
func (v *View) preview() (kind behaviors.BuildingKind, corner nav.Cell, ok bool) {
	name := v.player.planned
	at, _ := systems.PointOf(v.world, v.hero())
	corner = nav.CellAt(at)
	if site := behaviors.Ghost.Get(v.world, behaviors.GhostOf(v.world, v.hero())); name == "" && site != nil && !site.Reserved {
		name, corner = site.Kind, nav.Cell{X: site.Footprint.X, Y: site.Footprint.Y}
	}
	if v.player.aimed != nil {
		corner = *v.player.aimed
	}
	kind, ok = behaviors.FindBuildingKind(v.world, name)
	return kind, corner, ok
}

func (v *View) place(in *host.Input, kind behaviors.BuildingKind, corner nav.Cell) {
	pointed, clicked := cornerAround(in.CursorWorld(), kind), in.Pressed(host.Click)
	if pointed != corner && !in.OverUI() && (v.player.pointing || clicked) {
		corner = pointed
		v.aim(corner)
	}
	if clicked || in.Pressed("confirm") {
		v.player.planned = ""
		v.host.Submit(behaviors.Confirm.For(v.hero(), corner))
	}
}

// cornerAround returns the top left cell of the footprint whose middle is nearest to p.
func cornerAround(p geom.Vec, kind behaviors.BuildingKind) nav.Cell {
	return nav.CellAt(p.Sub(geom.V(float64(kind.Width-1), float64(kind.Height-1)).Scale(.5)))
}
