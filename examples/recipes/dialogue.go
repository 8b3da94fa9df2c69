package recipes

import (
	"time"
	"unicode/utf8"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A Speech is the lines that are left, and the tick from which the first shows whole.
type Speech struct {
	Lines []string
	Whole int64
}

var (
	Talk     = ecs.NewResource[Speech]("talk")
	Say      = events.New[[]string]("say")
	Continue = events.New[ecs.Tag]("continue")
)

const revealTime = 1500 * time.Millisecond

// Dialogue freezes the world from Say until the last line has been read.
func Dialogue(w *ecs.World) {
	w.Use(Talk, Say, Continue)
	scene.DefineFreeze(w, "dialogue")
	show := func(w *ecs.World, lines []string) {
		*Talk.Get(w) = Speech{Lines: lines, Whole: w.Tick() + systems.Ticks(w, revealTime)}
		if scene.Thaw(w, "dialogue"); len(lines) > 0 {
			scene.Freeze(w, "dialogue")
		}
	}
	Say.On(w, events.Default, func(w *ecs.World, e *events.Event[[]string]) { show(w, e.Data) })
	Continue.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		if talk := Talk.Get(w); w.Tick() < talk.Whole {
			talk.Whole = w.Tick()
		} else if len(talk.Lines) > 0 {
			show(w, talk.Lines[1:])
		}
	})
}

// DrawDialogue reports whether there is one. Its box holds host.Click, as the world does.
func DrawDialogue(f *host.Frame, portrait host.Sprite, style host.TextStyle) bool {
	talk := Talk.Get(f.World)
	if len(talk.Lines) == 0 {
		return false
	}
	line, box := f.Translate(talk.Lines[0]), f.Place(geom.V(.5, 1), geom.V(640, 132))
	left := systems.Duration(f.World, talk.Whole-f.World.Tick()).Seconds() / revealTime.Seconds()
	style.Reveal = host.Letters(int(float64(utf8.RuneCountInString(line)) * (1 - left)))

	inside := f.Card(box).Grow(-6)
	f.Image(portrait, geom.R(inside.Min.X, inside.Min.Y, inside.Min.X+64, inside.Max.Y))
	f.TextIn(line, geom.R(inside.Min.X+72, inside.Min.Y, inside.Max.X, inside.Max.Y), style)
	f.Button(host.Click, "", box)
	return true
}
