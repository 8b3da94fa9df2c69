package systems

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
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
type Mark struct {
	Clip   string `tickwork:"clip"`
	Marker string `tickwork:"marker"`
}

// Marked is propagated to an entity when its clip reaches a marker: rounded up
// to a whole tick, never on the tick on which the clip began, and on each loop.
var Marked = events.New[Mark]("tickwork.clip.marked")

type animation struct {
	Clip  string `tickwork:"clip"`
	Began int64
	Task  Task  // for the next marker
	Due   int64 // the tick that Task was set for
	Plays uint32
	// Unfrozen tells the clock that Began and Due are on.
	Unfrozen bool
	// Marked lists the markers that were passed in the lap that began at Lap. It is nil
	// for a clip with no markers, and in a save of release 7d4dd88.
	Marked []string `tickwork:"marker"`
	Lap    time.Duration
}

// A definedClip has its markers in order of time.
type definedClip struct {
	Clip
	names []string // of the markers. Animations share it, and nothing changes it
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
	clips     = ecs.NewViewResource[map[string]*definedClip]("tickwork.clips")
	animated  = ecs.NewComponent[animation]("tickwork.animation")
	markerDue = events.New[ecs.Tag]("tickwork.clip.due")
)

// DefineClip adds a clip to the world, or replaces the one of the same name.
// It panics if the duration is below [MinPeriod] or a marker lies outside it, and
// if it would change a clip in a tick.
//
// A loaded clip goes on from the same moment, with today's markers. One that it has
// passed in this lap is not marked again, and one that an update has moved behind it
// is marked on the next tick. If an engine.DropName has removed the clip, it stops,
// and the entity's action is interrupted if a marker was still to come.
func DefineClip(w *ecs.World, clip Clip) {
	outside := func(m Marker) bool { return m.At < 0 || m.At > clip.Duration }
	if clip.Name == "" || clip.Duration < MinPeriod || slices.ContainsFunc(clip.Markers, outside) {
		panic(fmt.Sprintf("systems: clip %q needs a name, a duration of at least %v, and its markers within that", clip.Name, MinPeriod))
	}
	if !w.Uses(clips) {
		w.Use(clips, animated, markerDue, markerMissed, Marked)
		*clips.Get(w) = map[string]*definedClip{}
		events.Handle(w, animated, markerDue, events.Last, passMarkers)
		events.Handle(w, animated, markerMissed, events.Last, catchUp)
		(*core.World)(w).OnDecode(func(l *core.Loader) error {
			followEdits(w, l)
			return nil
		})
	}
	clip.Markers = slices.SortedStableFunc(slices.Values(clip.Markers), func(a, b Marker) int { return cmp.Compare(a.At, b.At) })
	if old := clipNamed(w, clip.Name); old != nil && reflect.DeepEqual(old.Clip, clip) {
		return
	}
	w.RequireSetup(fmt.Sprintf("systems: DefineClip was called for %q", clip.Name))
	w.DefineName("clip", clip.Name)
	defined := &definedClip{Clip: clip}
	for _, m := range clip.Markers {
		w.DefineName("marker", m.Name)
		defined.names = append(defined.names, m.Name)
	}
	(*clips.Get(w))[clip.Name] = defined
}

// Clips returns the clips that are defined, in order of name.
func Clips(w *ecs.World) (all []Clip) {
	if !w.Uses(clips) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(*clips.Get(w))) {
		clip := clipNamed(w, name).Clip
		clip.Markers = slices.Clone(clip.Markers)
		all = append(all, clip)
	}
	return all
}

// clipNamed returns nil for a clip that is not defined.
func clipNamed(w *ecs.World, name string) *definedClip {
	if !w.Uses(clips) {
		return nil
	}
	return (*clips.Get(w))[name]
}

// PlayClip starts a clip on e from its beginning, in place of any other. It
// panics if the clip is not defined. Between markers a clip costs nothing.
func PlayClip(w *ecs.World, e ecs.Entity, name string) {
	clip := clipNamed(w, name)
	if clip == nil {
		panic(fmt.Sprintf("systems: no clip is named %q; add it with DefineClip in a plugin", name))
	}
	animated.Add(w, e, animation{})
	StopClip(w, e)
	if a := animated.Get(w, e); a != nil {
		a.Clip, a.Unfrozen = name, timersOf(w).ClockOf(core.Handle(e)) == timers.Unfrozen
		a.Began, a.Marked = a.now(w), clip.names[:0:0]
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
	if clip := clipNamed(w, a.Clip); clip == nil || !clip.Loop && elapsed >= clip.Duration {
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
func (a *animation) nextMarker(w *ecs.World, clip *definedClip, from time.Duration) (due int64, ok bool) {
	for lap, i := range clip.markersFrom(from) {
		return a.Began + Ticks(w, lap+clip.Markers[i].At), true
	}
	return 0, false
}

func (a *animation) awaitMarker(w *ecs.World, e ecs.Entity, clip *definedClip, from time.Duration) {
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
	clip := clipNamed(w, a.Clip)
	if clip == nil { // an update has removed it
		return
	}
	// A recovered panic makes the task late. The bound is for a damaged save.
	now := a.now(w)
	due := min(max(a.Due, now-int64(w.Rate())), now)
	plays, from, to := a.Plays, a.firstAfter(w, due-1), Duration(w, now-a.Began)
	a.awaitMarker(w, e.Target, clip, to+1)
	for lap, i := range clip.markersFrom(from) {
		a = animated.Get(w, e.Target)
		if lap+clip.Markers[i].At > to || a == nil || a.Plays != plays {
			return
		}
		if a.pass(clip, lap, i) {
			mark(w, e.Target, Mark{clip.Name, clip.names[i]})
		}
	}
}

// pass notes a marker of a lap as passed, and reports false if it was already.
func (a *animation) pass(clip *definedClip, lap time.Duration, i int) bool {
	if a.Marked == nil || a.Lap != lap {
		a.Marked, a.Lap = clip.names[:i], lap
	}
	switch name := clip.names[i]; {
	case slices.Equal(a.Marked, clip.names[:i]):
		a.Marked = clip.names[:i+1]
	case count(a.Marked, name) > count(clip.names[:i], name):
		return false
	default:
		a.Marked = append(slices.Clip(a.Marked), name)
	}
	return true
}

func count(names []string, name string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}

func mark(w *ecs.World, e ecs.Entity, m Mark) {
	_, _ = events.Propagate(w, Marked.To(e, m)) // only a singleton can fail
}

// lapAt returns the start of the lap that a moment is in. A lap includes its end.
func (c *definedClip) lapAt(at time.Duration) time.Duration {
	if !c.Loop || at <= 0 {
		return 0
	}
	return (at - 1) / c.Duration * c.Duration
}

// markersFrom yields the start of the lap and the index of each marker at or after from.
func (c *definedClip) markersFrom(from time.Duration) iter.Seq2[time.Duration, int] {
	return func(yield func(time.Duration, int) bool) {
		if len(c.Markers) == 0 || from < 0 {
			return
		}
		for lap := c.lapAt(from); lap >= 0; lap += c.Duration { // ends on overflow
			for i, m := range c.Markers {
				if lap+m.At >= from && !yield(lap, i) {
					return
				}
			}
			if !c.Loop {
				return
			}
		}
	}
}
