package behaviors

import (
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

var basics = ecs.NewViewResource[ecs.Tag]("tickwork.basics")

// Basics is the plugin for [Wait], [Countdown] and [RollCall]. It registers them
// as "wait", "countdown" and "rollcall", and panics if one of those is taken. A
// roll-call that is started by name has the defaults and ignores the duration.
func Basics(w *ecs.World) {
	if w.Uses(basics) {
		return
	}
	w.Use(basics)
	span := func(request script.Request) Span { return Span{Duration: request.Duration} }
	for _, err := range []error{
		script.Register(w, Wait, span),
		script.Register(w, Countdown, span),
		script.Register(w, RollCall, nil),
	} {
		if err != nil {
			panic("behaviors: " + err.Error() + "; leave the registering of built-in behaviours to Basics")
		}
	}
}

// A Span is the locals of [Wait] and [Countdown].
type Span struct {
	// Duration is how long it runs: at least one tick. A countdown lowers it at
	// each report.
	Duration time.Duration
}

// Wait completes after its duration, which [script.Ended] reports.
var Wait = script.New("wait", func(s *script.Steps[Span]) {
	s.SleepFor(func(r script.Run[Span]) time.Duration { return r.Locals.Duration }).Label("waiting")
})

// A Count is a report of a [Countdown].
type Count struct {
	Run script.Handle
	// Seconds is the time left, rounded up.
	Seconds int64
}

// A [Countdown] sends these to its entity.
var (
	// Counted comes at the start and as each whole second is reached: 3, 2, 1.
	Counted = events.New[Count]("tickwork.countdown.counted")
	// Expired comes when no time is left, and never after a cancel.
	Expired = events.New[Count]("tickwork.countdown.expired")
)

// Countdown reports each second that is left of its duration, then expires.
var Countdown = script.New("countdown", func(s *script.Steps[Span]) {
	s.Use(Counted, Expired)
	running := func(r script.Run[Span]) bool { return r.Locals.Duration > 0 }
	s.If(running, func() {
		s.While(running, func() {
			s.Do(func(r script.Run[Span]) {
				events.Send(r.World, Counted.To(r.Entity, Count{r.Handle(), int64((r.Locals.Duration-1)/time.Second) + 1}))
			})
			s.SleepFor(untilNextCount).Label("counting")
			s.Do(func(r script.Run[Span]) { r.Locals.Duration -= untilNextCount(r) })
		})
	}).Else(func() { s.Sleep(0).Label("expiring") })
	s.Do(func(r script.Run[Span]) { events.Send(r.World, Expired.To(r.Entity, Count{Run: r.Handle()})) })
})

func untilNextCount(r script.Run[Span]) time.Duration { return (r.Locals.Duration-1)%time.Second + 1 }
