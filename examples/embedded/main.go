// Embedded puts Tickwork inside an existing ebiten.Game. That game keeps its own
// window, layout and sidebar, and its donburi code reads Tickwork's world.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

type flower struct {
	At     geom.Vec
	Height float64
}

var (
	Flower  = ecs.NewComponent[flower]("flower")
	Plant   = events.New[geom.Vec]("plant")
	Flowers = ecs.NewQuery1(Flower)
)

func garden(w *ecs.World) {
	w.Use(Flower, Plant)
	Plant.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) {
		w.Spawn(Flower.With(flower{At: e.Data}))
	})
	w.AddSystem("grow", func(w *ecs.World) {
		Flowers.Each(w, func(_ ecs.Entity, f *flower) { f.Height = min(f.Height+w.Delta(), 3) })
	})
}

func plant(h *host.Host) {
	if h.Input().Pressed(host.Click) {
		h.Submit(Plant.For(events.Broadcast, h.Input().CursorWorld()))
	}
}

func drawGarden(f *host.Frame) {
	Flowers.Each(f.World, func(_ ecs.Entity, bloom *flower) {
		top := bloom.At.Sub(geom.V(0, bloom.Height))
		f.Line(bloom.At, top, 3, 0, color.NRGBA{R: 110, G: 190, B: 90, A: 255})
		f.Dot(top, 0.2+bloom.Height/6, 1, color.NRGBA{R: 255, G: 130, B: 170, A: 255})
	})
}

const width, height, sidebar = 900, 540, 160

// app is the game that was there before.
type app struct {
	tickwork *host.Host
	flowers  *donburi.Query
}

func newApp(config host.Config) *app {
	game := engine.New(engine.Config{}, garden)
	config.Update, config.Draw = plant, drawGarden
	config.Background = color.NRGBA{R: 36, G: 66, B: 48, A: 255}
	return &app{
		tickwork: host.New(game, config),
		flowers:  donburi.NewQuery(filter.Contains(Flower.Donburi(game.World()))),
	}
}

func (a *app) Update() error { return a.tickwork.Update() }

func (a *app) Draw(screen *ebiten.Image) {
	a.tickwork.Draw(screen.SubImage(image.Rect(sidebar, 0, width, height)).(*ebiten.Image))
	ebitenutil.DebugPrintAt(screen, "Click to plant.\nF1 inspects.\n\n"+a.census(), 12, 12)
}

func (a *app) Layout(_, _ int) (int, int) { return width, height }

// census is plain donburi code.
func (a *app) census() string {
	w, tallest := a.tickwork.World(), 0.0
	for entry := range a.flowers.Iter(w.Donburi()) {
		tallest = max(tallest, donburi.Get[flower](entry, Flower.Donburi(w)).Height)
	}
	return fmt.Sprintf("flowers: %d\ntallest: %.1f", a.flowers.Count(w.Donburi()), tallest)
}

func main() {
	ebiten.SetWindowTitle("Garden")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(newApp(host.Config{})); err != nil {
		log.Fatal(err)
	}
}
