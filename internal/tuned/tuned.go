// Package tuned lists the files of package tuning that a world uses, so that the
// host can follow them and yet link no reader for a game that has none.
package tuned

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// A File is one file of numbers, as a world sees it.
type File struct {
	// Name is the file's.
	Name string
	// Read takes a new text of the file. After an error the old numbers stay.
	Read func(text []byte) error
	// Digest changes when that has other numbers.
	Digest func() uint64
	// Apply gives the world the file's numbers, unless they were the last that it was given.
	Apply func(w *ecs.World)
	// Command returns the command that gives a world those numbers.
	Command func() events.Command
}

var files = ecs.NewViewResource[[]File]("tickwork.tuning.files")

// Add is for a plugin.
func Add(w *ecs.World, f File) {
	w.Use(files)
	*files.Get(w) = append(*files.Get(w), f)
}

// Files returns what was added.
func Files(w *ecs.World) []File {
	if !w.Uses(files) {
		return nil
	}
	return *files.Get(w)
}

// Apply brings a world up to date with all its files. Call it between ticks.
func Apply(w *ecs.World) {
	for _, f := range Files(w) {
		f.Apply(w)
	}
}
