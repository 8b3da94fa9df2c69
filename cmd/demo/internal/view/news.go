package view

import (
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// news is what the view remembers in order to tell the player of it.
type news struct {
	called ecs.Entity // by the last roll-call
	paid   bool       // the hero has a site that is paid for
}

func (v *View) followNews() {
	behaviors.Called.Observe(v.world, func(e events.Effect[behaviors.Call]) { v.news.called = e.Data.Member })
	action.Ended.Observe(v.world, func(e events.Effect[action.Report]) {
		switch {
		case e.Target != v.game.Hero():
		case e.Data.Outcome == script.Failed:
			v.refuse(explain(e.Data.Reason))
		case e.Data.Outcome == script.Interrupted && e.Data.Action == behaviors.Construct.Name() && v.news.paid:
			v.announce("You stopped building, and have your wood back.")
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
	v.announce(words)
	v.sound.play("denied")
}

func (v *View) announce(words string) {
	if v.host != nil {
		v.host.ShowNotice(words)
	}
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
