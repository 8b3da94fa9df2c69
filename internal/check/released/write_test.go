package released

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

// moments are the slots that a release writes, in order of their ticks.
var moments = []struct {
	slot string
	tick int64
}{{"ordered", 6}, {"crowded", 110}, {"frozen", 160}, {"retreating", 420}}

var meta = engine.Meta{Title: "The yard, 庭", PlayTime: 90 * time.Minute, Extra: map[string]string{"chapter": "2"}}

func TestWriteTheFilesOfARelease(t *testing.T) {
	folder := os.Getenv("TICKWORK_WRITE")
	if folder == "" {
		t.Skip("TICKWORK_WRITE names no folder")
	}
	assert.NoError(t, os.Mkdir(folder, 0o755))
	write := func(name string, data []byte) {
		assert.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o644))
	}
	t.Setenv("TICKWORK_ACCEPT", "1")
	enginetest.CheckSchema(t, newGame(), filepath.Join(folder, "schema"))

	game, store := newGame(), slots.OpenDir(filepath.Join(folder, "slots"))
	for i, moment := range moments {
		playTo(game, moment.tick)
		assert.NoError(t, store.Save(moment.slot, game, engine.SaveConfig{Meta: meta, Compress: i%2 == 1}))
		write(moment.slot+".txt", []byte(describe(game)))
	}

	// The recording begins among the crowd, and a load adds a second state to it.
	var file bytes.Buffer
	packed := gzip.NewWriter(&file)
	assert.NoError(t, store.Load("crowded", game))
	recorder, err := game.Record(packed, engine.RecordConfig{})
	assert.NoError(t, err)
	playTo(game, 200)
	assert.NoError(t, store.Load("frozen", game))
	playTo(game, theEnd)
	assert.NoError(t, recorder.Close())
	assert.NoError(t, packed.Close())
	write("play.rec", file.Bytes())
	checkTheEnd(t, game)
	writeWalls(t, folder)
	writeField(t, filepath.Join(folder, "field"))
}
