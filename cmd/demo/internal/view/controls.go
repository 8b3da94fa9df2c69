package view

import (
	"math"
	"strings"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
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
		"save":    {input.KeyWithModifier(input.KeyS, input.ModControl), input.KeyF5}, // a browser keeps F5
		"load":    {input.KeyF9},
		"ahead":   {input.KeyE, input.KeyGamepadX},
		"confirm": {input.KeyEnter, input.KeyGamepadA},
		"cancel":  {input.KeyEscape, input.KeyMouseRight, input.KeyGamepadB},
		"stop":    nil, "ask-save": nil, "ask-load": nil, // buttons only
		"pan":    {input.KeyMouseMiddle},
		"help":   {input.KeyH},
		"mute":   {input.KeyM},
		"online": {input.KeyO, input.KeyGamepadBack},
		"quit":   {input.KeyWithModifier(input.KeyQ, input.ModControl)},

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

	intent          intent
	tapped          bool          // a finger has placed the preview
	doubleClickLeft time.Duration // see doubleClick
	chosen          *nav.Cell     // of the building to take down
}

// makeTools leaves out what a spectator cannot do, and what one player of a match cannot do alone.
func (v *View) makeTools() (tools []tool) {
	if !v.game.Watches {
		for _, b := range assets.Buildings() {
			tools = append(tools, tool{host.Control(b.Name), capital(b.Name), b.Name, "Choose a place, and build there", b.Cost, func() { v.plan(b.Name) }})
		}
		tools = append(tools,
			tool{"bell", "Roll-call", "icon/bell", "Ring the bell, and call each villager's name", 0, v.ring},
			tool{"wait", "Wait", "icon/hourglass", "Start a timer of five seconds", 0, func() {
				v.submit(script.Start.For(v.game.Hero(), script.Request{Name: behaviors.Wait.Name(), Duration: waitTime}))
			}},
			tool{"quest", "Quest", "icon/quest", "Build against the clock", 0, func() { v.submit(village.AcceptQuest.For(v.game.Hero(), ecs.Tag{})) }},
		)
	}
	if v.game.Match == nil {
		tools = append(tools,
			tool{"ask-save", "Save", "icon/save", "Make a quick save (Ctrl+S)", 0, v.askToSave},
			tool{"ask-load", "Load", "icon/load", "Return to the quick save (F9)", 0, v.askToLoad},
			tool{host.TogglePause, "Pause", "icon/pause", "Stop the time, or let it run", 0, nil},
		)
	}
	return append(tools, tool{"help", "Help", "icon/help", "Show or hide the controls", 0, nil})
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
	p.pointing = !v.byTouch() && (p.pointing || in.CursorMoved() != geom.Vec{})
	p.helpToggled = p.helpToggled != in.Pressed("help")
	p.markerLeft -= h.Elapsed()
	p.doubleClickLeft -= h.Elapsed()
	p.hovered = ecs.None
	v.noteWork()
	v.hearWork()
	v.openOnline()
	if in.Pressed("mute") {
		v.toggleSound()
	}
	switch alone := !h.InMatch(); {
	case alone && in.Pressed("save"):
		v.save()
	case alone && in.Pressed("load"):
		v.load()
	}
	if v.game.Hero() != ecs.None {
		v.commandHero(in)
	}
	v.moveCamera(in)
}

func (v *View) paused() bool { return v.host != nil && v.host.Loop().Paused() }

func (v *View) byTouch() bool {
	return v.host != nil && v.host.Input().LastDevice() == input.TouchDevice
}

// prompt words a control for the player's device: "Press Q", or else touch.
func (v *View) prompt(c host.Control, touch string) string {
	if v.host == nil || v.byTouch() {
		return touch
	}
	return "Press " + v.keyName(c)
}

// keyName returns a control's key on the device in use, or else "".
func (v *View) keyName(c host.Control) string {
	if v.host == nil {
		return ""
	}
	return v.host.Input().KeyName(c)
}

// submit gives an order, and says so if it has to wait.
func (v *View) submit(order events.Command) {
	v.host.Submit(order)
	if v.paused() {
		v.announce("Paused: your order waits until you play on")
	}
}

func (v *View) commandHero(in *host.Input) {
	p, hero := &v.player, v.game.Hero()
	for _, t := range v.tools {
		if t.use != nil && in.Pressed(t.control) {
			v.sound.play("click")
			t.use()
		}
	}
	v.Scripted = v.Scripted && in.Direction() == (geom.Vec{})
	if !v.Scripted {
		host.Hold(v.host, hero, behaviors.Steer, in.Direction())
	}
	if in.Pressed("ahead") {
		v.useAhead()
	}
	switch site, asking := v.site(), v.chosen() != nil; {
	case asking && (in.Pressed("cancel") || in.Direction() != geom.Vec{}):
		p.chosen = nil
	case asking && in.Pressed("confirm"):
		v.submit(village.Demolish.For(hero, *p.chosen))
		p.chosen = nil
	case in.Pressed("cancel") || in.Pressed("stop"):
		v.submit(behaviors.Cancel.For(hero, ecs.Tag{}))
		v.intend(behaviors.Site{})
	case site != nil && !site.Reserved:
		v.place(in, *site)
	case site != nil && (p.doubleClickLeft > 0 || site.Footprint.Rect().Contains(in.CursorWorld())):
		// A click there would only call the builder away.
	case in.Pressed(host.Click):
		v.click(v.thingAt(in.CursorWorld()), in.CursorWorld())
	case p.pointing && !in.OverUI():
		p.hovered = v.thingAt(in.CursorWorld())
	}
}

func (v *View) click(thing ecs.Entity, at geom.Vec) {
	v.player.marker, v.player.markerLeft, v.player.panned = at, markerTime, false
	v.choose(at)
	switch {
	case v.player.chosen != nil:
	case village.Bell.Has(v.world, thing):
		v.ring()
	case v.byTouch() && v.site() != nil: // a finger strays more easily than a mouse
		v.player.markerLeft = 0
		v.refuse("You are building. To leave it, tap Stop work.")
	case village.Source.Has(v.world, thing):
		v.submit(village.Gather.For(v.game.Hero(), village.Errand{Source: thing, Urgent: true}))
	default:
		v.submit(behaviors.Walk.For(v.game.Hero(), behaviors.ClickOrder(at)))
		if v.walledIn(at) {
			v.refuse("There is no way there. Choose a building to take it down.")
		}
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

func (v *View) ring() { v.submit(village.Ring.For(v.game.Hero(), ecs.Tag{})) }

func (v *View) moveCamera(in *host.Input) {
	camera, p := v.host.Camera(), &v.player
	camera.ZoomAt(in.Cursor(), in.Pinch()*math.Pow(1.25, in.Wheel()))
	drag := in.Drag()
	if in.Held("pan") && !in.Pressed("pan") {
		drag = in.CursorMoved()
	} else if v.game.Watches {
		const pointsPerSecond = 600
		drag = drag.Sub(in.Direction().Scale(pointsPerSecond * v.host.Elapsed().Seconds()))
	}
	if drag != (geom.Vec{}) {
		camera.Pan(drag.Scale(-1))
		p.panned = true
	} else if in.Direction() != (geom.Vec{}) {
		p.panned = false
	}
	if p.panned {
		v.host.Follow(ecs.None)
	} else {
		v.host.Follow(v.Followed())
	}
}
