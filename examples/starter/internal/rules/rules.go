// Package rules is the game itself. It does not import Ebitengine, so its tests need
// no display. Keep all that changes in components and resources: those are saved,
// rewound and carried through an edit of the code. Distances are in cells, and y grows downward.
package rules

import (
	"errors"
	"io/fs"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
	"github.com/tickwork/tickwork/tuning"
)

// The states of the game.
const Playing, Won = "playing", "won"

// Again is the command that starts a new game.
var Again = events.New[ecs.Tag]("again")

// Data is what the rules read from files.
type Data struct {
	Level   *level.Level
	Sheets  sprite.Sheets
	Numbers *tuning.File
}

// Load reads the folder assets.
func Load(files fs.FS) (Data, error) {
	meadow, levelErr := level.Load(files, "assets/meadow.tmx")
	sheets, sheetErr := sprite.LoadAll(files, "assets/*.json")
	numbers, numbersErr := Tuning.Load(files, "assets/tuning.toml")
	return Data{Level: meadow, Sheets: sheets, Numbers: numbers}, errors.Join(levelErr, sheetErr, numbersErr)
}

// New returns a game at its start. A game is a list of plugins, which run in order.
func New(data Data) *engine.Game {
	return engine.New(engine.Config{Version: 1},
		scene.Plugin, physics.Plugin, data.Sheets.DefineClips, data.Numbers.Plugin,
		heroes, stars, data.scenes)
}

func (data Data) scenes(w *ecs.World) {
	w.Use(Again)
	Again.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { scene.Restart(w) })
	scene.DefineLevel(w, data.Level.Name, func(w *ecs.World) { build(w, data.Level) })
	scene.DefineState(w, scene.State{Name: Playing})
	scene.DefineState(w, scene.State{Name: Won, Freezes: true})
	scene.Begin(w, func(w *ecs.World) {
		spawnHero(w)
		scene.ChangeLevel(w, data.Level.Name)
		scene.ChangeState(w, Playing)
	})
}

// build makes a map's walls, and its objects by the classes that they have in Tiled.
func build(w *ecs.World, l *level.Level) {
	systems.SetMap(w, l.Map().Enclose())
	for _, o := range l.Objects {
		switch o.Class {
		case "hero":
			systems.Teleport(w, Heroes.First(w), o.Center())
		case "star":
			spawnStar(w, o.Center())
		}
	}
}
