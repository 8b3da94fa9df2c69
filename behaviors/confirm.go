package behaviors

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/nav"
)

// siteChosen puts off the Confirm of a confirmed [Plan] until the preview awaits it.
var siteChosen = events.New[nav.Cell]("tickwork.site.chosen")

// repeatsConfirm is set only while a Confirm is delivered for the second time.
var repeatsConfirm = ecs.NewViewResource[bool]("tickwork.confirm.repeats")

// confirmEarly serves confirmations that are older than their preview. A script
// hears only events sent after its wait began, so it would miss them.
func confirmEarly(w *ecs.World) {
	w.Use(siteChosen, repeatsConfirm)
	siteChosen.On(w, events.Last, func(w *ecs.World, e *events.Event[nav.Cell]) {
		if plan := Construct.Locals(w, e.Target); plan != nil && plan.Confirmed && plan.Corner == e.Data {
			events.Send(w, Confirm.To(e.Target, e.Data))
		}
	})
	repeating := repeatsConfirm.Get(w)
	Confirm.AfterEach(w, func(w *ecs.World, e *events.Event[nav.Cell]) {
		// A confirmation that was heard has ended the preview, one way or the other.
		site := Ghost.Get(w, GhostOf(w, e.Target))
		if site == nil || site.Reserved || e.Stopped() || *repeating {
			return
		}
		*repeating = true
		defer func() { *repeating = false }()
		_, _ = events.Propagate(w, Confirm.To(e.Target, e.Data)) // only a singleton gives an error
	})
}
