package recipes

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
)

// Say has the lines of its payload said.
var Say = events.New[[]string]("say")

// Dialogue freezes the world from Say until the last line has been read.
func Dialogue(w *ecs.World) {
	scene.Dialogue(w)
	w.Use(Say)
	Say.On(w, events.Default, func(w *ecs.World, e *events.Event[[]string]) { scene.Say(w, e.Data...) })
}

// DrawDialogue reports whether there is one. Its box holds host.Click, as the world does.
func DrawDialogue(f *host.Frame, portrait host.Sprite, style host.TextStyle) bool {
	line, ok := scene.CurrentLine(f.World)
	if !ok {
		return false
	}
	text, box := f.Translate(line.Text), f.Place(geom.V(.5, 1), geom.V(640, 132))
	style.Reveal = host.Letters(line.Letters(text))

	inside := f.Card(box).Grow(-6)
	f.Image(portrait, geom.R(inside.Min.X, inside.Min.Y, inside.Min.X+64, inside.Max.Y))
	f.TextIn(text, geom.R(inside.Min.X+72, inside.Min.Y, inside.Max.X, inside.Max.Y), style)
	f.Button(host.Click, "", box)
	return true
}
