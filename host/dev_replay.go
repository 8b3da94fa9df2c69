//go:build tickwork_dev

package host

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/dev"
)

// A devReplay is the recording of "tickwork dev -replay".
type devReplay struct {
	playback *engine.Playback
	told     *engine.Crash
}

// openReplay puts a recording on the timeline. Given the position that the last build
// had reached, it goes there, and checks no hashes, since the code is another.
func (d *devGame) openReplay(recording []byte, position *int64) (err error) {
	var playback *engine.Playback
	switch {
	case d.history() == nil:
		return errors.New("a recording needs the timeline, which a match and Config.NoTools lack")
	case position == nil:
		playback, err = d.game.Replay(bytes.NewReader(recording))
	default:
		if playback, err = d.game.ReplayEdited(recording); err == nil {
			_ = playback.SeekTo(*position) // the timeline shows its error
		}
	}
	if err == nil {
		d.replay.playback, d.timelineOpen = playback, true
		d.timeline.Play(playback)
		d.CloseMenu()
	}
	return err
}

// replayPosition returns nil unless the recording is on the timeline.
func (d *devGame) replayPosition() *int64 {
	if d.replay.playback == nil || d.timeline == nil || !d.timeline.InPlayback() {
		return nil
	}
	position := d.replay.playback.Position()
	return &position
}

// tellOfReplayCrash reports a panic that the playback has caught. The author can still seek back from it.
func (d *devGame) tellOfReplayCrash() {
	var crash *engine.Crash
	if d.replay.playback != nil && errors.As(d.replay.playback.Err(), &crash) && crash != d.replay.told {
		d.replay.told = crash
		d.send(dev.Message{Kind: dev.Panic, Text: fmt.Sprintf("panic: %s\n\n%s", crash.Message, crash.Stack)})
	}
}
