package view

import (
	"image/color"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

const noticeTime = 4 * time.Second

// news is what the player is told at once: one notice at a time.
type news struct {
	world  *ecs.World
	called ecs.Entity // by the last roll-call
	paid   bool       // the hero has a site that is paid for

	notice     string
	noticeInk  color.NRGBA
	noticeLeft time.Duration // of real time
	noticeTick int64
}

func (v *View) followNews() {
	v.news.world = v.world
	behaviors.Called.Observe(v.world, func(e events.Effect[behaviors.Call]) { v.news.called = e.Data.Member })
	action.Ended.Observe(v.world, func(e events.Effect[action.Report]) {
		switch {
		case e.Target != v.game.Hero():
		case e.Data.Outcome == script.Failed:
			v.refuse(explain(e.Data.Reason))
		case e.Data.Outcome == script.Interrupted && e.Data.Action == behaviors.Construct.Name() && v.news.paid:
			v.news.announce("You stopped building, and have your wood back.")
		}
	})
}

// noteWork remembers the site, which is gone by the time that its action has ended.
func (v *View) noteWork() {
	site := behaviors.Ghost.Get(v.world, behaviors.GhostOf(v.world, v.game.Hero()))
	v.news.paid = site != nil && site.Reserved
}

// refuse says why something cannot be done.
func (v *View) refuse(words string) {
	v.news.tell(words, redInk)
	v.sound.play("denied")
}

func (n *news) update(elapsed time.Duration) {
	n.noticeLeft -= min(elapsed, time.Second/4) // a stall must not swallow it
}

func (n *news) announce(words string) { n.tell(words, ink) }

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
