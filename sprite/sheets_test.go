package sprite_test

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

func TestLoadAllReadsWhatMatchesAndNamesWhatIsWrong(t *testing.T) {
	sheet := &fstest.MapFile{Data: []byte(heroText(t))}
	files := fstest.MapFS{
		"art/orc.json": sheet, "art/elf.json": sheet, "art/notes.txt": {},
		"art/map.json": {Data: []byte(`{"layers": []}`)}, "art/list.json": {Data: []byte("[]")}, "art/._orc.json": {},
	}
	sheets, err := sprite.LoadAll(files, "art/*.json")
	assert.NoError(t, err)
	var clips []string
	for _, clip := range systems.Clips(engine.New(engine.Config{}, sheets.DefineClips).World()) {
		clips = append(clips, clip.Name)
	}
	assert.Equal(t, clips, []string{"elf/idle", "elf/run", "elf/slash", "orc/idle", "orc/run", "orc/slash"})

	_, err = sprite.LoadAll(files, "art/*")
	assert.Mentions(t, err, "art/notes.txt")
	_, err = sprite.LoadAll(files, "*.json")
	assert.Mentions(t, err, "*.json")
	assert.Equal(t, errors.Is(err, fs.ErrNotExist), true)
}
