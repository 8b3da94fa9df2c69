package main

import (
	"image"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

// A view is what the window knows and the game does not.
type view struct {
	levels map[string]*level.Level
	tiles  map[string]*host.Tilemap
	art    *host.Art
	mixer  *audio.Mixer
	saves  host.SaveSlots
	lobby  *lobby.Lobby
	input  *host.Input // from the first update
}

func newView(levels []*level.Level, sheets sprite.Sheets, mixer *audio.Mixer, store *slots.Store) *view {
	v := &view{levels: map[string]*level.Level{}, tiles: map[string]*host.Tilemap{}, mixer: mixer, saves: host.SaveSlots{Store: store, WhyNot: whyNotSave}}
	v.art = must(host.NewArt(host.ArtConfig{Anchor: geom.V(.5, .5)}, sheets...))
	for _, l := range levels {
		v.levels[l.Name], v.tiles[l.Name] = l, must(host.NewTilemap(l, host.TilemapConfig{}))
	}
	return v
}

func (v *view) config() host.Config {
	return host.Config{
		Title: "Caves", Size: image.Pt(1200, 720), Background: rock,
		Start: v.addEffects, Update: v.update, Draw: v.draw,
		Sound: v.mixer, KeyStore: v.saves.Store,
		Camera:     host.CameraConfig{FitSize: geom.V(17, 14), PixelPerfect: true, DeadZone: geom.V(1.5, 3)},
		PauseMenu:  v.pauseMenu,
		StateMenus: map[string]func(*host.Host) host.Menu{rules.Title: v.titleMenu, rules.Lost: v.lostMenu, rules.Won: v.wonMenu},
		Keys: host.Keymap{
			"jump": {input.KeySpace, input.KeyZ, input.KeyGamepadA},
			"fire": {input.KeyX, input.KeyJ, input.KeyGamepadX},
		},
	}
}

func (v *view) update(h *host.Host) {
	w, in := h.World(), h.Input()
	v.input = in
	cave, hero := v.levels[scene.CurrentLevel(w)], netplay.OwnedBy(w, h.Player())
	if hero != ecs.None {
		way := in.Movement()
		host.Hold(h, hero, rules.Steer, rules.Input{Run: way.X, Drop: way.Y > .7, Jump: in.Held("jump"), Fire: in.Held("fire")})
		h.Follow(hero)
	}

	// The camera stays in the level, or in the lair once the hero has dropped into it.
	bounds := cave.Bounds()
	for _, lair := range cave.ObjectsOf("lair") {
		if at, _ := systems.PointOf(w, hero); lair.Bounds().Contains(at) {
			bounds = lair.Bounds().Grow(1.5)
		}
	}
	h.Camera().SetBounds(bounds)

	music := "cave-music"
	if bosses.Count(w) > 0 && scene.CurrentState(w) == rules.Playing {
		music = "queen-music"
	}
	v.mixer.PlayMusic(music, time.Second)
}
