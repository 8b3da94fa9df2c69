package view

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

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
	gap        = 10
	cardHeight = 56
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

func (v *View) drawHUD(f *host.Frame) {
	roomy := f.Size.X >= roomyWidth && f.Size.Y >= roomyHeight
	floor := v.drawPrompt(f)
	top := float64(gap)
	if v.game.Hero() != ecs.None {
		v.drawWood(f)
		v.drawQuest(f)
		top += cardHeight + 6
	}
	y := v.drawRoster(f, top)
	if roomy != v.player.helpToggled {
		y = v.drawHelp(f, y)
	}
	y = v.drawRuns(f, y, floor)
	top = v.drawOnline(f, top)
	switch {
	case roomy:
		v.drawLog(f, top, 7)
	case f.Size.X >= 2*(sideWidth+gap):
		v.drawLog(f, top, 3)
	default:
		v.drawLog(f, max(y+4, top), 3)
	}
	v.drawSigns(f, floor)
	f.Flush()
	v.drawNotice(f, floor)
}

func (v *View) bold(size float64, c color.NRGBA) host.TextStyle {
	return host.TextStyle{Font: v.art.bold, Size: size, Color: c}
}

func (v *View) plain(size float64, c color.NRGBA) host.TextStyle {
	return host.TextStyle{Font: v.art.plain, Size: size, Color: c}
}

func (v *View) drawWood(f *host.Frame) {
	count, style := strconv.Itoa(village.Wood(v.world, v.game.Hero())), v.bold(22, ink)
	card := geom.R(gap, gap, gap+68+max(f.Measure(count, style).X, 38), gap+cardHeight)
	v.skin.drawPanel(f, card)
	v.skin.drawIcon(f, "icon/wood", card.Min.Add(geom.V(12, 12)))
	style.Anchor.Y = .5
	f.Text(count, geom.V(card.Min.X+52, card.Center().Y), style)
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
	card := geom.R(f.Size.X-gap-sideWidth, gap, f.Size.X-gap, gap+cardHeight)
	v.skin.drawPanel(f, card)
	f.Button("quest", "", card)
	v.skin.drawIcon(f, "icon/quest", card.Min.Add(geom.V(12, 12)))
	f.Text(title, card.Min.Add(geom.V(52, 12)), v.bold(14, c))
	f.Text(detail, card.Min.Add(geom.V(52, 30)), v.plain(12, faintInk))
	if quest.Stage == village.QuestActive {
		left := 1 - systems.Duration(v.world, v.world.Tick()-quest.Since).Seconds()/village.QuestTime.Seconds()
		bar := geom.R(card.Min.X+54, card.Min.Y+35, card.Max.X-18, card.Min.Y+41)
		f.Panel(bar.Grow(2), ink)
		bar.Max.X = bar.Min.X + bar.Size().X*min(max(left, 0), 1)
		f.Panel(bar, gold)
	}
}

// drawHelp returns its bottom edge.
func (v *View) drawHelp(f *host.Frame, top float64) float64 {
	lines := v.help()
	box := geom.R(f.Size.X-gap-sideWidth, top, f.Size.X-gap, top+12+lineHeight*float64(len(lines)))
	f.Panel(box, shade)
	for i, line := range lines {
		at := box.Min.Add(geom.V(12, 7+lineHeight*float64(i)))
		f.Text(line[0], at, v.bold(13, gold))
		f.Text(line[1], at.Add(geom.V(56, 0)), v.plain(13, cream))
	}
	return box.Max.Y
}

// drawRuns lists the behaviours that run on the hero beside the action, and returns its bottom edge.
func (v *View) drawRuns(f *host.Frame, y, floor float64) float64 {
	const height = 48
	w := v.world
	if v.game.Hero() == ecs.None {
		return y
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
		if words == "" || y+height > floor {
			continue
		}
		card := geom.R(f.Size.X-gap-sideWidth, y+6, f.Size.X-gap, y+6+height)
		v.skin.drawPanel(f, card)
		v.skin.drawIcon(f, icon, card.Min.Add(geom.V(12, 8)))
		f.Text(words, card.Min.Add(geom.V(52, 16)), v.bold(14, ink))
		y = card.Max.Y
	}
	return y
}

func (v *View) drawLog(f *host.Frame, top float64, lines int) {
	at, recent := geom.V(gap+5, top+2), v.log.recent()
	for _, e := range recent[max(len(recent)-lines, 0):] {
		if opacity := (logTime - systems.Duration(v.world, v.world.Tick()-e.Tick)).Seconds(); opacity > .1 {
			style := v.plain(13, faded(cream, opacity))
			style.Background = faded(shade, opacity)
			f.Text(e.Text, at, style)
			at.Y += lineHeight + 3
		}
	}
}

// A sign is words about a place in the world. It is drawn above the panels, and
// at the edge of the screen if the place is beyond it.
type sign struct {
	words     string
	at        geom.Vec
	ink, back color.NRGBA
}

func (v *View) drawSigns(f *host.Frame, floor float64) {
	for _, s := range v.signs {
		style := v.bold(13, s.ink)
		style.Background, style.Anchor = s.back, geom.V(.5, .5)
		at := f.Camera.ToScreen(s.at).Scale(1 / f.Scale)
		words := s.words + arrow(at, f.Size)
		half := f.Measure(words, style).X/2 + gap
		room := geom.R(half, cardHeight+3*gap, f.Size.X-half, floor-2*gap)
		f.Text(words, room.Clamp(at), style)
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

func (v *View) drawNotice(f *host.Frame, floor float64) {
	words, style := v.news.notice, v.bold(14, v.news.noticeInk)
	if !v.news.fresh() {
		return
	}
	words = wrap(f, words, style, f.Size.X-6*gap)
	size := f.Measure(words, style)
	at := geom.V((f.Size.X-size.X)/2, floor-size.Y-2*gap)
	v.skin.drawPanel(f, geom.Rect{Min: at.Sub(geom.V(18, 13)), Max: at.Add(size).Add(geom.V(18, 13))})
	f.Text(words, at, style)
}

func wrap(f *host.Frame, text string, style host.TextStyle, width float64) (wrapped string) {
	for word := range strings.FieldsSeq(text) {
		if wrapped == "" {
			wrapped = word
		} else if longer := wrapped + " " + word; f.Measure(longer[strings.LastIndex(longer, "\n")+1:], style).X <= width {
			wrapped = longer
		} else {
			wrapped += "\n" + word
		}
	}
	return wrapped
}
