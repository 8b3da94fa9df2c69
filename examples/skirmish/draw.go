package main

import (
	"fmt"
	"image/color"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/skirmish/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	ink, gold    = color.NRGBA{R: 59, G: 42, B: 51, A: 255}, color.NRGBA{R: 255, G: 211, B: 94, A: 255}
	white, green = color.NRGBA{R: 255, G: 255, B: 255, A: 255}, color.NRGBA{R: 108, G: 240, B: 122, A: 255}
	colors       = [...]color.NRGBA{rules.Blue: {R: 60, G: 140, B: 255, A: 255}, rules.Red: {R: 255, G: 60, B: 50, A: 255}}
	sides        = [...]string{rules.Blue: "blue/", rules.Red: "red/"}
	trees, sites = ecs.NewQuery1(rules.Tree), ecs.NewQuery1(behaviors.Ghost)
)

var toolbar = []struct{ name, label, tip string }{
	{rules.Worker, "Worker", "Chops wood and builds."},
	{rules.Archer, "Archer", "Shoots from afar. Needs a barracks."},
	{rules.Giant, "Giant", "Hits many at once, and wades through swamps. Needs a barracks."},
	{"army", "Army", "Selects all your soldiers."},
	{rules.Barracks, "Barracks", "Trains archers and giants."},
	{rules.Tower, "Tower", "Sees far, and shoots."},
	{rules.Hall, "Hall", "Takes in wood and trains workers. Lose your last, and you lose the game."},
	{"run", "Run", "Sends those who are selected somewhere without fighting."},
}

func (v *view) picture(name string, elapsed time.Duration) host.Sprite {
	return v.art.Animation("art/" + name).At(elapsed)
}

