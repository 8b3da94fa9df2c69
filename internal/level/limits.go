package level

import "fmt"

// The limits on one thing, which docs/levels.md states. A side of a map is at most nav.MaxSize.
const (
	MaxFileSize   = 256 << 20
	MaxImageSize  = 16384
	MaxCoordinate = 1e9
)

// CopyCost is the Work of each point or property that is inherited.
const CopyCost = 16

// Limits are what is left for all the levels of one call.
type Limits struct {
	Text, Cells, Tiles Budget
	// ChunkCells are counted apart from Cells, since chunks may overlap or be empty.
	ChunkCells Budget
	// Items are layers, objects, properties and tilesets' entries.
	Items Budget
	// Work is counted because templates, groups and huge shapes let a short file
	// ask for much of it. A step of the rasterizer is one unit.
	Work Budget
}

func newLimits() Limits {
	budget := func(limit int, format string) Budget {
		return Budget{limit, LimitError(fmt.Sprintf(format, limit) + "; divide the map into several files")}
	}
	return Limits{
		Text:       budget(4*MaxFileSize, "the files have more than %d bytes in all"),
		Cells:      budget(8*4096*4096, "the tile layers have more than %d cells in all"),
		ChunkCells: budget(8*4096*4096, "the chunks have more than %d cells in all"),
		Tiles:      budget(1<<20, "more than %d different tiles are in use"),
		Items:      budget(1<<22, "there are more than %d layers, objects and properties in all"),
		Work:       budget(1<<26, "the shapes and inherited properties are too complex to load in %d steps"),
	}
}

// A Budget is what is left under a limit.
type Budget struct {
	left int
	over LimitError
}

// Spend fails once the limit is passed, and from then on.
func (b *Budget) Spend(n int) error {
	if n > b.left {
		b.left = -1
		return b.over
	}
	b.left -= n
	return nil
}

// A LimitError says that a Budget is spent.
type LimitError string

func (e LimitError) Error() string { return string(e) }
