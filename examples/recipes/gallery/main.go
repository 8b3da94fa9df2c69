// Gallery shows the recipes for the screen in one window: a themed HUD in three languages,
// selection, a minimap, a dialogue, and each effect. Escape opens its menu.
package main

import (
	"embed"
	"flag"
	"image"
	"image/color"
	"log"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/pixelfont"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/sprite"
)

//go:embed *.kage
var files embed.FS

var (
	ink  = color.NRGBA{R: 59, G: 42, B: 51, A: 255}
	gold = color.NRGBA{R: 255, G: 211, B: 94, A: 255}
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func newGallery(language int, store *slots.Store) (*engine.Game, host.Config) {
	village := must(level.Load(assets.FS(), assets.Level))
	art := must(host.NewArt(host.ArtConfig{}, must(sprite.Load(assets.FS(), assets.Sheet))))
	v := &view{art: art, tiles: must(host.NewTilemap(village, host.TilemapConfig{}))}
	v.minimap = recipes.NewMinimap(village, v.tiles)
	v.ripple, v.stone = must(host.LoadShader(files, "ripple.kage")), must(host.LoadShader(files, "stone.kage"))

	panel := host.Look{Art: art.NinePatch("village/ui/panel"), Text: ink}
	theme := host.Theme{
		Fallback: []*host.Font{pixelfont.Font()},
		Card:     panel, Menu: panel,
		Button: host.Look{Art: art.NinePatch("village/ui/button/idle"), Text: ink},
		Lit:    host.Look{Color: gold, Text: ink},
	}
	return engine.New(engine.Config{}, rules(village)), host.Config{
		Title: "Gallery", Size: image.Pt(1280, 720), Update: v.update, Draw: v.draw, Transition: v.transition,
		Theme: theme, Translate: must(recipes.Translator(&language)),
		Camera: host.CameraConfig{Zoom: 2, Bounds: village.Bounds()},
		Keys: host.Keymap{
			"order": {input.KeyMouseRight, input.KeyTouchTap}, "minimap": nil,
			"talk": {input.Key1}, "hit": {input.Key2}, "night": {input.Key3}, "fog": {input.Key4}, "shader": {input.Key5}, "travel": {input.Key6},
		},
		PauseMenu: func(h *host.Host) host.Menu {
			var keys []host.MenuItem
			for _, c := range v.commands() {
				keys = append(keys, host.KeyItem(c.label, c.control))
			}
			return host.Menu{Back: "Resume", Items: []host.MenuItem{
				host.ChoiceItem("Language", &language, recipes.Languages...),
				h.SaveItem("Save", host.SaveSlots{Store: store}, "The village"), h.LoadItem("Load", host.SaveSlots{Store: store}),
				host.Submenu("Keys", host.Menu{Title: "Keys", Items: keys}),
			}}
		},
	}
}

func main() {
	language := flag.Uint("language", 0, "0 for English, 1 for Japanese or 2 for Arabic")
	if flag.Parse(); *language >= uint(len(recipes.Languages)) {
		log.Fatal("there is no such language: use 0, 1 or 2")
	}
	if err := host.Run(newGallery(int(*language), must(slots.Open("tickwork-gallery")))); err != nil {
		log.Fatal(err)
	}
}
