package source

import (
	"fmt"

	"github.com/tickwork/tickwork/internal/level"
)

// MaxLevels bounds those of one project or world.
const MaxLevels = 1 << 14

// Levels gathers those of a file. One that is damaged is left out, so that a draft does not stop the rest.
type Levels struct {
	Read []*level.Level
	// First is why the file's first level is not in Read, or nil.
	First   error
	leftOut []error
}

// Add reads the level that a place names, and returns it, or nil if it is damaged.
func (ls *Levels) Add(at Place, read func() *level.Level) (l *level.Level) {
	count := len(ls.Read) + len(ls.leftOut)
	if count == MaxLevels {
		at.Failf("there are more than the limit of %d levels", MaxLevels)
	}
	err := Damage(func() { l = read() })
	if err == nil {
		ls.Read = append(ls.Read, l)
		return l
	}
	if count == 0 {
		ls.First = err
	}
	ls.leftOut = append(ls.leftOut, fmt.Errorf("%w; the other levels are loaded without this one", err))
	return nil
}

// Finish warns each level of those that were left out. It fails if all were, and says ifNone if there are none.
func (ls *Levels) Finish(at Place, ifNone string) {
	if len(ls.Read)+len(ls.leftOut) == 0 {
		at.Failf("%s", ifNone)
	}
	if len(ls.Read) == 0 {
		Failf("%w", ls.First)
	}
	at.Check(at.file.call.Items.Spend(len(ls.Read) * len(ls.leftOut)))
	for _, l := range ls.Read {
		l.Warnings = append(l.Warnings, ls.leftOut...)
	}
}
