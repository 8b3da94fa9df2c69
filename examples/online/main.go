// Online is the firefly game of examples/minimal for several players. Start a
// relay with "go run ./cmd/relay", and then this program once for each player.
package main

import (
	"errors"
	"flag"
	"image/color"
	"log"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

var (
	Velocity  = ecs.NewComponent[geom.Vec]("velocity")
	Release   = events.New[geom.Vec]("release")
	Fade      = events.New[ecs.Tag]("fade")
	Fireflies = ecs.NewQuery2(systems.Position, Velocity)
)

func rules(w *ecs.World) {
	w.Use(Velocity, Release, Fade)
	Release.On(w, events.Default, func(w *ecs.World, click *events.Event[geom.Vec]) {
		for i := range 24 {
			fly := w.Spawn(systems.Position.With(systems.At(click.Data)), Velocity.With(geom.V(6, 0).Rotate(float64(i))))
			systems.After(w, time.Duration(4+w.Rand().IntN(6))*time.Second, Fade.To(fly, ecs.Tag{}))
		}
	})
	Fade.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) { w.Despawn(e.Target) })
	w.AddSystem("flutter", func(w *ecs.World) {
		Fireflies.Each(w, func(fly ecs.Entity, at *systems.Location, v *geom.Vec) {
			*v = v.Rotate(w.Rand().Float64() - 0.5)
			systems.MoveTo(w, fly, at.Point().Add(v.Scale(w.Delta())))
		})
	})
}

func update(h *host.Host) {
	if h.Input().Pressed(host.Click) {
		h.Submit(Release.For(events.Broadcast, h.Input().CursorWorld()))
	}
}

func draw(f *host.Frame) {
	for fly := range Fireflies.Entities(f.World) {
		f.Dot(f.Position(fly), 0.2, 0, color.NRGBA{R: 255, G: 230, B: 110, A: 255})
	}
	f.Printf("%d fireflies. Click for more, or press F1.", Fireflies.Count(f.World))
}

func newGame() *engine.Game {
	return engine.New(engine.Config{}, systems.Space, rules, func(w *ecs.World) { netplay.AllowBroadcasts(w, Release) })
}

func main() {
	url := flag.String("join", "ws://127.0.0.1:8900/fireflies", "the match's URL")
	flag.Parse()
	session, err := netplay.Join(newGame, netplay.Config{URLs: []string{*url}})
	if err != nil {
		log.Fatal(err)
	}
	config := host.Config{Title: "Fireflies", Update: update, Draw: draw, Session: session}
	if err := errors.Join(host.Run(session.Game(), config), session.Close()); err != nil {
		log.Fatal(err)
	}
}
