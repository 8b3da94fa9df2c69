package view

import (
	"math"
	"strconv"
	"strings"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const waitTime = 5 * time.Second

func keys() host.Keymap {
	return host.Keymap{
		"hut":     {input.Key1, input.KeyB},
		"well":    {input.Key2},
		"hall":    {input.Key3},
		"bell":    {input.KeyR, input.KeyGamepadY},
		"wait":    {input.KeyT, input.KeyGamepadL1},
		"quest":   {input.KeyQ, input.KeyGamepadR1},
		"save":    {input.KeyF5, input.KeyWithModifier(input.KeyS, input.ModControl)}, // a browser keeps F5
		"load":    {input.KeyF9},
		"ahead":   {input.KeyE, input.KeyGamepadX},
		"confirm": {input.KeyEnter, input.KeyGamepadA},
		"cancel":  {input.KeyEscape, input.KeyMouseRight, input.KeyGamepadB},
		"pan":     {input.KeyMouseMiddle},
		"help":    {input.KeyH},
		"quit":    {input.KeyWithModifier(input.KeyQ, input.ModControl)},

		host.TogglePause: {input.KeySpace, input.KeyF3, input.KeyGamepadStart},
	}
}

// player is what the view remembers of the player's input.
type player struct {
	pointing    bool // the mouse is in use, so the ghost follows it
	panned      bool // the camera has been dragged away from the hero
	helpToggled bool
	hovered     ecs.Entity
	marker      geom.Vec
	markerLeft  time.Duration

	// planned is a preview that was asked for after tick plannedAt, and aimed the
	// last aim since then. They stand in for the ghost until a tick has run.
	planned   string
	aimed     *nav.Cell
	plannedAt int64
}

func (v *View) makeTools() (tools []tool) {
	for i, b := range assets.Buildings() {
		tools = append(tools, tool{host.Control(b.Name), capital(b.Name), strconv.Itoa(i + 1), b.Name, b.Cost, func() { v.plan(b.Name) }})
	}
	return append(tools,
		tool{"bell", "Roll-call", "R", "icon/bell", 0, v.ring},
		tool{"wait", "Wait", "T", "icon/hourglass", 0, func() {
			v.host.Submit(script.Start.For(v.hero(), script.Request{Name: behaviors.Wait.Name(), Duration: waitTime}))
		}},
		tool{"quest", "Quest", "Q", "icon/quest", 0, func() { v.host.Submit(village.AcceptQuest.For(v.hero(), ecs.Tag{})) }},
		tool{"save", "Save", "Ctrl+S", "icon/save", 0, v.save},
		tool{"load", "Load", "F9", "icon/load", 0, v.load},
	)
}

func capital(word string) string {
	first := min(len(word), 1)
	return strings.ToUpper(word[:first]) + word[first:]
}

func (v *View) update(h *host.Host) {
	v.host = h
	in, p := h.Input(), &v.player
	if in.Pressed("quit") {
		h.Quit(nil)
		return
	}
	if p.plannedAt != v.world.Tick() {
		p.planned, p.aimed, p.plannedAt = "", nil, v.world.Tick()
	}
	p.pointing = p.pointing || in.CursorMoved() != (geom.Vec{})
	p.helpToggled = p.helpToggled != in.Pressed("help")
	p.markerLeft -= h.Elapsed()
	v.news.update(h.Elapsed())

	if v.toolbar != nil {
		v.toolbar.ui.Update()
	}
	for _, t := range v.tools {
		if in.Pressed(t.control) {
			t.use()
		}
	}
	v.Scripted = v.Scripted && in.Direction() == (geom.Vec{})
	if !v.Scripted {
		host.Hold(h, v.hero(), behaviors.Steer, in.Direction())
	}
	v.commandHero(in)
	v.moveCamera(in)
}

func (v *View) commandHero(in *host.Input) {
	p, hero := &v.player, v.hero()
	p.hovered = ecs.None
	if in.Pressed("ahead") {
		v.planAhead()
	}
	if in.Pressed("cancel") {
		p.planned = ""
		v.host.Submit(behaviors.Cancel.For(hero, ecs.Tag{}))
	} else if kind, corner, ok := v.preview(); ok {
		v.place(in, kind, corner)
	} else if !in.OverUI() && (p.pointing || in.Pressed(host.Click)) {
		p.hovered = v.thingAt(in.CursorWorld())
		if in.Pressed(host.Click) {
			v.click(p.hovered, in.CursorWorld())
		}
	}
}

func (v *View) click(thing ecs.Entity, at geom.Vec) {
	v.player.marker, v.player.markerLeft, v.player.panned = at, markerTime, false
	switch {
	case village.Bell.Has(v.world, thing):
		v.ring()
	case village.Source.Has(v.world, thing):
		v.host.Submit(village.Gather.For(v.hero(), village.Errand{Source: thing, Urgent: true}))
	default:
		v.host.Submit(behaviors.Walk.For(v.hero(), behaviors.ClickOrder(at)))
	}
}

// thingAt returns the bell, the source of wood or else the villager whose picture is at p.
func (v *View) thingAt(p geom.Vec) (thing ecs.Entity) {
	w := v.world
	thing = systems.Nearest(w, p, reach, func(w *ecs.World, e ecs.Entity) bool {
		shape, timber := geom.R(-.5, -.5, .5, .5), village.Source.Get(w, e)
		if village.Bell.Has(w, e) || timber != nil && timber.Tree && timber.Wood > 0 {
			shape = geom.R(-.75, -1.6, .75, .5)
		} else if timber == nil {
			return false
		}
		at, _ := systems.PointOf(w, e)
		return shape.Add(at).Contains(p)
	})
	if thing == ecs.None {
		thing = systems.Nearest(w, p.Add(geom.V(0, .5)), .7, village.Villager.Has)
	}
	return thing
}

func (v *View) ring() { v.host.Submit(village.Ring.For(v.hero(), ecs.Tag{})) }

func (v *View) moveCamera(in *host.Input) {
	camera, p := v.host.Camera(), &v.player
	camera.ZoomAt(in.Cursor(), math.Pow(1.25, in.Wheel()))
	if in.Held("pan") && !in.Pressed("pan") {
		camera.Pan(in.CursorMoved().Scale(-1))
		p.panned = true
	} else if in.Direction() != (geom.Vec{}) {
		p.panned = false
	}
	if p.panned {
		v.host.Follow(ecs.None)
	} else {
		v.host.Follow(v.hero())
	}
}
