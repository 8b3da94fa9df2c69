package main

import (
	"image/color"
	"image/png"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/examples/starter/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/systems"
)

var (
	sky   = color.NRGBA{R: 143, G: 205, B: 240, A: 255}
	earth = color.NRGBA{R: 150, G: 104, B: 74, A: 255}
	gold  = color.NRGBA{R: 255, G: 216, B: 74, A: 255}

	things = ecs.NewQuery1(systems.Position)
)

// A view is what the window knows and the game does not. None of it is saved.
type view struct {
	data  rules.Data
	tiles *host.Tilemap
	art   *host.Art
	mixer *audio.Mixer
	saves host.SaveSlots
}

func newView(data rules.Data, mixer *audio.Mixer, store *slots.Store) *view {
	return &view{
		data: data, mixer: mixer, saves: host.SaveSlots{Store: store},
		tiles: must(host.NewTilemap(data.Level, host.TilemapConfig{})),
		art:   must(host.NewArt(host.ArtConfig{Anchor: geom.V(.5, .5)}, data.Sheets...)),
	}
}

func (v *view) config() host.Config {
	return host.Config{
		Title: "Starter",
		Icon:  must(png.Decode(must(files.Open("assets/icon.png")))),
		Start: v.start, Update: v.update, Draw: v.draw,
		Background: sky,
		Camera:     host.CameraConfig{FitSize: geom.V(16, 12), PixelPerfect: true, DeadZone: geom.V(1.5, 3)},
		Sound:      v.mixer,
		Keys:       host.Keymap{"jump": {input.KeySpace, input.KeyZ, input.KeyGamepadA}},
		KeyStore:   v.saves.Store,
		PauseMenu:  v.pauseMenu,
		StateMenus: map[string]func(*host.Host) host.Menu{rules.Won: v.wonMenu},
	}
}

// start says what the game's events sound and look like.
func (v *view) start(h *host.Host) {
	audio.On(v.mixer, h.World(), rules.Jumped, "jumped", audio.Vary(.06))
	audio.On(v.mixer, h.World(), rules.Collected, "collected")
	host.EmitOn(h, rules.Collected, host.Burst{Count: 16, Speed: 5, Color: gold, Shrink: true})
}

// update turns input into commands, which are the only way to change the game.
func (v *view) update(h *host.Host) {
	in, hero := h.Input(), rules.Heroes.First(h.World())
	if hero != ecs.None {
		host.Hold(h, hero, rules.Steer, rules.Input{Run: in.Movement().X, Jump: in.Held("jump")})
		h.Follow(hero)
	}
	h.Camera().SetBounds(v.data.Level.Bounds())
}

func (v *view) draw(f *host.Frame) {
	v.tiles.Draw(f.Screen, f.Camera, f.Time)
	bottom, seen := v.data.Level.Bounds().Max.Y, f.Camera.Visible()
	if seen.Max.Y > bottom { // as on a tall screen
		f.Rect(geom.R(seen.Min.X, bottom, seen.Max.X, seen.Max.Y), 0, earth)
	}
	for e := range things.Entities(f.World) {
		at := host.Placement{Pos: f.Position(e)}
		if hero := rules.Hero.Get(f.World, e); hero != nil {
			at.FlipX, at.Layer = hero.FacesLeft, 1
		}
		f.Add(v.art.Playing(f, e, "star/shine"), at)
	}

	score := rules.Score.Get(f.World)
	f.Printf("Stars: %d of %d", score.Stars, score.Stars+rules.Stars.Count(f.World))
	if score.Stars == 0 {
		f.Printf("Arrows run, Space jumps, and Escape opens the menu.")
	}
	f.TouchStick()
	f.TouchButtons("jump")
}
