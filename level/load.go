package level

import (
	"io/fs"

	model "github.com/tickwork/tickwork/internal/level"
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

// Load reads a Tiled map or world, an LDtk project or a Moving AI map, which it
// tells apart by content. Of several levels it returns the first, having read all.
// Other files are found in fsys, relative to the file that names them; fsys must
// stay usable until the images are decoded.
//
// An error is one line: the file, the line where there is one, and the cause.
// For a missing file it wraps [fs.ErrNotExist]. Damage to a part that only some
// games use, such as a tile's collision shape, is no error: see [Level.Warnings].
func Load(fsys fs.FS, name string) (*Level, error) { return Loader{}.Load(fsys, name) }

// LoadFile is [Load] for a path of the operating system. The files that the
// map refers to may lie anywhere, so give a map that you do not trust to Load.
func LoadFile(path string) (*Level, error) { return Loader{}.LoadFile(path) }

// LoadAll is [Load], but returns every level of an LDtk project or a Tiled world,
// in the order of the file. There is at least one.
func LoadAll(fsys fs.FS, name string) ([]*Level, error) { return Loader{}.LoadAll(fsys, name) }

// LoadAllFile is [LoadAll] for a path of the operating system.
func LoadAllFile(path string) ([]*Level, error) { return Loader{}.LoadAllFile(path) }

// Load is the function [Load] with the loader's settings.
func (ld Loader) Load(fsys fs.FS, name string) (*Level, error) { return first(ld.LoadAll(fsys, name)) }

// LoadFile is the function [LoadFile] with the loader's settings.
func (ld Loader) LoadFile(path string) (*Level, error) { return first(ld.LoadAllFile(path)) }

// LoadAll is the function [LoadAll] with the loader's settings.
func (ld Loader) LoadAll(fsys fs.FS, name string) ([]*Level, error) {
	return model.Loader(ld).LoadAll(fsys, name)
}

// LoadAllFile is the function [LoadAllFile] with the loader's settings.
func (ld Loader) LoadAllFile(path string) ([]*Level, error) {
	return model.Loader(ld).LoadAllFile(path)
}

func first(levels []*Level, err error) (*Level, error) {
	if err != nil {
		return nil, err
	}
	return levels[0], nil
}
