package level

import (
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// The limits, which docs/levels.md states. A side of a map is at most nav.MaxSize.
// Those that a source counts are for all the levels of one call together.
const (
	maxFileSize   = 256 << 20
	maxText       = 4 * maxFileSize
	maxLayerCells = 8 * 4096 * 4096
	maxLevels     = 1 << 14
	maxTiles      = 1 << 20
	maxItems      = 1 << 22 // layers, objects, properties and tilesets' entries
	maxImageSize  = 16384
	maxCoordinate = 1e9
)

// Templates, groups and huge shapes let a short file ask for much work, so
// work is counted: one unit for a step of the rasterizer, and copyCost for each
// inherited point or property.
const (
	maxWork  = 1 << 26
	copyCost = 16
)

// source is what the levels of one call share: files, settings and limits.
type source struct {
	files         files
	loader        Loader
	solid, oneWay rule
	images        map[imageKey]*Image
	trees         map[string]*xmltree.Node // Tiled's tilesets and templates, by file
	classes       *classes                 // nil until a Tiled map is read
	inflater      inflater

	text, cells, tiles, items, work budget
}

func newSource(ld Loader, f files) *source {
	const split = "; divide it into several files"
	return &source{
		files: f, loader: ld, solid: solidRule(ld.Solid), oneWay: oneWayRule(ld.OneWay),
		images: map[imageKey]*Image{}, trees: map[string]*xmltree.Node{},
		text:  budget{maxText, fmt.Errorf("the files are over the limit of %d MiB in all", maxText>>20)},
		cells: budget{maxLayerCells, fmt.Errorf("the tile layers have more than %d cells in all"+split, maxLayerCells)},
		tiles: budget{maxTiles, fmt.Errorf("the map uses more than %d different tiles", maxTiles)},
		items: budget{maxItems, fmt.Errorf("there are more than %d layers, objects and properties in all"+split, maxItems)},
		work:  budget{maxWork, errors.New("the map's shapes and inherited properties are too complex to load" + split)},
	}
}

// budget is what is left under a limit.
type budget struct {
	left int
	over error
}

// spend fails once the limit is passed, and from then on.
func (b *budget) spend(n int) error {
	if n > b.left {
		b.left = -1
		return b.over
	}
	b.left -= n
	return nil
}

func (s *source) readText(name string) ([]byte, error) {
	text, err := s.files.readText(name)
	if err != nil {
		return nil, err
	}
	if err := s.text.spend(len(text)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}
