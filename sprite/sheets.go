package sprite

import (
	"fmt"
	"io/fs"

	"github.com/tickwork/tickwork/ecs"
)

// Sheets are all of a game's sheets.
type Sheets []*Sheet

// LoadAll is [Load] for each file that matches a pattern of [fs.Glob], such as
// "sprites/*.json", in order of name. If none does, the error wraps [fs.ErrNotExist].
func LoadAll(fsys fs.FS, pattern string) (Sheets, error) {
	names, err := fs.Glob(fsys, pattern)
	if err == nil && len(names) == 0 {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	sheets := make(Sheets, len(names))
	for i, name := range names {
		sheets[i], err = Load(fsys, name)
		if err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

// DefineClips is a plugin that calls [Sheet.DefineClips] for each sheet.
func (sheets Sheets) DefineClips(w *ecs.World) {
	for _, s := range sheets {
		s.DefineClips(w)
	}
}
