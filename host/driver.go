package host

import (
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host/internal/timeline"
)

// A driver decides which ticks run. Before each new one it calls Host.beforeTick.
type driver interface {
	// submit keeps commands for the next tick, and submitFirst puts one ahead of those.
	submit(commands []events.Command)
	submitFirst(command events.Command)
	// advance runs the ticks that a frame owes. While a menu is open, a game that can wait does.
	advance(elapsed time.Duration, inMenu bool)
	// fraction is where to draw between the last two ticks.
	fraction() float64
	// paused reports whether the game's time stood still in the last advance.
	paused() bool
}

// localDriver plays a game on this machine alone, live or from a recording.
type localDriver struct {
	loop     *engine.Loop
	timeline *timeline.Timeline
	inMenu   bool
}

// driveLocally gives the host its loop, its timeline and a driver for them.
func (h *Host) driveLocally(game *engine.Game) {
	config := h.config.Loop
	config.BeforeTick = func() { h.beforeTick(h.timeline.GoLive()) }
	h.loop = engine.NewLoop(game, config)
	var history *engine.History
	if hasTools && !h.config.NoTools {
		history = game.KeepHistory(h.config.History)
	}
	h.timeline = timeline.New(h.world, h.loop, history, h.config.Playback)
	h.driver = &localDriver{loop: h.loop, timeline: h.timeline}
}

func (d *localDriver) advance(elapsed time.Duration, inMenu bool) {
	d.inMenu = inMenu
	if inMenu {
		elapsed = 0
	}
	d.timeline.Advance(elapsed)
}

func (d *localDriver) submit(commands []events.Command)   { d.loop.Submit(commands...) }
func (d *localDriver) submitFirst(command events.Command) { d.loop.SubmitFirst(command) }

func (d *localDriver) fraction() float64 { return d.loop.Fraction() }
func (d *localDriver) paused() bool      { return d.inMenu || d.loop.Paused() }
