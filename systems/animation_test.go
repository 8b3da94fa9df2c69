package systems_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

var (
	swingClip = systems.Clip{Name: "swing", Duration: time.Second, Markers: []systems.Marker{
		{Name: "end", At: time.Second}, {Name: "hit", At: 125 * time.Millisecond}, {Name: "spark", At: 125 * time.Millisecond}, {Name: "start"},
	}}
	strideClip = systems.Clip{Name: "stride", Duration: 125 * time.Millisecond, Loop: true, Markers: []systems.Marker{
		{Name: "step", At: 125 * time.Millisecond},
	}}
)

// newClipRig logs markers, and plays the first of the clips on a new entity.
func newClipRig(t *testing.T, clips ...systems.Clip) (*clockRig, ecs.Entity) {
	r := newClockRig(t)
	for _, clip := range clips {
		systems.DefineClip(r.w, clip)
	}
	systems.Marked.On(r.w, 0, func(_ *ecs.World, e *events.Event[systems.Mark]) { r.note(e.Data.Marker) })
	e := r.w.Spawn()
	systems.PlayClip(r.w, e, clips[0].Name)
	return r, e
}

func (r *clockRig) playing(e ecs.Entity, want string) {
	r.t.Helper()
	name, elapsed := systems.PlayingClip(r.w, e)
	r.equal(fmt.Sprint(name, ":", elapsed), want)
}

func TestMarkersComeInOrderRoundedUpAndNeverOnTheFirstTick(t *testing.T) {
	r, e := newClipRig(t, swingClip)
	r.playing(e, "swing:0s")
	r.run(30)
	r.playing(e, "swing:500ms")
	r.run(30)
	r.playing(e, ":0s")
	r.run(100)
	r.heard("start@1 hit@8 spark@8 end@60")
}

func TestALoopsMarkersDoNotDriftThroughLoads(t *testing.T) {
	r, e := newClipRig(t, strideClip)
	for range 600 {
		r.run(1)
		r.reload()
	}
	r.equal(append(r.log[:4:4], r.log[79:]...), []string{"step@8", "step@15", "step@23", "step@30", "step@600"})
	r.playing(e, "stride:10s")
}

func TestALoopShorterThanATickLosesNoMarker(t *testing.T) {
	r, _ := newClipRig(t, systems.Clip{Name: "buzz", Duration: 5 * time.Millisecond, Loop: true, Markers: []systems.Marker{{Name: "z", At: time.Millisecond}}})
	r.run(60)
	r.equal(len(r.log), 200)
}

func TestStoppingReplacingOrDespawningEndsAClipsMarkersEvenWithinATick(t *testing.T) {
	for want, end := range map[string]func(w *ecs.World, e ecs.Entity){
		"start@1 hit@8":                         systems.StopClip,
		"start@1 hit@8 step@16":                 func(w *ecs.World, e ecs.Entity) { systems.PlayClip(w, e, "stride") },
		"start@1 hit@8 start@9 hit@16 start@17": func(w *ecs.World, e ecs.Entity) { systems.PlayClip(w, e, "swing") },
		"start@1 hit@8 despawned@8": func(w *ecs.World, e ecs.Entity) {
			w.Despawn(e)
			systems.PlayClip(w, e, "swing")
			events.Send(w, alarm.To(0, "despawned"))
		},
	} {
		r, _ := newClipRig(t, swingClip, strideClip)
		systems.Marked.On(r.w, 1, func(w *ecs.World, e *events.Event[systems.Mark]) {
			if e.Data == (systems.Mark{Clip: "swing", Marker: "hit"}) {
				end(w, e.Target)
			}
		})
		r.run(20)
		r.heard(want)
	}
}

func TestARedefinedClipGoesOnFromTheSameMoment(t *testing.T) {
	r, _ := newClipRig(t, swingClip)
	r.run(30)
	r.log = nil
	systems.DefineClip(r.w, systems.Clip{Name: "swing", Duration: 2 * time.Second, Markers: []systems.Marker{{Name: "early"}, {Name: "late", At: 2 * time.Second}}})
	r.run(200)
	r.heard("late@120")
}

func TestMarkersThatAPanicCutOffComeOnTheNextTick(t *testing.T) {
	r, _ := newClipRig(t, swingClip)
	alarm.On(r.w, 1, func(*ecs.World, *events.Event[string]) { panic("boom") })
	r.run(7)
	assert.Panics(r.t, "boom", func() { r.Step(alarm.For(0, "panic")) })
	r.run(100)
	r.heard("start@1 panic@8 hit@9 spark@9 end@60")
}

func TestAWorldWithoutClipsPlaysNoneAndBadClipsPanic(t *testing.T) {
	r := newClockRig(t)
	e := r.w.Spawn()
	systems.StopClip(r.w, e)
	r.playing(e, ":0s")
	assert.Panics(r.t, `no clip is named "swing"`, func() { systems.PlayClip(r.w, e, "swing") })
	for _, clip := range []systems.Clip{
		{Duration: time.Second},
		{Name: "x"},
		{Name: "x", Duration: time.Second, Markers: []systems.Marker{{At: -1}}},
		{Name: "x", Duration: time.Second, Markers: []systems.Marker{{At: time.Second + 1}}},
	} {
		assert.Panics(r.t, "needs a name, a duration", func() { systems.DefineClip(r.w, clip) })
	}
}
