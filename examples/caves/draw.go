package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// The layers of sprites, from the back.
const (
	mothLayer = iota
	thingLayer
	bodyLayer
	wandLayer
)

var (
	things = ecs.NewQuery1(systems.Position).Without(rules.Moth)
	moths  = ecs.NewQuery1(rules.Moth)
	bosses = ecs.NewQuery1(rules.Health).With(rules.Boss)
)

func (v *view) draw(f *host.Frame) {
	name := scene.CurrentLevel(f.World)
	tiles := v.tiles[name]
	tiles.DrawBackground(f.Screen, f.Camera)
	for _, layer := range v.levels[name].Layers {
		tiles.DrawLayer(f.Screen, f.Camera, layer, f.Time)
		if layer.Name == "things" {
			v.drawThings(f)
			f.Flush() // so that the rock hides a door that slides into it
		}
	}
	if scene.CurrentState(f.World) != rules.Playing {
		return
	}
	for _, sign := range v.levels[name].ObjectsOf("sign") {
		f.WorldText(v.signText(sign.Text), sign.Center(), host.TextStyle{Size: 16, Color: gold, Fade: .2, Anchor: geom.V(.5, .5)})
	}
	v.drawHUD(f)
	f.TouchStick()
	f.TouchButtons("jump", "fire")
}

// signText names the key that drops, as it is bound now.
func (v *view) signText(text string) string {
	return strings.Replace(text, "Down", cmp.Or(v.input.KeyName(host.Down), "Down"), 1)
}

func (v *view) drawThings(f *host.Frame) {
	w := f.World
	for e := range things.Entities(w) {
		at := host.Placement{Pos: f.Position(e), Layer: thingLayer}
		if facing := rules.Facing.Get(w, e); facing != nil {
			at.FlipX = *facing < 0
		}
		if wand := rules.Wand.Get(w, e); wand != nil {
			at.Layer, at.Angle = wandLayer, wand.Angle
			f.Add(v.picture(f, "things/glow"), host.Placement{Pos: at.Pos, Blend: ebiten.BlendLighter})
		}
		if life := rules.Health.Get(w, e); life != nil {
			at.Layer = bodyLayer
			if life.SinceHit < 4 {
				at.Tint, at.Scale = host.Tint(red), host.Scale(1.15, .85)
			}
			if rules.Hero.Has(w, e) && life.SinceHit < rules.Mercy && life.SinceHit%8 >= 4 {
				at.Fade = .7
			}
		}
		f.Add(v.art.Playing(f, e, "things/glow"), at)
	}
	flutter := v.art.Animation("foes/moth")
	moths.Each(w, func(e ecs.Entity, orbit *geom.Vec) {
		phase := time.Duration(e.Slot()) * 7 * time.Millisecond
		f.Add(flutter.At(f.Time+phase), host.Placement{Pos: f.Position(e), Layer: mothLayer, Angle: orbit.Angle()})
	})
}

// drawHUD draws the gems, a row of hearts for each hero, and the queen's health.
func (v *view) drawHUD(f *host.Frame) {
	w, visible := f.World, f.Camera.Visible()
	row := visible.Min.Add(geom.V(.8, .8))
	rules.Heroes.Each(w, func(_ ecs.Entity, hero *rules.Explorer, life *rules.Life) {
		f.Add(v.picture(f, hero.Sheet+"/face"), host.Placement{Pos: row})
		for i := range life.Full {
			clip := "things/life"
			if i >= life.Points {
				clip = "things/lost-life"
			}
			f.Add(v.picture(f, clip), host.Placement{Pos: row.Add(geom.V(1+.75*float64(i), 0))})
		}
		row.Y++
	})
	f.Add(v.picture(f, "things/gem"), host.Placement{Pos: row})
	f.WorldText(fmt.Sprint(*rules.Gems.Get(w)), row.Add(geom.V(.7, 0)), host.TextStyle{Size: 22, Color: cyan, Anchor: geom.V(0, .5)})

	bosses.Each(w, func(_ ecs.Entity, life *rules.Life) {
		bar := geom.R(-5, -1, 5, -.75).Add(geom.V(visible.Center().X, visible.Max.Y))
		f.Rect(bar.Grow(.125), 0, rock)
		bar.Max.X = bar.Min.X + bar.Size().X*float64(life.Points)/float64(life.Full)
		f.Rect(bar, 0, violet)
	})
}

func (v *view) picture(f *host.Frame, clip string) host.Sprite {
	return v.art.Animation(clip).At(f.Time)
}
