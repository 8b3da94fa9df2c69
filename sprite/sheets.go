package sprite

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/tickwork/tickwork/ecs"
)

// Sheets are all of a game's sheets.
type Sheets []*Sheet

// LoadAll is [Load] for each file that matches a pattern of [fs.Glob], such as
// "sprites/*.json", in order of name. It passes over hidden files, and over JSON that
// has no frames, such as a level. If none is left, the error wraps [fs.ErrNotExist].
func LoadAll(fsys fs.FS, pattern string) (Sheets, error) {
	names, err := fs.Glob(fsys, pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	var sheets Sheets
	for _, name := range names {
		if strings.HasPrefix(path.Base(name), ".") {
			continue
		}
		sheet, err := Load(fsys, name)
		switch {
		case err == nil:
			sheets = append(sheets, sheet)
		case !errors.Is(err, errNoSheet):
			return nil, err
		}
	}
	if sheets == nil {
		return nil, fmt.Errorf("%s: no sprite sheet: %w", pattern, fs.ErrNotExist)
	}
	return sheets, nil
}

// DefineClips is a plugin that calls [Sheet.DefineClips] for each sheet.
func (sheets Sheets) DefineClips(w *ecs.World) {
	for _, s := range sheets {
		s.DefineClips(w)
	}
}
