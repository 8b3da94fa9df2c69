// Skirmish is a small strategy game, for one against the computer or two online.
// README.md says how to play it, and which file shows what.
package main

import (
	"embed"
	"encoding/json"
	"flag"
	"image"
	"image/color"
	"log"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/skirmish/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/host/pixelfont"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/sprite"
)

//go:generate go run -C ../../art ./paint
//go:embed assets
var files embed.FS

func main() {
	relays := flag.String("relay", "ws://127.0.0.1:8900", "the `URLs` of the relay at which players meet")
	join := flag.String("join", "", "join the match with this `code`, or join or make the one at ws://HOST:PORT/NAME")
	flag.Parse()
	v := newView(must(audio.Open(audio.Config{Files: assets.Sounds()})), must(slots.Open("tickwork-skirmish")))
	v.openLobby(*join, netplay.Config{URLs: strings.Split(*relays, ",")}, v.config)
	if err := v.lobby.Run(rules.New(v.field)); err != nil {
		log.Fatal(err)
	}
}

func newView(mixer *audio.Mixer, store *slots.Store) *view {
	v := &view{field: must(level.Load(files, "assets/field.tmx")), mixer: mixer, saves: host.SaveSlots{Store: store}}
	v.art = must(host.NewArt(host.ArtConfig{}, must(sprite.Load(files, "assets/art.json"))))
	v.tiles = must(host.NewTilemap(v.field, host.TilemapConfig{}))
	v.minimap = host.NewCamera(host.CameraConfig{Bounds: v.field.Bounds(), Fit: true})
	for i, name := range []string{"assets/languages/ja.json", "assets/languages/ar.json"} {
		if err := json.Unmarshal(must(files.ReadFile(name)), &v.words[1+i]); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
	return v
}

func (v *view) openLobby(join string, match netplay.Config, show func(*engine.Game, *netplay.Session) host.Config) {
	match.Level, match.Players, match.Seats, match.Lockstep = level.Digest(v.field), 2, 2, true
	newGame := func() *engine.Game { return rules.NewMatch(v.field) }
	v.lobby = lobby.New(lobby.Config{NewGame: newGame, View: show, Match: match, Join: join, Store: v.saves.Store})
}

func (v *view) config(*engine.Game, *netplay.Session) host.Config {
	look := func(name string) host.Look { return host.Look{Art: v.art.NinePatch("art/ui/" + name), Text: ink} }
	return host.Config{
		Title: "Skirmish", Size: image.Pt(1280, 720), Start: v.start, Update: v.update, Draw: v.draw, Sound: v.mixer, Keys: keys,
		Camera:    host.CameraConfig{Zoom: 2, MinZoom: 1, MaxZoom: 4, Bounds: geom.Rect{Max: v.field.Bounds().Max.Add(geom.V(0, 5))}},
		Translate: func(text string) string { return v.words[v.language][text] },
		Theme: host.Theme{
			Fallback: []*host.Font{pixelfont.Font()}, Card: look("panel"), Menu: look("panel"),
			Button: look("button/idle"), Lit: look("button/hover"), Shade: color.NRGBA{A: 90},
		},
		PauseMenu:  v.pauseMenu,
		StateMenus: map[string]func(*host.Host) host.Menu{rules.Title: v.titleMenu, rules.Over: v.endMenu},
	}
}

var quit = rules.Quit.For(events.Broadcast, ecs.Tag{})

func (v *view) titleMenu(h *host.Host) host.Menu {
	play := host.Menu{Title: "Play the computer"}
	for i, label := range []string{"Easy", "Normal", "Hard"} {
		play.Items = append(play.Items, h.CommandItem(label, rules.Play.For(events.Broadcast, rules.Easy+rules.Skill(i))))
	}
	return host.Menu{Title: "Skirmish", Text: "Chop wood, raise an army, and bring down the enemy's hall.", Running: true,
		Items: v.withWays(h, host.Submenu(play.Title, play))}
}

func (v *view) pauseMenu(h *host.Host) host.Menu {
	return host.Menu{Back: "Resume", Items: v.withWays(h, h.SaveItem("Save", v.saves, "Skirmish"), h.CommandItem("Give up", quit).Ask("Lose all that is not saved?"))}
}

func (v *view) endMenu(h *host.Host) host.Menu {
	title, text, sound := "Defeat", "Your last hall has fallen after %s.", "lost"
	if *rules.Winner.Get(h.World()) == h.Player() {
		title, text, sound = "Victory", "The valley is yours after %s.", "won"
	}
	v.mixer.Play(sound)
	took := clock(h.World())
	return host.Menu{Title: title, Running: true, Items: v.withWays(h, h.CommandItem("To the title", quit)),
		Update: func(m *host.Menu) { m.Text = h.Translate(text, took) }}
}

// withWays adds the items that every menu has. Those that are given are not for a match.
func (v *view) withWays(h *host.Host, items ...host.MenuItem) []host.MenuItem {
	if h.InMatch() {
		items = nil
	}
	items = append(slices.Insert(items, min(len(items), 1), h.LoadItem("Load", v.saves)), v.lobby.Items()...)
	return append(items, host.ChoiceItem("Language", &v.language, "English", "日本語", "العربية"))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
