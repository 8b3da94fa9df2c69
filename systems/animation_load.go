package systems

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// A missed is what an edit has made a loaded clip miss: a marker that now lies
// behind it or, with no marker, all the rest of a clip that is gone.
type missed struct {
	Plays  uint32
	Marker string
	Gone   bool
}

var (
	markerMissed = events.New[missed]("tickwork.clip.missed")
	animations   = ecs.NewQuery1(animated)
)

// followEdits brings the clips of a state that is being loaded into line with
// those that w defines. It changes nothing if they are as they were.
func followEdits(w *ecs.World, l *core.Loader) {
	animations.Each((*ecs.World)(l.World), func(e ecs.Entity, a *animation) {
		clip, defined := clipNamed(w, a.Clip)
		switch loaded := (*ecs.World)(l.World); {
		case defined:
			a.follow(loaded, e, clip, l.Updated)
		case a.Task != 0:
			events.Send(loaded, markerMissed.To(e, missed{Plays: a.Plays, Gone: true}))
		}
	})
}

func (a *animation) follow(w *ecs.World, e ecs.Entity, clip Clip, updated bool) {
	reached, awaited := a.now(w), a.Task != 0
	if awaited {
		reached = min(reached, a.Due-1)
	}
	from := a.firstAfter(w, reached)
	due, ahead := a.nextMarker(w, clip, from)
	moved := ahead != awaited || due != a.Due
	if moved {
		a.Task.Cancel(w)
		a.awaitMarker(w, e, clip, from)
		timersOf(w).SetClock(core.Handle(a.Task), a.clock())
	}
	if moved || updated {
		for _, m := range unmarked(w, e, clip, from, awaited && !ahead) {
			events.Send(w, markerMissed.To(e, missed{Plays: a.Plays, Marker: m.Name}))
		}
	}
}

// unmarked returns the markers before from that e has not been told of. An
// action's triggers say which it has. Without an action, a save shows only that
// some marker was still to come.
func unmarked(w *ecs.World, e ecs.Entity, clip Clip, from time.Duration, lastWasOwed bool) []Marker {
	past := slices.DeleteFunc(slices.Clone(clip.Markers), func(m Marker) bool { return m.At >= from })
	if run, triggers := actionOf(w, e); run != 0 {
		return slices.DeleteFunc(past, func(m Marker) bool { return slices.Contains(triggers, m.Name) })
	}
	if !lastWasOwed || len(past) == 0 {
		return nil
	}
	return past[len(past)-1:]
}

func actionOf(w *ecs.World, e ecs.Entity) (run core.Handle, triggers []string) {
	if action := runner.Of((*core.World)(w)).Action; action != nil {
		return action(core.Handle(e))
	}
	return 0, nil
}

// catchUp interrupts an action whose clip is gone, as it may await a marker.
func catchUp(w *ecs.World, e *events.Event[missed], a *animation) {
	switch {
	case a.Plays != e.Data.Plays:
	case e.Data.Gone:
		StopClip(w, e.Target)
		run, _ := actionOf(w, e.Target)
		runner.Of((*core.World)(w)).Cancel(run, runner.Updated)
	default:
		mark(w, e.Target, Mark{a.Clip, e.Data.Marker})
	}
}
