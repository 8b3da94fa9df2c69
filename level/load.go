package level

import (
	"bytes"
	"cmp"
	"image"
	_ "image/gif"  // a format that tilesets use
	_ "image/jpeg" // a format that tilesets use
	_ "image/png"  // a format that tilesets use
	"io/fs"
	"log"

	model "github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/ldtk"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/level/internal/tiled"
)

// Loader reads levels with a game's own settings. The zero Loader is what [Load] uses.
type Loader struct {
	// Solid is what blocks the grid, besides what does by default: a true property
	// "solid", the name or class "collision", and an IntGrid value or group of
	// values named "solid", "wall" or "walls".
	Solid Marks
	// OneWay is what [Level.Walls] gives as a one-way platform, besides what has
	// the name, class or true property "oneway", "one_way", "one-way" or "one way".
	OneWay Marks
	// Passable names classes of objects that never block and are no walls, such as
	// the places where units start, even on a solid layer.
	Passable []string
	// TiledProject is a .tiled-project file, whose classes give properties their
	// default values. It is opened like the level itself.
	TiledProject string
	// CellLayer names the LDtk layer whose grid is the level's. By default that is
	// the finest IntGrid or, with none, the finest layer of tiles.
	CellLayer string
	// Report hears once of each of the levels' Warnings. By default they go to package log.
	Report func(warning error)
}

// Load reads a Tiled map or world, an LDtk project or a Moving AI map, which it
// tells apart by content. Of several levels it returns the first, having read all.
// Other files are found in fsys, relative to the file that names them; fsys must
// stay usable until the images are decoded.
//
// An error is one line: the file, the line where there is one, and the cause.
// For a missing file it wraps [fs.ErrNotExist]. Damage to a part that the level
// can do without, such as another level or an unused tileset, is no error: it is logged,
// and kept in the level's Warnings.
func Load(fsys fs.FS, name string) (*Level, error) { return Loader{}.Load(fsys, name) }

// LoadFile is [Load] for a path of the operating system. The files that the
// map refers to may lie anywhere, so give a map that you do not trust to Load.
func LoadFile(path string) (*Level, error) { return Loader{}.LoadFile(path) }

// LoadAll is [Load], but returns every level of an LDtk project or a Tiled world,
// in the order of the file. One that is damaged is left out, and named in the Warnings
// of the others. There is at least one.
func LoadAll(fsys fs.FS, name string) ([]*Level, error) { return Loader{}.LoadAll(fsys, name) }

// LoadAllFile is [LoadAll] for a path of the operating system.
func LoadAllFile(path string) ([]*Level, error) { return Loader{}.LoadAllFile(path) }

// Load is the function [Load] with the loader's settings.
func (ld Loader) Load(fsys fs.FS, name string) (*Level, error) {
	return first(ld.read(source.In(fsys), name))
}

// LoadFile is the function [LoadFile] with the loader's settings.
func (ld Loader) LoadFile(path string) (*Level, error) { return first(ld.read(source.OnDisk(), path)) }

// LoadAll is the function [LoadAll] with the loader's settings.
func (ld Loader) LoadAll(fsys fs.FS, name string) ([]*Level, error) {
	levels, err := ld.read(source.In(fsys), name)
	return levels.Read, err
}

// LoadAllFile is the function [LoadAllFile] with the loader's settings.
func (ld Loader) LoadAllFile(path string) ([]*Level, error) {
	levels, err := ld.read(source.OnDisk(), path)
	return levels.Read, err
}

func first(levels source.Levels, err error) (*Level, error) {
	if err := cmp.Or(err, levels.First); err != nil {
		return nil, err
	}
	return levels.Read[0], nil
}

// read hands a file to the reader for its format.
func (ld Loader) read(files source.Files, name string) (levels source.Levels, err error) {
	call := source.NewCall(files, model.NewSettings(ld.Solid, ld.OneWay, ld.Passable))
	err = source.Try(func() {
		file := call.Open(name)
		switch text := bytes.TrimSpace(file.Rest()); {
		case len(text) == 0:
			source.Failf("%s: the file is empty; want a Moving AI .map or a Tiled .tmx, .tmj or .world, or an LDtk project", name)
		case file.IsXML():
			levels.Read = []*Level{tiled.NewLoader(call, ld.TiledProject).Map(file, image.Point{})}
		case bytes.ContainsAny(text[:1], "{[/"): // the last two are not JSON of ours, and get a message about JSON
			levels = ld.readJSON(call, file)
		default:
			levels.Read = []*Level{readMovingAI(name, file.Rest())}
		}
	})
	ld.report(levels.Read)
	model.NoteLoaded(levels.Read)
	return levels, err
}

func (ld Loader) report(levels []*Level) {
	if ld.Report == nil {
		ld.Report = func(warning error) { log.Print("level: ", warning) }
	}
	reported := map[string]bool{}
	for _, l := range levels {
		for _, warning := range l.Warnings {
			if !reported[warning.Error()] {
				reported[warning.Error()] = true
				ld.Report(warning)
			}
		}
	}
}

func (ld Loader) readJSON(call *source.Call, file source.Place) source.Levels {
	root := source.Root[struct {
		ldtk.File
		Maps, Patterns, LayerInstances, Layers, Orientation source.Raw
	}](file)
	switch {
	case root.Defs != nil:
		return *ldtk.Read(call, file, &root.File, ld.CellLayer)
	case root.Maps != nil || root.Patterns != nil:
		return *tiled.NewLoader(call, ld.TiledProject).World(file)
	case root.LayerInstances != nil:
		source.Failf("%s: this is one level of an LDtk project, which has its tilesets; give the .ldtk file", file.FileName())
	case root.Layers == nil && root.Orientation == nil:
		source.Failf("%s: the JSON is no Tiled map or world and no LDtk project; in Tiled, open the map and choose File > Save As", file.FileName())
	}
	return source.Levels{Read: []*Level{tiled.NewLoader(call, ld.TiledProject).Map(file, image.Point{})}}
}
