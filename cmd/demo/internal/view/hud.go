package view

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/systems"
)

// The HUD's measures, in points.
const (
	cardHeight = 60
	sideWidth  = 224
	lineHeight = 18
	// Below this size the help starts folded and the log is short.
	roomyWidth, roomyHeight = 800, 500
)

// help lists the controls for the player's device and part.
func (v *View) help() (lines [][2]string) {
	add := func(when bool, key, does string) {
		if when && key != "" {
			lines = append(lines, [2]string{key, does})
		}
	}
	plays, alone := !v.game.Watches, v.game.Match == nil
	switch name := v.keyName; {
	case v.byTouch():
		add(plays, "Tap", "walk, or gather wood")
		add(plays, "Build", "tap a place, then again")
		add(true, "Drag", "look around")
		add(true, "Pinch", "zoom")
		add(alone, "Pause", "rewind, on a timeline")
		add(true, "Help", "hide this")
	case v.host != nil && v.host.Input().LastDevice() == input.GamepadDevice:
		add(plays, "Stick", "walk")
		add(!plays, "Stick", "look around")
		add(plays, name("ahead"), "build a hut ahead")
		add(plays, name("confirm"), "confirm")
		add(plays, name("cancel"), "cancel")
		add(v.Online != nil, name("online"), "play with others")
	default:
		ways := name(host.Up) + name(host.Left) + name(host.Down) + name(host.Right)
		add(plays, "Click", "walk, or gather wood")
		add(plays, ways, "walk by keys")
		add(!plays, ways, "look around")
		add(plays, "1 2 3", "build; Esc cancels")
		add(true, "Wheel", "zoom; hold it to pan")
		add(alone, "F2", "drag time back")
		add(true, "F1", "inspect the engine")
		add(true, name("mute"), "sound off or on")
		add(true, name("help"), "hide this")
	}
	return lines
}

var topRight = geom.V(1, 0)

// drawHUD places first what matters most, since a small screen has no room for all.
func (v *View) drawHUD(f *host.Frame) {
	roomy := f.Size.X >= roomyWidth && f.Size.Y >= roomyHeight
	v.drawPrompt(f)
	if v.game.Hero() != ecs.None {
		v.drawWood(f)
		v.drawQuest(f)
	}
	if v.Online != nil {
		f.Button("online", v.onlineLabel(), f.Place(geom.Vec{}, geom.V(106, 44)))
	}
	v.drawRoster(f)
	if roomy != v.player.helpToggled {
		v.drawHelp(f)
	}
	v.drawRuns(f)
	if roomy {
		v.drawLog(f, 7)
	} else {
		v.drawLog(f, 3)
	}
	v.drawSigns(f)
}

// card places a card with an icon, and returns the room beside that.
func (v *View) card(f *host.Frame, anchor, size geom.Vec, icon string) geom.Rect {
	inside := f.Card(f.Place(anchor, size))
	f.Image(v.art.still(icon), geom.R(inside.Min.X+6, inside.Min.Y, inside.Min.X+38, inside.Max.Y))
	inside.Min.X += 44
	return inside
}

func (v *View) plain(size float64, c color.NRGBA) host.TextStyle {
	return host.TextStyle{Font: v.art.plain, Size: size, Color: c}
}

func (v *View) drawWood(f *host.Frame) {
	count, style := strconv.Itoa(village.Wood(v.world, v.game.Hero())), host.TextStyle{Size: 22, Color: ink, Anchor: geom.V(0, .5)}
	f.TextIn(count, v.card(f, geom.Vec{}, geom.V(68+max(f.Measure(count, style).X, 38), cardHeight), "icon/wood"), style)
}

