package view

import (
	"image/color"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/systems"
)

const (
	layerTiles = iota
	layerGround
	layerThings
	layerOverhead
	layerSigns
)

const (
	// reach is the most cells by which a picture extends from its position.
	reach       = 2
	ringingTime = 1300 * time.Millisecond
	markerTime  = 400 * time.Millisecond
)

// drawScene visits only what the spatial index has near the screen.
func (v *View) drawScene(f *host.Frame) {
	w := v.world
	v.signs = v.signs[:0]
	v.terrain.draw(f)
	v.visible = systems.InRect(w, f.Camera.Visible().Grow(reach), v.visible[:0])
	for _, e := range v.visible {
		at := f.Position(e)
		if body := systems.Walker.Get(w, e); body != nil {
			v.drawUnit(f, e, body, at)
		} else if site := behaviors.Ghost.Get(w, e); site != nil {
			if site.Builder != v.game.Hero() {
				v.drawSite(f, site)
			}
		} else if building := behaviors.Building.Get(w, e); building != nil {
			v.put(f, building.Kind, 0, host.Placement{Pos: at, Layer: layerThings})
		} else if timber := village.Source.Get(w, e); timber != nil {
			v.drawSource(f, timber, at)
		} else if village.Bell.Has(w, e) {
			v.drawBell(f, at)
		}
	}
	if site := v.site(); site != nil {
		v.drawSite(f, site)
	}
	if b := v.chosen(); b != nil {
		area := b.Footprint.Rect()
		f.Outline(area, 2, layerSigns, gold)
		words := "Taking it down returns " + woodText(b.Cost["wood"])
		if builder := village.Player.Get(w, b.Builder); builder != nil && b.Builder != v.game.Hero() {
			words += " to " + shortName(builder)
		}
		v.signs = append(v.signs, sign{words, geom.V(area.Center().X, area.Min.Y-1.4), cream, shade})
	}
	v.markHeroes(f)
	v.drawMarkers(f)
	v.drawHint(f)
	v.drawAnswer(f)
}

// put draws a sprite, unless a save names one that the atlas lacks.
func (v *View) put(f *host.Frame, name string, elapsed time.Duration, at host.Placement) {
	if animation, ok := v.art.animations[name]; ok {
		f.Add(animation.At(elapsed), at)
	}
}

func (v *View) drawUnit(f *host.Frame, e ecs.Entity, body *systems.Body, at geom.Vec) {
	who, m, elapsed := &v.art.hero, idle, f.Time
	if person := village.Villager.Get(v.world, e); person != nil {
		who = &v.art.villagers[uint(person.Number)%villagerLooks]
		elapsed += time.Duration(person.Number%16) * 70 * time.Millisecond // out of step with one another
	}
	if body.State() == systems.Walking {
		m = walk
	} else if clip, played := systems.PlayingClip(v.world, e); clip == behaviors.ClipConstruct {
		m, elapsed = work, played
	} else if clip == behaviors.ClipConstructEnd {
		m, elapsed = cheer, played
	} else if village.Answering(v.world, e) {
		m, elapsed = cheer, elapsed%(500*time.Millisecond)
		v.put(f, "alert", 0, host.Placement{Pos: at.Sub(geom.V(0, 1.4)), Layer: layerSigns})
	}
	fade := 0.0
	if p := village.Player.Get(v.world, e); p != nil && p.Away {
		fade = .5
	}
	animation, mirrored := who.pose(m, body.Facing)
	if f.Camera.CellSize().X >= texels/2 {
		f.Add(v.art.shadow, host.Placement{Pos: at, Layer: layerGround})
	}
	f.Add(animation.At(elapsed), host.Placement{Pos: at, Layer: layerThings, FlipX: mirrored, Fade: fade})
}

func (v *View) drawSource(f *host.Frame, timber *village.Timber, at geom.Vec) {
	name := "woodpile"
	if timber.Wood == 0 {
		name = "tree/stump"
	} else if timber.Tree {
		name = "tree"
	}
	v.put(f, name, 0, host.Placement{Pos: at, Layer: layerThings})
}

