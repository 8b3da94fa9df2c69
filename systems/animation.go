package systems

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// A Clip is the timing of an animation, on the simulation's clock. Its pictures
// belong to the view, which asks [PlayingClip] what to draw.
type Clip struct {
	Name     string
	Duration time.Duration
	Loop     bool
	Markers  []Marker
}

// A Marker is a named moment of a clip, from 0 to its duration.
type Marker struct {
	Name string
	At   time.Duration
}

// A Mark is a marker that a clip has reached.
type Mark struct{ Clip, Marker string }

// Marked is propagated to an entity when its clip reaches a marker: rounded up
// to a whole tick, never on the tick on which the clip began, and on each loop.
var Marked = events.New[Mark]("tickwork.clip.marked")

type animation struct {
	Clip  string
	Began int64
	Task  Task  // for the next marker
	Due   int64 // the tick that Task was set for
	Plays uint32
}

var (
	clips     = ecs.NewViewResource[map[string]Clip]("tickwork.clips")
	animated  = ecs.NewComponent[animation]("tickwork.animation")
	markerDue = events.New[ecs.Tag]("tickwork.clip.due")
)

// DefineClip adds a clip to the world, or replaces the one of the same name.
// Clips are wiring and are not saved, so define them in a plugin. It panics if
// the duration is below [MinPeriod] or a marker lies outside it.
func DefineClip(w *ecs.World, clip Clip) {
	outside := func(m Marker) bool { return m.At < 0 || m.At > clip.Duration }
	if clip.Name == "" || clip.Duration < MinPeriod || slices.ContainsFunc(clip.Markers, outside) {
		panic(fmt.Sprintf("systems: clip %q needs a name, a duration of at least %v, and its markers within that", clip.Name, MinPeriod))
	}
	if !w.Uses(clips) {
		w.Use(clips, animated, markerDue, Marked)
		*clips.Get(w) = map[string]Clip{}
		events.Handle(w, animated, markerDue, events.Last, passMarkers)
	}
	clip.Markers = slices.SortedStableFunc(slices.Values(clip.Markers), func(a, b Marker) int { return cmp.Compare(a.At, b.At) })
	(*clips.Get(w))[clip.Name] = clip
}

func clipNamed(w *ecs.World, name string) (clip Clip, ok bool) {
	if w.Uses(clips) {
		clip, ok = (*clips.Get(w))[name]
	}
	return clip, ok
}

// PlayClip starts a clip on e from its beginning, in place of any other. It
// panics if the clip is not defined. Between markers a clip costs nothing.
func PlayClip(w *ecs.World, e ecs.Entity, name string) {
	clip, ok := clipNamed(w, name)
	if !ok {
		panic(fmt.Sprintf("systems: no clip is named %q; add it with DefineClip in a plugin", name))
	}
	animated.Add(w, e, animation{})
	StopClip(w, e)
	if a := animated.Get(w, e); a != nil {
		a.Clip, a.Began = name, w.Tick()
		a.awaitMarker(w, e, clip, 0)
	}
}

// StopClip stops e's clip, whose remaining markers are then never reached.
func StopClip(w *ecs.World, e ecs.Entity) {
	if a := animationOf(w, e); a != nil && a.Clip != "" {
		a.Task.Cancel(w)
		*a = animation{Plays: a.Plays + 1}
	}
}

// PlayingClip returns the name of e's clip and the time since it began. The
// name is "" if there is none, or one that does not loop has run out.
func PlayingClip(w *ecs.World, e ecs.Entity) (name string, elapsed time.Duration) {
	a := animationOf(w, e)
	if a == nil || a.Clip == "" {
		return "", 0
	}
	elapsed = Duration(w, w.Tick()-a.Began)
	if clip, ok := clipNamed(w, a.Clip); !ok || !clip.Loop && elapsed >= clip.Duration {
		return "", 0
	}
	return a.Clip, elapsed
}

func animationOf(w *ecs.World, e ecs.Entity) *animation {
	if !w.Uses(animated) {
		return nil
	}
	return animated.Get(w, e)
}

func (a *animation) awaitMarker(w *ecs.World, e ecs.Entity, clip Clip, from time.Duration) {
	a.Task, a.Due = 0, 0
	for at := range clip.markersFrom(from) {
		a.Due = a.Began + Ticks(w, at)
		a.Task = After(w, Duration(w, a.Due-w.Tick()), markerDue.To(e, ecs.Tag{}))
		return
	}
}

// passMarkers works from the clock alone, so a clip that was edited since the
// game was saved goes on from the same moment.
func passMarkers(w *ecs.World, e *events.Event[ecs.Tag], a *animation) {
	clip, _ := clipNamed(w, a.Clip)
	// A recovered panic makes the task late. The bound is for a damaged save.
	due := min(max(a.Due, w.Tick()-int64(w.Rate())), w.Tick())
	plays, from, to := a.Plays, time.Duration(0), Duration(w, w.Tick()-a.Began)
	if due-a.Began > 1 {
		from = Duration(w, due-a.Began-1) + 1
	}
	a.awaitMarker(w, e.Target, clip, to+1)
	for at, name := range clip.markersFrom(from) {
		a = animated.Get(w, e.Target)
		if at > to || a == nil || a.Plays != plays {
			return
		}
		_, _ = events.Propagate(w, Marked.To(e.Target, Mark{clip.Name, name})) // only a singleton can fail
	}
}

// markersFrom yields the time and name of each marker at or after from.
func (c Clip) markersFrom(from time.Duration) func(yield func(time.Duration, string) bool) {
	return func(yield func(time.Duration, string) bool) {
		if len(c.Markers) == 0 || from < 0 {
			return
		}
		var lap time.Duration
		if c.Loop && from > 0 {
			lap = (from - 1) / c.Duration * c.Duration
		}
		for ; lap >= 0; lap += c.Duration { // ends on overflow
			for _, m := range c.Markers {
				if lap+m.At >= from && !yield(lap+m.At, m.Name) {
					return
				}
			}
			if !c.Loop {
				return
			}
		}
	}
}
