package engine

import (
	"fmt"
	"runtime/debug"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
)

// stepMatch is the game's side of [bus.Stepper.Step].
func (g *Game) stepMatch(commands []bus.Command, report *bus.Report) {
	g.requireIdle("Advance")
	g.waiting = g.waiting[:0] // only the relay's commands count
	for _, c := range commands {
		g.waiting = append(g.waiting, events.Command(c))
	}
	if crash := g.catchReporting(report, func() { g.stepSilently(nil) }); crash != nil {
		report.Crash = &bus.Panic{Message: crash.Message, Stack: crash.Stack}
	}
	report.Unsaveable = g.codeError()
}

// catchReporting is catch for a tick whose commands go into a report, unless that is nil.
func (g *Game) catchReporting(report *bus.Report, run func()) *Crash {
	g.report = report
	defer func() { g.report = nil }()
	return g.catch(run)
}

// carryOut delivers a command, and all the events that it causes.
func (g *Game) carryOut(c bus.Command) {
	if g.report == nil {
		c.Send(g.world)
		g.queue.Drain()
		return
	}
	g.report.Begin()
	g.report.End(g.tryCommand(c))
}

// tryCommand abandons a player's command if it panics. What it has changed stays,
// as it does for every peer, and the events that it has queued are dropped.
func (g *Game) tryCommand(c bus.Command) (taken bool, abandoned *bus.Panic) {
	queries := g.world.OpenQueries()
	defer func() {
		if c.Sender() == 0 {
			return
		}
		if cause := recover(); cause != nil {
			abandoned = &bus.Panic{Message: fmt.Sprint(cause), Stack: string(debug.Stack())}
			g.world.EndQueries(queries)
			g.world.DoubtCaches()
			g.queue.Abandon()
			g.recorder.noteAbandoned()
			g.history.noteEdit() // so that it never runs this tick again
		}
	}()
	taken = c.Send(g.world)
	g.queue.Drain()
	return taken, nil
}
