//go:build tickwork_dev

package level

import "sync"

// A Summary is what "tickwork dev" compares of a level, from one run of a game to the next.
type Summary struct {
	Name, Digest string
	Warnings     []error
}

var loaded struct {
	sync.Mutex
	summaries []Summary
}

// NoteLoaded hears of each level that is read.
func NoteLoaded(levels []*Level) {
	loaded.Lock()
	defer loaded.Unlock()
	for _, l := range levels {
		loaded.summaries = append(loaded.summaries, Summary{l.Name, Digest(l), l.Warnings})
	}
}

// Loaded returns the levels that the program has read so far.
func Loaded() []Summary {
	loaded.Lock()
	defer loaded.Unlock()
	return loaded.summaries
}