func (v *View) drawQuest(f *host.Frame) {
	quest := village.QuestOf(v.world, v.game.Hero())
	press := v.prompt("quest", "Tap here")
	title, c := press+" for a quest", ink
	detail := fmt.Sprintf("A %s in %.0f s wins %s", village.QuestBuilding, village.QuestTime.Seconds(), woodText(village.QuestReward))
	switch quest.Stage {
	case village.QuestActive:
		title = fmt.Sprintf("Build a %s: %d s left", village.QuestBuilding, quest.SecondsLeft)
		detail = ""
		if quest.SecondsLeft <= 5 {
			c = redInk
		}
	case village.QuestWon:
		title, detail, c = "Quest won: +"+woodText(village.QuestReward), press+" for another", greenInk
	case village.QuestLost:
		title, detail, c = "Time ran out", press+" to try again", redInk
	}
	room := v.card(f, topRight, geom.V(sideWidth, cardHeight), "icon/quest")
	f.Button("quest", "", geom.R(room.Min.X-44, room.Min.Y, room.Max.X, room.Max.Y))
	middle := room.Center().Y
	f.TextIn(title, geom.R(room.Min.X, room.Min.Y, room.Max.X, middle), host.TextStyle{Color: c, Anchor: geom.V(0, .8)})
	f.TextIn(detail, geom.R(room.Min.X, middle+2, room.Max.X, room.Max.Y), v.plain(12, faintInk))
	if quest.Stage == village.QuestActive {
		left := 1 - systems.Duration(v.world, v.world.Tick()-quest.Since).Seconds()/village.QuestTime.Seconds()
		f.Bar(geom.R(room.Min.X, middle+4, room.Max.X-8, middle+14), left, gold)
	}
}

func (v *View) drawHelp(f *host.Frame) {
	lines := v.help()
	box := f.Place(topRight, geom.V(sideWidth, 12+lineHeight*float64(len(lines))))
	f.Panel(box, shade)
	for i, line := range lines {
		y := box.Min.Y + 7 + lineHeight*float64(i)
		f.TextIn(line[0], geom.R(box.Min.X+8, y, box.Min.X+62, y+lineHeight), host.TextStyle{Size: 13, Color: gold})
		f.TextIn(line[1], geom.R(box.Min.X+64, y, box.Max.X-4, y+lineHeight), v.plain(13, cream))
	}
}

// drawRuns lists the behaviours that run on the hero beside the action.
func (v *View) drawRuns(f *host.Frame) {
	w := v.world
	if v.game.Hero() == ecs.None {
		return
	}
	for _, run := range script.Runs(w, v.game.Hero()) {
		icon, words := "icon/hourglass", ""
		if run.Name(w) == behaviors.Wait.Name() {
			words = fmt.Sprintf("Waiting: %.0f s left", math.Ceil(run.Remaining(w).Seconds()))
		} else if span := behaviors.Countdown.Locals(w, run); span != nil {
			words = fmt.Sprintf("Countdown: %.0f s", span.Duration.Seconds())
		} else if run.Name(w) == behaviors.RollCall.Name() {
			icon, words = "icon/bell", "Calling the roll…"
		}
		if words != "" {
			f.TextIn(words, v.card(f, topRight, geom.V(sideWidth, 48), icon), host.TextStyle{Color: ink, Anchor: geom.V(0, .5)})
		}
	}
}

func (v *View) drawLog(f *host.Frame, lines int) {
	recent := v.log.recent()
	for _, e := range recent[max(len(recent)-lines, 0):] {
		if left := (logTime - systems.Duration(v.world, v.world.Tick()-e.Tick)).Seconds(); left > .1 {
			f.Caption(e.Text, geom.Vec{}, host.TextStyle{Font: v.art.plain, Size: 13, Color: cream, Background: shade, Fade: 1 - left})
		}
	}
}

// A sign is words about a place in the world. It gives way to the panels, and lies
// at the edge of the screen if the place is beyond it.
type sign struct {
	words     string
	at        geom.Vec
	ink, back color.NRGBA
}

func (v *View) drawSigns(f *host.Frame) {
	for _, s := range v.signs {
		at, style := f.Camera.ToScreen(s.at).Scale(1/f.Scale), host.TextStyle{Size: 13, Color: s.ink, Background: s.back}
		words := s.words + arrow(at, f.Size)
		taken := f.Measure(words, style).Add(geom.V(26, 20)) // with the margins
		anchor := geom.V((at.X-taken.X/2)/max(f.Size.X-taken.X, 1), (at.Y-taken.Y/2)/max(f.Size.Y-taken.Y, 1))
		f.Caption(words, geom.R(0, 0, 1, 1).Clamp(anchor), style)
	}
}

// arrow points to a place that is off the screen.
func arrow(at, screen geom.Vec) string {
	switch {
	case at.X < 0:
		return " ←"
	case at.X > screen.X:
		return " →"
	case at.Y < -cardHeight:
		return " ↑"
	case at.Y > screen.Y:
		return " ↓"
	}
	return ""
}
