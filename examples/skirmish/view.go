package main

import (
	"math"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/skirmish/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A view is what the window knows and the game does not.
type view struct {
	field    *level.Level
	tiles    *host.Tilemap
	art      *host.Art
	minimap  *host.Camera
	mixer    *audio.Mixer
	saves    host.SaveSlots
	lobby    *lobby.Lobby
	words    [3]map[string]string // from English, for each language
	language int

	host    *host.Host
	tool    string  // what the next click does: "run", or a kind to build
	lost    bool    // the camera is yet to find the player's hall
	alarmed float64 // when the player last heard of an attack
}

var keys = host.Keymap{
	"order": {input.KeyMouseRight, input.KeyTouchTap}, "minimap": nil,
	rules.Worker: {input.Key1}, rules.Archer: {input.Key2}, rules.Giant: {input.Key3}, "army": {input.Key4},
	rules.Barracks: {input.Key5}, rules.Tower: {input.Key6}, rules.Hall: {input.Key7}, "run": {input.Key8},
}

func (v *view) start(h *host.Host) {
	w := h.World()
	v.host, v.lost = h, true
	w.OnReplace(func(_ *ecs.World, r ecs.Replacement) { v.lost = v.lost || r.Why == ecs.Loaded || r.Why == ecs.Restored })
	scene.LevelChanged.Observe(w, func(events.Effect[string]) { v.lost = true })
	v.mixer.PlayMusic("music", time.Second)
	playOwn := func(e ecs.Entity, sound string, options ...audio.Option) { // the enemy's work would be heard through the fog
		if at, _ := systems.PointOf(w, e); systems.OwnerOf(w, e) == h.Player() {
			v.mixer.Play(sound, append(options, audio.At(at))...)
		}
	}
	rules.Delivered.Observe(w, func(e events.Effect[ecs.Tag]) { playOwn(e.Target, "wood", audio.Vary(.1), audio.Volume(.4)) })
	behaviors.Placed.Observe(w, func(e events.Effect[behaviors.Placement]) { playOwn(e.Target, "built") })
	audio.On(v.mixer, w, rules.Hit, "knock", audio.Vary(.2))
	audio.On(v.mixer, w, rules.Razed, "crash")
	host.EmitOn(h, rules.Slain, host.Burst{Speed: 4, Color: gold, Gravity: geom.V(0, 8), Layer: 1})
	host.EmitOn(h, rules.Razed, host.Burst{Count: 120, Speed: 4, Color: gold, EndColor: ink, Size: .3, Area: geom.V(2, 2), Life: 2 * time.Second, Layer: 1})
	rules.Hit.Observe(w, func(e events.Effect[int]) {
		at, _ := systems.PointOf(w, e.Target)
		if systems.OwnerOf(w, e.Target) == h.Player() && !h.InMenu() && !h.Camera().Visible().Contains(at) && math.Abs(w.Seconds()-v.alarmed) > 15 {
			v.alarmed = w.Seconds()
			v.mixer.Play("bell")
			h.ShowNotice("We are under attack!")
		}
	})
}

func (v *view) update(h *host.Host) {
	w, in, camera := h.World(), h.Input(), h.Camera()
	if v.lost {
		home, _ := systems.PointOf(w, rules.NearestOwn(w, h.Player(), rules.Hall, geom.Vec{}))
		camera.MoveTo(home)
		v.lost, v.tool = false, ""
	}
	if in.Held("minimap") {
		camera.MoveTo(in.CursorWorld())
	}
	camera.Pan(in.Direction().Scale(900 * h.Elapsed().Seconds()).Sub(in.Drag()))
	camera.ZoomAt(in.Cursor(), in.Pinch()*math.Pow(1.25, in.Wheel()))

	switch {
	case v.tool == "":
		if h.Select(v.shape); in.Pressed("order") {
			v.order(in.CursorWorld())
		}
	case v.tool == "run" && (in.Pressed(host.Click) || in.Pressed("order")):
		v.order(in.CursorWorld())
	case in.Pressed(host.Click):
		if builder, site, free := v.site(); free {
			h.Submit(behaviors.Build.For(builder, behaviors.Plan{Kind: v.tool, Confirmed: true, Corner: site}))
			v.tool = ""
		} else {
			h.ShowNotice("That cannot be built there.")
		}
	case in.Pressed("order"):
		v.tool = ""
	}
}

// shape is the box by which the player selects one of their own.
func (v *view) shape(w *ecs.World, e ecs.Entity) (box geom.Rect) {
	if systems.OwnerOf(w, e) == v.host.Player() {
		box = boxOf(rules.Kinds[rules.Unit.Get(w, e).Kind])
	}
	return box
}

func boxOf(k *rules.Kind) geom.Rect {
	x, y := float64(k.Width)/2+1.4*k.Radius, float64(k.Height)/2
	return geom.R(-x, -y-max(3.3*k.Radius, 1), x, y+.2)
}

func (v *view) order(at geom.Vec) {
	h := v.host
	target := systems.Nearest(h.World(), at.Add(geom.V(0, .5)), 1.3, func(w *ecs.World, e ecs.Entity) bool {
		return rules.Tree.Has(w, e) || systems.OwnerOf(w, e) == rules.Enemy(h.Player()) && systems.Sees(w, h.Player(), at)
	})
	if len(h.Selected()) > 0 {
		h.Submit(rules.Command.For(events.Broadcast, rules.Order{Units: h.Selected(), At: at, Target: target, Run: v.tool == "run"}))
		v.mixer.Play("click")
	}
	v.tool = ""
}

// site returns who would build at the cursor, and on which top left cell.
func (v *view) site() (builder ecs.Entity, corner nav.Cell, free bool) {
	w, player, at := v.host.World(), v.host.Player(), v.host.Input().CursorWorld()
	corner = nav.CellAt(at.Sub(rules.Kinds[v.tool].Footprint(nav.Cell{}).Rect().Center()).Add(geom.V(.5, .5)))
	builder = rules.NearestOwn(w, player, rules.Worker, at)
	return builder, corner, systems.Sees(w, player, corner.Center()) && behaviors.CheckSite(w, builder, v.tool, corner) == ""
}

// press does what a button of the toolbar is for.
func (v *view) press(name string) {
	h, k := v.host, rules.Kinds[name]
	switch {
	case name == "army":
		h.SetSelected(rules.Owned(h.World(), h.Player(), rules.Archer, rules.Giant)...)
		v.tool = ""
	case k != nil && k.Home != "":
		h.Submit(rules.Train.For(rules.Trainer(h.World(), h.Player(), name), name))
	case v.tool == name:
		v.tool = ""
	default:
		v.tool = name
	}
	v.mixer.Play("click")
}
