// Embedded is a small donburi game, with its own ebiten.Game, that has moved onto
// Tickwork and so gained timers, saves and rewind. garden.go is the game that was
// there before, and rules.go is what was added.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	input "github.com/quasilyte/ebitengine-input"
	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/slots"
)

const width, height, sidebar = 900, 540, 160

const (
	save host.Control = "save"
	load host.Control = "load"
)

// app keeps its own window, layout and sidebar, and gives the rest to a host.
type app struct {
	game     *engine.Game
	tickwork *host.Host
	saves    *slots.Store
	status   string
}

func newApp(config host.Config, saves *slots.Store) *app {
	a := &app{game: engine.New(engine.Config{}, garden), saves: saves}
	config.Update, config.Draw = a.control, drawGarden
	config.Keys = host.Keymap{save: {input.KeyK}, load: {input.KeyL}}
	config.Background = color.NRGBA{R: 36, G: 66, B: 48, A: 255}
	a.tickwork = host.New(a.game, config)
	return a
}

func (a *app) control(h *host.Host) {
	switch in := h.Input(); {
	case in.Pressed(host.Click):
		h.Submit(Sow.For(events.Broadcast, in.CursorWorld()))
	case in.Pressed(save):
		a.report("Kept.", a.saves.Save("garden", a.game, engine.SaveConfig{}))
	case in.Pressed(load):
		a.report("Loaded.", a.saves.Load("garden", a.game))
	}
}

func (a *app) report(done string, err error) {
	a.status = done
	if err != nil {
		a.status = err.Error()
	}
}

// drawGarden changes nothing, so donburi's own Each will do.
func drawGarden(f *host.Frame) {
	Flower.Each(f.World.Donburi(), func(entry *donburi.Entry) {
		petals := color.NRGBA{R: 255, G: 240, B: 245, A: 255}
		if entry.HasComponent(Pollinated) {
			petals = color.NRGBA{R: 255, G: 130, B: 170, A: 255}
		}
		f.Line(*Place.Get(entry), blossom(entry), 3, 0, color.NRGBA{R: 110, G: 190, B: 90, A: 255})
		f.Dot(blossom(entry), 0.2+Flower.Get(entry).Height/6, 1, petals)
	})
	Bee.Each(f.World.Donburi(), func(entry *donburi.Entry) {
		f.Dot(*Place.Get(entry), 0.25, 2, color.NRGBA{R: 250, G: 200, B: 40, A: 255})
	})
}

func (a *app) Update() error { return a.tickwork.Update() }

func (a *app) Draw(screen *ebiten.Image) {
	a.tickwork.Draw(screen.SubImage(image.Rect(sidebar, 0, width, height)).(*ebiten.Image))
	const help = "Click to sow.\nK keeps, L loads.\nF1 inspects.\nF2 rewinds.\n\n"
	ebitenutil.DebugPrintAt(screen, help+a.census()+"\n\n"+a.status, 12, 12)
}

func (a *app) Layout(_, _ int) (int, int) { return width, height }

func (a *app) census() string {
	w := a.game.World()
	return fmt.Sprintf("flowers: %d\nwaiting: %d", flowers.Count(w), waiting.Count(w))
}

func main() {
	saves, err := slots.Open("tickwork-garden")
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Garden")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(newApp(host.Config{}, saves)); err != nil {
		log.Fatal(err)
	}
}
