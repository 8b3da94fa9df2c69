package systems_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

func TestATaskThatCommandsPauseAndResumeLosesNoRunningTime(t *testing.T) {
	pause := events.New[bool]("pause")
	for _, running := range []int{1, 3} {
		r := newClockRig(t)
		r.w.Use(pause)
		task := systems.Every(r.w, 125*time.Millisecond, alarm.To(0, "a"))
		pause.On(r.w, 0, func(w *ecs.World, e *events.Event[bool]) {
			if e.Data {
				task.Pause(w)
			} else {
				task.Resume(w)
			}
		})
		for range 600 / running {
			r.Step(pause.For(0, false))
			r.run(running - 1)
			r.Step(pause.For(0, true))
		}
		r.equal(len(r.log), 80)
	}
}

func TestATaskSetWhileItsTargetIsDespawnedEndsWithItUnlessFreed(t *testing.T) {
	r := newClockRig(t)
	health := ecs.NewComponent[int]("health")
	work := script.New("work", func(s *script.Steps[int]) {
		s.Defer(func(at script.Run[int]) { systems.Every(r.w, sixtieth, alarm.To(at.Entity, "clean-up")) })
		s.Sleep(time.Hour)
	})
	r.w.Use(health, work)
	health.OnDetach(r.w, func(w *ecs.World, e ecs.Entity, _ *int) {
		systems.Every(w, sixtieth, alarm.To(e, "hook"))
		systems.After(w, sixtieth, alarm.To(e, "freed")).OwnedBy(w, ecs.None)
	})
	e := r.w.Spawn(health.With(1))
	work.Start(r.w, e, 0)
	r.w.Despawn(e)
	r.reload()
	r.run(5)
	r.heard("freed@1")
}

func TestTasksListsThoseOfAnOwnerOrOfNone(t *testing.T) {
	r := newClockRig(t)
	nap := script.New("nap", func(s *script.Steps[int]) { s.Sleep(time.Hour) })
	r.w.Use(nap)
	nap.Start(r.w, ecs.None, 0)
	e := r.w.Spawn()
	free, owned := r.after(time.Hour, "a"), r.after(time.Hour, "b").OwnedBy(r.w, e)
	free.Pause(r.w)
	r.equal(systems.Tasks(r.w, ecs.None), []systems.Task{free})
	r.equal(systems.Tasks(r.w, e), []systems.Task{owned})
	r.w.Despawn(e)
	r.equal(len(systems.Tasks(r.w, e)), 0)
}

// busy gives e a task, a clip, a sleep, a timeout and a deadline, each of 10 ticks.
func (r *clockRig) busy(e ecs.Entity) {
	note := func(what string) func(script.Run[int], string) { return func(script.Run[int], string) { r.note(what) } }
	waits := script.New("waits", func(s *script.Steps[int]) {
		s.All(func() {
			s.Sleep(10 * sixtieth)
			s.Do(func(script.Run[int]) { r.note("sleep") })
		}, func() {
			script.Await(s, script.Stop, nil).Timeout(10 * sixtieth).OnFail(note("await"))
		}, func() {
			s.Until(func(script.Run[int]) bool { return false }).Timeout(10 * sixtieth).OnFail(note("until"))
		})
	})
	r.w.Use(waits)
	systems.DefineClip(r.w, systems.Clip{Name: "c", Duration: time.Second, Markers: []systems.Marker{{Name: "m", At: 10 * sixtieth}}})
	systems.Marked.On(r.w, 0, func(*ecs.World, *events.Event[systems.Mark]) { r.note("marker") })
	systems.After(r.w, 10*sixtieth, alarm.To(e, "task"))
	systems.PlayClip(r.w, e, "c")
	waits.Start(r.w, e, 0)
}

func TestAnEntitysTimeStandsStillWhileItIsFrozenAndNotUnfrozen(t *testing.T) {
	r := newClockRig(t)
	systems.Freezing(r.w)
	e := r.w.Spawn()
	r.busy(e)
	for _, phase := range []struct {
		frozen, unfrozen bool
		ticks, age       int64
	}{{false, false, 2, 2}, {true, false, 20, 2}, {true, true, 3, 5}, {true, false, 20, 5}, {false, true, 1, 6}, {true, true, 4, 10}} {
		systems.SetFrozen(r.w, phase.frozen)
		systems.Unfrozen.Remove(r.w, e)
		if phase.unfrozen {
			systems.Unfrozen.Add(r.w, e, ecs.Tag{})
		}
		r.reload()
		r.run(int(phase.ticks))
		_, elapsed := systems.PlayingClip(r.w, e)
		r.equal(systems.Ticks(r.w, elapsed), phase.age)
		r.equal(systems.Frozen(r.w, e), phase.frozen && !phase.unfrozen)
	}
	r.heard("task@50 marker@50 sleep@50 await@50 until@50")
	r.equal(systems.Clock(r.w), int64(3))
}

func TestWhatAnEarlierAttachHookStartsOnAnUnfrozenEntityRunsOnTime(t *testing.T) {
	r := newClockRig(t)
	systems.Freezing(r.w)
	cursor := ecs.NewComponent[ecs.Tag]("cursor")
	r.w.Use(cursor)
	cursor.OnAttach(r.w, func(_ *ecs.World, e ecs.Entity, _ *ecs.Tag) { r.busy(e) })
	systems.SetFrozen(r.w, true)
	r.run(100)
	r.w.Spawn(cursor.With(ecs.Tag{}), systems.Unfrozen.With(ecs.Tag{}))
	r.run(100)
	r.heard("task@110 marker@110 sleep@110 await@110 until@110")
}

func TestATaskCountsOnItsOwnersClockHoweverFarAheadItIs(t *testing.T) {
	r := newClockRig(t)
	systems.Freezing(r.w)
	r.after(100*time.Second, "frozen")
	r.after(100*time.Second, "menu").OwnedBy(r.w, r.w.Spawn(systems.Unfrozen.With(ecs.Tag{})))
	paused := r.after(sixtieth, "resumed")
	paused.Pause(r.w)
	systems.SetFrozen(r.w, true)
	r.run(5000)
	paused.Resume(r.w)
	r.reload()
	r.run(2000)
	systems.SetFrozen(r.w, false)
	r.run(7000)
	r.heard("menu@6000 resumed@7001 frozen@13000")
}

func TestAFrozenScriptHearsItsEventsInOrderWhenItRunsAgain(t *testing.T) {
	r := newClockRig(t)
	systems.Freezing(r.w)
	listen := script.New("listen", func(s *script.Steps[string]) {
		s.Forever(func() {
			script.Await(s, alarm, func(at script.Run[string], word string) bool { r.note(*at.Locals + word); return true })
		})
	})
	r.w.Use(listen)
	listen.Start(r.w, r.w.Spawn(), "world:")
	listen.Start(r.w, r.w.Spawn(systems.Unfrozen.With(ecs.Tag{})), "menu:")
	systems.SetFrozen(r.w, true)
	r.Step(alarm.For(0, "a"))
	r.Step(alarm.For(0, "b"))
	listen.Start(r.w, r.w.Spawn(), "late:")
	r.heard("a@1 menu:a@1 b@2 menu:b@2")
	r.reload()
	systems.SetFrozen(r.w, false)
	r.Step(alarm.For(0, "c"))
	r.heard("world:a@3 world:b@3 c@3 menu:c@3 late:c@3 world:c@3")
}
