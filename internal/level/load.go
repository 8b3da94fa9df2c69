package level

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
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
}

// LoadAll is the function [LoadAll] with the loader's settings.
func (ld Loader) LoadAll(fsys fs.FS, name string) ([]*Level, error) {
	return newSource(ld, filesIn(fsys)).read(name)
}

// LoadAllFile is the function [LoadAllFile] with the loader's settings.
func (ld Loader) LoadAllFile(path string) ([]*Level, error) {
	return newSource(ld, filesOnDisk()).read(path)
}

func only(l *Level, err error) ([]*Level, error) {
	if err != nil {
		return nil, err
	}
	return []*Level{l}, nil
}

// read hands a file to the reader for its format.
func (s *source) read(name string) ([]*Level, error) {
	text, err := s.readText(name)
	if err != nil {
		return nil, err
	}
	switch firstByte(text) {
	case 0:
		return nil, fmt.Errorf("%s: the file is empty; want a Moving AI .map or a Tiled .tmx, .tmj or .world, or an LDtk project", name)
	case '<':
		return only(s.readTiledMap(name, text, image.Point{}))
	case '{', '[', '/': // the last two are not JSON of ours, and get a message about JSON
		return s.readJSON(name, text)
	}
	return only(readMovingAI(name, text))
}

func (s *source) readJSON(name string, text []byte) ([]*Level, error) {
	root, err := jsonscan.Parse(name, text)
	switch {
	case err != nil:
		return nil, err
	case root.Has("defs"):
		return s.readLDtk(root)
	case root.Has("maps") || root.Has("patterns"):
		return s.readWorld(root)
	case root.Has("layerInstances"):
		return nil, fmt.Errorf("%s: this is one level of an LDtk project, which has its tilesets; give the .ldtk file", name)
	case !root.Has("layers") && !root.Has("orientation"):
		return nil, fmt.Errorf("%s: the JSON is no Tiled map or world and no LDtk project; in Tiled, open the map and choose File > Save As", name)
	}
	return only(s.readTiledMap(name, text, image.Point{}))
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
