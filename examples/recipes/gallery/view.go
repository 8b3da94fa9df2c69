package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

type view struct {
	host          *host.Host
	art           *host.Art
	tiles         *host.Tilemap
	minimap       *recipes.Minimap
	ripple, stone *host.Shader

	night, fog bool
	shaded     int
}

// What the shaders are used for.
const (
	nothing = iota
	sprites
	layer
	picture
)

func (v *view) update(h *host.Host) {
	in := h.Input()
	v.host = h
	if _, talking := scene.CurrentLine(h.World()); talking {
		if in.Pressed(host.Click) || in.Pressed(host.MenuConfirm) {
			h.Submit(scene.Continue.For(events.Broadcast, ecs.Tag{}))
		}
		return
	}
	selected := h.Select(func(w *ecs.World, e ecs.Entity) (picture geom.Rect) {
		if systems.Walker.Has(w, e) {
			picture = geom.R(-.5, -1.3, .5, .2)
		}
		return picture
	})
	if in.Pressed("order") {
		h.Submit(march.For(events.Broadcast, systems.GroupOrder{Units: selected, Goal: nav.To(nav.CellAt(in.CursorWorld()))}))
	}
	v.minimap.Update(h)
	h.Camera().Pan(in.Direction().Scale(600 * h.Elapsed().Seconds()).Sub(in.Drag()))
	h.Camera().ZoomAt(in.Cursor(), in.Pinch()*math.Pow(1.25, in.Wheel()))
}

type command struct {
	control          host.Control
	label, icon, tip string
	lit              bool
	do               func()
}

func (v *view) commands() []command {
	speech := []string{"Welcome, traveller! Our bell has hung here for 300 years, and no one has ever been late for supper.", "Mind the pond after dark."}
	return []command{
		{"talk", "Talk", "icon/bell", "Hear what the bell-ringer has to say.", false, func() { v.host.Submit(recipes.Say.For(events.Broadcast, speech)) }},
		{"hit", "Hit", "icon/wood", "Hurt those who are selected. Drag a box to select them.", false, func() {
			for _, e := range v.host.Selected() {
				v.host.Submit(recipes.Hit.For(e, 3))
			}
		}},
		{"night", "Night", "icon/hourglass", "Each villager carries a lantern.", v.night, func() { v.night = !v.night }},
		{"fog", "Fog", "icon/help", "Show only what the villagers have seen.", v.fog, func() { v.fog = !v.fog }},
		{"shader", "Shader", "well", "Shade the sprites, then their layer, then the whole picture.", v.shaded != nothing, func() { v.shaded = (v.shaded + 1) % (picture + 1) }},
		{"travel", "Travel", "icon/quest", "Change the level behind a fade, or at night a wipe.", false, func() { v.host.Submit(travel.For(events.Broadcast, ecs.Tag{})) }},
	}
}

func (v *view) picture(f *host.Frame, name string) host.Sprite {
	return v.art.Animation("village/" + name).At(f.Time)
}

func (v *view) draw(f *host.Frame) {
	hero := v.drawWorld(f)
	recipes.DrawHealth(f, hero)
	f.Printf("Selected: %d of %d", len(f.Selected()), villagers.Count(f.World))
	if recipes.DrawDialogue(f, v.picture(f, "villager1/idle/down"), host.TextStyle{Size: 18, Color: ink}) {
		return
	}
	commands := v.commands()
	bar, cells := f.Row(geom.V(.5, 1), len(commands), geom.V(72, 64))
	f.Card(bar)
	for i, c := range commands {
		f.Button(c.control, c.label, cells[i], host.ButtonOptions{
			Icon: v.picture(f, c.icon), Tooltip: c.tip, Lit: c.lit, OnPress: c.do, Disabled: c.control == "hit" && len(f.Selected()) == 0,
		})
	}
	v.minimap.Draw(f)
}

func (v *view) drawWorld(f *host.Frame) (hero ecs.Entity) {
	var lanterns []host.Light
	v.tiles.Draw(f.Screen, f.Camera, f.Time)
	for e := range villagers.Entities(f.World) {
		at := host.Placement{Pos: f.Position(e), Flash: recipes.FlashOf(f.World, e)}
		if f.IsSelected(e) {
			at.Outline = gold
		}
		if v.shaded == sprites {
			at.Shader = v.stone
		}
		f.Add(v.picture(f, fmt.Sprintf("villager%d/idle/down", 1+len(lanterns)%6)), at)
		if lanterns = append(lanterns, host.Light{Pos: at.Pos, Radius: 7, Color: gold}); hero == ecs.None {
			hero = e
		}
	}
	if v.shaded == layer {
		f.ShadeLayer(0, v.ripple)
	}
	if v.night {
		host.DrawLights(f, color.NRGBA{R: 30, G: 35, B: 80}, lanterns...)
	}
	if v.fog {
		host.DrawFog(f, f.Player())
	}
	if v.shaded == picture {
		f.Shade(v.ripple)
	}
	return hero
}

func (v *view) transition(f *host.Frame, progress float64) {
	if v.night {
		host.Wipe(ink)(f, progress)
	} else {
		host.Fade(ink)(f, progress)
	}
}
