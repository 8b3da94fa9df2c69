package view

import (
	"image/color"
	"slices"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

const (
	keptEntries = 200 // enough to refill the log after a rewind
	noticeTime  = 4 * time.Second
)

// news is what the player is told: a log, and one notice at a time.
type news struct {
	world  *ecs.World
	log    []report.Entry // oldest first
	called ecs.Entity     // by the last roll-call

	notice     string
	noticeInk  color.NRGBA
	noticeLeft time.Duration // of real time
	noticeTick int64
}

func (n *news) follow(w *ecs.World) {
	n.world = w
	report.Follow(w, func(e report.Entry) {
		n.log = append(n.log[max(len(n.log)-keptEntries, 0):], e)
	})
	behaviors.Called.Observe(w, func(e events.Effect[behaviors.Call]) { n.called = e.Data.Member })
	action.Ended.Observe(w, func(e events.Effect[action.Report]) {
		if e.Target == village.Hero(w) && e.Data.Outcome == script.Failed {
			n.warn(explain(e.Data.Reason))
		}
	})
}

func (n *news) update(elapsed time.Duration) {
	n.noticeLeft -= min(elapsed, time.Second/4) // a stall must not swallow it
	n.log = slices.DeleteFunc(n.log, func(e report.Entry) bool { return e.Tick > n.world.Tick() })
}

func (n *news) announce(words string) { n.tell(words, ink) }
func (n *news) warn(words string)     { n.tell(words, redInk) }

func (n *news) tell(words string, c color.NRGBA) {
	n.notice, n.noticeInk, n.noticeLeft, n.noticeTick = words, c, noticeTime, n.world.Tick()
}

// fresh reports whether the notice is recent, both for the player and in the game.
func (n *news) fresh() bool {
	age := n.world.Tick() - n.noticeTick
	return n.noticeLeft > 0 && age >= 0 && age <= systems.Ticks(n.world, noticeTime)
}

// explain turns the reason of a failure into a sentence.
func explain(reason string) string {
	switch reason {
	case behaviors.ReasonBlocked:
		return "Blocked: it needs open ground"
	case behaviors.ReasonTaken:
		return "Taken by another building"
	case behaviors.ReasonUnreachable:
		return "There is no way to get there"
	case behaviors.ReasonUnaffordable:
		return "Not enough wood: go and gather some"
	case behaviors.ReasonOccupied:
		return "Someone is standing on the site"
	}
	return capital(reason)
}
