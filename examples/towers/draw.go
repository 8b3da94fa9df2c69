package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/examples/towers/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// The layers, from the bottom up.
const (
	ground = iota
	units
	overlay
)

var (
	picture = ecs.NewViewComponent[*ebiten.Image]("picture")

	creeps = ecs.NewQuery1(rules.Creep)
	towers = ecs.NewQuery1(rules.Tower)
)

func (u *ui) draw(f *host.Frame) {
	drawBoard(f)
	drawTowers(f)
	drawCreeps(f)
	if u.pointing && rules.CanBuild(f.World, u.plan) {
		at := u.plan.Cell.Center()
		f.Dot(at, rules.Specs[u.plan.Kind].Range, ground, haze)
		f.Add(sprite(towerArt[u.plan.Kind]), host.Placement{Pos: at, Layer: overlay, Tint: host.Tint(ghost)})
	}
	u.drawText(f)
}

func drawBoard(f *host.Frame) {
	grid := systems.Grid.Get(f.World)
	for y := range rules.Height {
		for x := range rules.Width {
			c := sand
			if grid.Blocked(nav.Cell{X: x, Y: y}) {
				c = grass[(x+y)%2]
			}
			f.Rect(nav.Footprint{X: x, Y: y, W: 1, H: 1}.Rect(), ground, c)
		}
	}
	f.Add(sprite(keepArt), host.Placement{Pos: rules.Exit.Center(), Layer: overlay})
}

func drawTowers(f *host.Frame) {
	towers.Each(f.World, func(e ecs.Entity, tower *rules.Turret) {
		art := picture.GetOrAdd(f.World, e, func() *ebiten.Image { return towerArt[tower.Kind] })
		f.Add(sprite(*art), host.Placement{Pos: f.Position(e), Layer: units})
		if tower.FiredAt > 0 && f.Time.Seconds() < tower.FiredAt+0.12 {
			f.Line(f.Position(e).Add(geom.V(0, -0.3)), tower.Aim, 3, overlay, kindColors[tower.Kind])
		}
	})
}

func drawCreeps(f *host.Frame) {
	creeps.Each(f.World, func(e ecs.Entity, creep *rules.Vitals) {
		at, skin := f.Position(e), red
		switch {
		case action.Current(f.World, e) == rules.Stun.Name():
			skin = kindColors[rules.Shock]
		case rules.Slow.Has(f.World, e):
			skin = kindColors[rules.Frost]
		case len(creep.Armour) > 0:
			skin = stone
		}
		f.Add(sprite(creepArt), host.Placement{Pos: at, Layer: units, Tint: host.Tint(skin)})
		if rules.Shield.Has(f.World, e) {
			f.Dot(at, 0.45, units, bubble)
		}
		f.WorldBar(geom.R(-0.3, -0.5, 0.3, -0.38).Add(at), float64(creep.Health)/float64(creep.Full), green)
	})
}

func (u *ui) drawText(f *host.Frame) {
	score := rules.Player.Get(f.World)
	next := rules.NextWave.Get(f.World).Remaining(f.World)
	f.Printf("Gold %d    Lives %d    Wave %d, next in %.0f s", score.Gold, score.Lives, score.Wave, next.Seconds())
	kinds := []rules.Kind{rules.Arrow, rules.Frost, rules.Shock}
	_, cells := f.Row(geom.V(0, 1), len(kinds), geom.V(116, 44))
	for i, kind := range kinds {
		label := fmt.Sprintf("%d  %s, %d gold", i+1, kind, rules.Specs[kind].Cost)
		f.Button(host.Control(kind), label, cells[i], host.ButtonOptions{Lit: kind == u.plan.Kind})
	}
	f.Caption(u.notice, geom.V(1, 0), host.TextStyle{})
	f.Caption(u.hint, geom.V(1, 1), host.TextStyle{})
	if score.Lives == 0 {
		f.Caption("The keep has fallen", geom.V(0.5, 0.5), host.TextStyle{Size: 40, Background: ink})
	}
}

func sprite(art *ebiten.Image) host.Sprite {
	return host.Sprite{Image: art, Origin: geom.V(0.5, 0.5)}
}
