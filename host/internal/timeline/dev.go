//go:build tickwork_dev

package timeline

import "github.com/tickwork/tickwork/engine"

// History returns what the timeline seeks in, or nil.
func (t *Timeline) History() *engine.History { return t.history }

// SetHistory has it seek in another.
func (t *Timeline) SetHistory(history *engine.History) { t.history = history }

// Play takes the ticks from a playback.
func (t *Timeline) Play(playback *engine.Playback) {
	t.playback, t.ended = playback, false
	t.loop.Play(playback)
}
