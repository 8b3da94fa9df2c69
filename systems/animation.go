package systems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/timers"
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
	// Unfrozen tells the clock that Began and Due are on.
	Unfrozen bool
}

func (a *animation) clock() timers.Clock { return timers.ClockFor(a.Unfrozen) }

func (a *animation) now(w *ecs.World) int64 { return timersOf(w).Now(a.clock()) }

func (a *animation) setClock(w *ecs.World, c timers.Clock) {
	shift := timersOf(w).Now(c) - a.now(w)
	a.Began, a.Unfrozen = a.Began+shift, c == timers.Unfrozen
	if a.Task != 0 {
		a.Due += shift
	}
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
		w.Use(clips, animated, markerDue, markerMissed, Marked)
		*clips.Get(w) = map[string]Clip{}
		events.Handle(w, animated, markerDue, events.Last, passMarkers)
		events.Handle(w, animated, markerMissed, events.Last, catchUp)
		(*core.World)(w).OnDecode(func(l *core.Loader) error {
			followEdits(w, l)
			return nil
		})
	}
	clip.Markers = slices.SortedStableFunc(slices.Values(clip.Markers), func(a, b Marker) int { return cmp.Compare(a.At, b.At) })
	(*clips.Get(w))[clip.Name] = clip
}

// Clips returns the clips that are defined, in order of name.
func Clips(w *ecs.World) (all []Clip) {
	if w.Uses(clips) {
		all = slices.SortedFunc(maps.Values(*clips.Get(w)), func(a, b Clip) int { return cmp.Compare(a.Name, b.Name) })
	}
	for i := range all {
		all[i].Markers = slices.Clone(all[i].Markers)
	}
	return all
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
		w.NoteEdit()
		a.Clip, a.Unfrozen = name, timersOf(w).ClockOf(core.Handle(e)) == timers.Unfrozen
		a.Began = a.now(w)
		a.awaitMarker(w, e, clip, 0)
	}
}

// SwitchClip is [PlayClip] unless e is playing that clip already. So a system may
// call it on every tick, with the clip that fits what e is doing.
func SwitchClip(w *ecs.World, e ecs.Entity, name string) {
	if playing, _ := PlayingClip(w, e); playing != name || name == "" {
		PlayClip(w, e, name)
	}
}

// StopClip stops e's clip, whose remaining markers are then never reached.
func StopClip(w *ecs.World, e ecs.Entity) {
	if a := animationOf(w, e); a != nil && a.Clip != "" {
		w.NoteEdit()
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
	elapsed = Duration(w, a.now(w)-a.Began)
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

// nextMarker returns the tick of the first marker at or after from, if any.
func (a *animation) nextMarker(w *ecs.World, clip Clip, from time.Duration) (due int64, ok bool) {
	for at := range clip.markersFrom(from) {
		return a.Began + Ticks(w, at), true
	}
	return 0, false
}

func (a *animation) awaitMarker(w *ecs.World, e ecs.Entity, clip Clip, from time.Duration) {
	due, ok := a.nextMarker(w, clip, from)
	a.Task, a.Due = 0, due
	if ok {
		a.Task = After(w, Duration(w, due-a.now(w)), markerDue.To(e, ecs.Tag{}))
	}
}

// firstAfter returns the first moment of the clip that is marked after a tick.
func (a *animation) firstAfter(w *ecs.World, tick int64) time.Duration {
	if tick <= a.Began {
		return 0
	}
	return Duration(w, tick-a.Began) + 1
}

// passMarkers works from the clock alone, so a clip that was edited since the
// game was saved goes on from the same moment.
func passMarkers(w *ecs.World, e *events.Event[ecs.Tag], a *animation) {
	clip, _ := clipNamed(w, a.Clip)
	// A recovered panic makes the task late. The bound is for a damaged save.
	now := a.now(w)
	due := min(max(a.Due, now-int64(w.Rate())), now)
	plays, from, to := a.Plays, a.firstAfter(w, due-1), Duration(w, now-a.Began)
	a.awaitMarker(w, e.Target, clip, to+1)
	for at, name := range clip.markersFrom(from) {
		a = animated.Get(w, e.Target)
		if at > to || a == nil || a.Plays != plays {
			return
		}
		mark(w, e.Target, Mark{clip.Name, name})
	}
}

func mark(w *ecs.World, e ecs.Entity, m Mark) {
	_, _ = events.Propagate(w, Marked.To(e, m)) // only a singleton can fail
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