func (v *View) drawBell(f *host.Frame, at geom.Vec) {
	name, rung := "bell", village.StateOf(v.world).Rung
	since := systems.Duration(v.world, v.world.Tick()-rung)
	if rung > 0 && since < ringingTime {
		name = "bell/ring"
	}
	v.put(f, name, since, host.Placement{Pos: at, Layer: layerThings})
}

func (v *View) drawSite(f *host.Frame, site *behaviors.Site) {
	area, progress := site.Footprint.Rect(), site.Progress(v.world)
	at := area.Center()
	if !site.Reserved {
		v.drawPreview(f, site, at)
		return
	}
	if progress == 0 { // the builder is on the way
		f.Outline(area, 2, layerGround, cream)
		v.put(f, site.Kind+"/site", 0, host.Placement{Pos: at, Layer: layerThings, Tint: host.Tint(faded(cream, .6))})
		return
	}
	v.put(f, site.Kind+"/site", 0, host.Placement{Pos: at, Layer: layerThings})
	f.WorldBar(geom.R(at.X-.95, area.Min.Y-1.35, at.X+.95, area.Min.Y-1.05), progress, green)
}

func (v *View) drawPreview(f *host.Frame, site *behaviors.Site, at geom.Vec) {
	if site.Builder != v.game.Hero() {
		v.put(f, site.Kind, 0, host.Placement{Pos: at, Layer: layerThings, Fade: .6})
		return
	}
	area, c, tint, words := site.Footprint.Rect(), green, color.NRGBA{R: 0xd8, G: 0xff, B: 0xd8, A: 0xd0}, "Click to build"
	if v.byTouch() && v.player.tapped {
		words = "Tap it again to build"
	} else if !v.player.pointing {
		words = v.prompt("confirm", "Tap where it should stand")
		if !v.byTouch() {
			words += " to build"
		}
	}
	if reason := site.Obstacle(v.world); reason != "" {
		c, tint, words = red, color.NRGBA{R: 0xff, G: 0x78, B: 0x70, A: 0xc0}, explain(reason)
	}
	f.Rect(area, layerOverhead, faded(c, .4))
	v.put(f, site.Kind, 0, host.Placement{Pos: at, Layer: layerSigns, Tint: host.Tint(tint)})
	f.Outline(area.Grow(1.0/texels), 4, layerSigns, ink)
	f.Outline(area, 2, layerSigns, c)
	v.signs = append(v.signs, sign{words, geom.V(at.X, area.Min.Y-1.4), cream, shade})
}

// drawMarkers shows the last click for a moment, and where the hero's walk will end.
func (v *View) drawMarkers(f *host.Frame) {
	if p := &v.player; p.markerLeft > 0 {
		v.put(f, "marker", markerTime-p.markerLeft, host.Placement{Pos: p.marker, Layer: layerSigns})
	}
	if body := systems.Walker.Get(v.world, v.game.Hero()); body != nil && action.Current(v.world, v.game.Hero()) == behaviors.Locomotion.Name() {
		if ahead := body.Waypoints(); len(ahead) > 0 {
			v.put(f, "marker", f.Time%markerTime, host.Placement{Pos: ahead[len(ahead)-1], Layer: layerGround})
		}
	}
}

// drawHint says what is under the cursor.
func (v *View) drawHint(f *host.Frame) {
	e, words := v.player.hovered, ""
	if timber := village.Source.Get(v.world, e); timber != nil && timber.Wood > 0 {
		words = "Click to gather (" + woodText(timber.Wood) + " left)"
	} else if timber != nil {
		words = "Growing back"
	} else if person := village.Villager.Get(v.world, e); person != nil {
		words = person.Name
	} else if village.Bell.Has(v.world, e) {
		words = "Click to call the roll"
	}
	if words != "" {
		v.signs = append(v.signs, sign{words, f.Position(e).Add(geom.V(0, .9)), cream, shade})
	}
}

func (v *View) drawAnswer(f *host.Frame) {
	e := v.news.called
	if person := village.Villager.Get(v.world, e); person != nil && village.Answering(v.world, e) {
		v.signs = append(v.signs, sign{apart(person.Name) + ": Here!", f.Position(e).Sub(geom.V(0, 2.8)), ink, cream})
	}
}
