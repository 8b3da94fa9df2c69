//go:build window

package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPicturesOfTheTitleEachLevelAndTheEnd(t *testing.T) {
	recording := must(os.ReadFile("internal/rules/testdata/playthrough.rec"))
	for name, tick := range map[string]int64{"title": 0, "grotto": 400, "depths": 1900, "queen": 3000, "won": 3824} {
		r := newRig(t)
		playback := must(r.game.Replay(bytes.NewReader(recording)))
		assert.NoError(t, playback.SeekTo(max(tick-60, 0)))
		config := r.view.config()
		if tick > 0 {
			config.Playback, config.NoTools = playback, true
		}
		hosttest.CheckPicture(t, "testdata/"+name+".png", r.game, config, tick)
	}
}