func clock(w *ecs.World) string {
	seconds := int(rules.Duration(w).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (v *view) draw(f *host.Frame) {
	w, playing := f.World, scene.CurrentState(f.World) == rules.Playing
	v.tiles.Draw(f.Screen, f.Camera, f.Time)
	for e := range trees.Entities(w) {
		f.Add(v.picture("tree", 0), host.Placement{Pos: f.Position(e)})
	}
	v.eachSeen(f, v.drawUnit)
	if !playing {
		return
	}
	sites.Each(w, func(e ecs.Entity, site *behaviors.Site) {
		if owner := systems.OwnerOf(w, site.Builder); owner == f.Player() || systems.Sees(w, f.Player(), f.Position(e)) {
			f.Add(v.picture(sides[owner]+site.Kind+"/site", 0), host.Placement{Pos: f.Position(e), Fade: .5 - site.Progress(w)/2})
			f.WorldBar(geom.R(-.7, -.1, .7, .1).Add(f.Position(e)), site.Progress(w), gold)
		}
	})
	if k := rules.Kinds[v.tool]; k != nil && !v.host.Input().OverUI() {
		_, corner, free := v.site()
		area := k.Footprint(corner).Rect()
		f.Outline(area, 2, 2, map[bool]color.NRGBA{true: white, false: colors[rules.Red]}[free])
		f.Add(v.picture(sides[f.Player()]+v.tool, 0), host.Placement{Pos: area.Center(), Fade: .4, Layer: 1})
	}
	host.DrawFog(f, f.Player())
	if selected := f.Selected(); len(selected) > 0 && w.Alive(selected[0]) {
		f.Add(v.picture("marker", f.RealTime/2%(400*time.Millisecond)), host.Placement{Pos: rules.Unit.Get(w, selected[0]).Post})
	}
	if !v.host.InMenu() {
		v.drawHUD(f)
	}
}

// eachSeen visits the units that are near the view, and that fog does not hide. All know where the halls are.
func (v *view) eachSeen(f *host.Frame, visit func(f *host.Frame, e ecs.Entity, u *rules.Status, owner events.Player, at geom.Vec)) {
	w, area, fog := f.World, f.Camera.Visible().Grow(3), scene.CurrentState(f.World) == rules.Playing
	rules.Units.Each(w, func(e ecs.Entity, u *rules.Status, owner *events.Player) {
		if at := f.Position(e); area.Contains(at) && (!fog || *owner == f.Player() || u.Kind == rules.Hall || systems.Sees(w, f.Player(), at)) {
			visit(f, e, u, *owner, at)
		}
	})
}

func (v *view) drawUnit(f *host.Frame, e ecs.Entity, u *rules.Status, owner events.Player, at geom.Vec) {
	w, k, name, elapsed := f.World, rules.Kinds[u.Kind], "art/"+sides[owner]+u.Kind, f.Time+time.Duration(e.Slot())*70*time.Millisecond
	place, box := host.Placement{Pos: at, Flash: white}, boxOf(k).Add(at)
	if place.Flash.A = uint8(160 * u.Stung.Remaining(w) / rules.StingTime); f.IsSelected(e) {
		place.Outline = gold
	}
	animation, struck := v.art.Animation(name), rules.ReloadTime-u.Reload.Remaining(w)
	if body := systems.Walker.Get(w, e); body != nil {
		motion := "/idle"
		if clip, _ := systems.PlayingClip(w, e); clip == behaviors.ClipConstruct {
			motion = "/strike"
		} else if struck < rules.ReloadTime/2 {
			motion, elapsed = "/strike", struck
		} else if body.State() == systems.Walking {
			motion = "/walk"
		}
		animation, place.FlipX = v.art.Facing(name+motion, body.Facing)
		f.Add(v.picture("shadow", 0), host.Placement{Pos: at, Layer: -1, Scale: host.Scale(3*k.Radius, 3*k.Radius)})
	}
	f.Add(animation.At(elapsed), place)
	if q := rules.Queue.Get(w, e); q != nil && owner == f.Player() && len(q.Kinds) > 0 {
		f.WorldBar(geom.R(-1, 1.1, 1, 1.3).Add(at), 1-q.Done.Remaining(w).Seconds()/rules.Kinds[q.Kinds[0]].Time.Seconds(), gold)
		for i, kind := range q.Kinds {
			icon := v.picture(sides[owner]+kind, 0)
			f.Add(icon, host.Placement{Pos: at.Add(geom.V(.6*float64(i)-.8, 2.2)), Layer: 1, Scale: host.Scale(.8/icon.Size.Y, .8/icon.Size.Y)})
		}
	}
	if rules.Carried.Has(w, e) {
		f.Add(v.picture("woodpile", 0), host.Placement{Pos: at.Add(geom.V(0, -1.3)), Layer: 1, Scale: host.Scale(.5, .5)})
	}
	if flown := struck.Seconds() / rules.FlightTime.Seconds(); flown < 1 && k.Splash == 0 && w.Alive(u.Target) {
		from, to := geom.V(at.X, box.Min.Y+.4), f.Position(u.Target).Add(geom.V(0, -.5))
		f.Add(v.picture("arrow", 0), host.Placement{Pos: from.Lerp(to, flown).Sub(geom.V(0, 2*flown*(1-flown))), Angle: to.Sub(from).Angle(), Layer: 1})
	}
	if u.Health < k.Health {
		f.WorldBar(geom.R(box.Min.X, box.Min.Y-.3, box.Max.X, box.Min.Y-.15), float64(u.Health)/float64(k.Health), green)
	}
}

func (v *view) drawHUD(f *host.Frame) {
	w, player, wood := f.World, f.Player(), rules.Wood(f.World, f.Player())
	top := f.Card(f.Place(geom.V(0, 0), geom.V(230, 44)))
	f.Image(v.picture("icon/wood", 0), geom.Rect{Min: top.Min, Max: top.Min.Add(geom.V(32, 28))})
	f.Text(fmt.Sprint(wood), top.Min.Add(geom.V(38, 14)), host.TextStyle{Size: 20, Color: ink, Anchor: geom.V(0, .5)})
	f.TextIn(clock(w), top, host.TextStyle{Color: ink, Anchor: geom.V(1, .5)})

	bar, cells := f.Row(geom.V(.5, 1), len(toolbar), geom.V(84, 68))
	f.Card(bar)
	for i, b := range toolbar {
		options := host.ButtonOptions{Tooltip: b.tip, Lit: v.tool == b.name, OnPress: func() { v.press(b.name) }}
		if k := rules.Kinds[b.name]; k != nil {
			options.Icon, options.Badge = v.picture(sides[player]+b.name, 0), fmt.Sprint(k.Cost)
			options.Disabled = !options.Lit && (k.Cost > wood || k.Home != "" && rules.Trainer(w, player, b.name) == ecs.None)
		} else {
			options.Icon, options.Disabled = v.picture("icon/"+b.name, 0), b.name == "run" && len(f.Selected()) == 0
		}
		f.Button(host.Control(b.name), b.label, cells[i], options)
	}

	seen := f.Camera.Visible()
	f.View("minimap", v.minimap, f.Card(f.Place(geom.V(0, 1), geom.V(176, 126))), func(f *host.Frame) {
		v.tiles.Draw(f.Screen, f.Camera, 0)
		host.DrawFog(f, player)
		v.eachSeen(f, func(f *host.Frame, _ ecs.Entity, u *rules.Status, owner events.Player, at geom.Vec) {
			f.Rect(boxOf(rules.Kinds[u.Kind]).Grow(.2).Add(at), 0, colors[owner])
		})
		f.Outline(seen, 1, 0, white)
	})
	f.Caption(f.Translate(v.hint(w, player)), geom.V(.5, 0), host.TextStyle{Size: 16, Background: ink})
}

// hint says what a new player should do next.
func (v *view) hint(w *ecs.World, player events.Player) string {
	switch {
	case v.tool != "":
		return "Choose a place."
	case len(rules.Owned(w, player, rules.Barracks)) == 0:
		return "Train workers, and build a barracks."
	case len(rules.Owned(w, player, rules.Archer, rules.Giant)) < 8:
		return "Train soldiers. Drag to select them, then right-click or tap to send them."
	}
	return "Bring down the hall across the river."
}
