package systems

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// A missed is what an edit has made a loaded clip miss: a marker that now lies
// behind it or, with no marker, all the rest of a clip that is gone.
type missed struct {
	Plays  uint32
	Marker string `tickwork:"marker"`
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
		clip := clipNamed(w, a.Clip)
		switch loaded := (*ecs.World)(l.World); {
		case clip != nil:
			a.follow(loaded, e, clip, l.Updated)
		case a.Task != 0:
			events.Send(loaded, markerMissed.To(e, missed{Plays: a.Plays, Gone: true}))
		}
	})
}

func (a *animation) follow(w *ecs.World, e ecs.Entity, clip *definedClip, updated bool) {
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
	if !moved && !updated {
		return
	}
	lap, behind := clip.lapAt(from), 0
	for behind < len(clip.Markers) && lap+clip.Markers[behind].At < from {
		behind++
	}
	run, triggers := actionOf(w, e)
	switch {
	case a.Marked == nil && run != 0: // the save does not tell, but the action's triggers do
		a.Marked = slices.DeleteFunc(slices.Clone(clip.names), func(name string) bool { return !slices.Contains(triggers, name) })
		if lap > 0 {
			a.Marked = clip.names[:behind]
		}
	case a.Marked == nil && awaited && !ahead: // it tells only that some marker was to come
		a.Marked = clip.names[:max(behind-1, 0)]
	case a.Marked == nil || !awaited && run == 0 && behind == len(clip.Markers) || a.Lap != clip.lapAt(a.Lap+1) || a.Lap > lap:
		a.Marked = clip.names[:behind] // the clip was over, or its laps have another length now
	case a.Lap < lap:
		a.Marked = clip.names[:0]
	}
	a.Lap = lap
	for i := range behind {
		if a.pass(clip, lap, i) {
			events.Send(w, markerMissed.To(e, missed{Plays: a.Plays, Marker: clip.names[i]}))
		}
	}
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
