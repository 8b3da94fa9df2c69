package events_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestLowXSuperYLowZLeaveAsYXZ(t *testing.T) {
	r := newRig(t)
	r.logData(low, super)
	events.Send(r.w, low.To(0, 1))
	events.Send(r.w, super.To(0, 2))
	events.Send(r.w, low.To(0, 3))
	r.heard("")
	r.Step()
	r.heard("2 1 3")
}

func TestTheQueuePriorityIsTinyUnlessTheTypeOrTheSendSaysOtherwise(t *testing.T) {
	r := newRig(t)
	r.logData(ping, super)
	events.Send(r.w, super.To(0, 4).WithPriority(events.Tiny+1))
	events.Send(r.w, super.To(0, 2).WithPriority(events.Tiny))
	events.Send(r.w, ping.To(0, 3))
	events.Send(r.w, ping.To(0, 1).WithPriority(events.Tiny-1))
	r.Step()
	r.heard("1 2 3 4")
}

func TestTheQueueDrainsAfterEachCommandAndSystem(t *testing.T) {
	r := newRig(t)
	r.logData(ping, pong, super)
	ping.On(r.w, 0, func(w *ecs.World, e *event) { events.Send(w, pong.To(0, e.Data+1)) })
	r.w.AddSystem("first", func(w *ecs.World) { events.Send(w, ping.To(0, 5)); r.note("first") })
	r.w.AddSystem("second", func(*ecs.World) { r.note("second") })
	events.Send(r.w, pong.To(0, 0))
	r.Step(ping.For(0, 1), super.For(0, 3))
	r.heard("0 1 2 3 first 5 6 second")
}

func TestTheQueueAgreesWithASortedListThroughRestoresAndLoads(t *testing.T) {
	type queued struct{ priority, id int }
	types := []events.Type[int]{ping, pong, low}
	for seed := range 30 {
		r, rand := newRig(t), ecs.Rand(seed)
		var model []queued
		sent := 0
		send := func(n int) {
			for range n {
				sent++
				priority := rand.IntN(1+seed) - 3
				events.Send(r.w, types[rand.IntN(3)].To(0, sent).WithPriority(events.Priority(priority)))
				model = append(model, queued{priority, sent})
			}
			slices.SortStableFunc(model, func(a, b queued) int { return cmp.Compare(a.priority, b.priority) })
		}
		for _, kind := range types {
			kind.On(r.w, 0, func(_ *ecs.World, e *event) {
				assert.Equal(t, e.Data, model[0].id)
				model = model[1:]
				send(rand.IntN(5) / 2)
			})
		}
		var s engine.Snapshot
		for range 20 {
			send(rand.IntN(20))
			assert.Equal(t, r.Snapshot(&s), nil)
			hash, kept := r.Hash(), slices.Clone(model)
			r.Step()
			assert.Equal(t, len(model), 0)
			assert.Equal(t, r.Restore(&s), nil)
			model = kept
			if rand.IntN(2) == 0 {
				r.loadFrom(r)
			}
			assert.Equal(t, r.Hash(), hash)
			send(rand.IntN(3))
			r.Step()
			assert.Equal(t, len(model), 0)
		}
	}
}

func TestPropagateBypassesTheQueueAndTellsWhatHappened(t *testing.T) {
	r := newRig(t)
	r.logData(super, ping)
	low.On(r.w, 0, func(_ *ecs.World, e *event) { e.Stop() })
	events.Send(r.w, super.To(0, 1))
	assert.Equal(t, r.propagate(ping.To(0, 2)), events.Result{Handled: true})
	assert.Equal(t, r.propagate(pong.To(0, 0)), events.Result{})
	assert.Equal(t, r.propagate(low.To(0, 0)), events.Result{Handled: true, Stopped: true})
	r.heard("2")
}

func TestASingletonRefusesToNestAndTheOuterEventIsUnharmed(t *testing.T) {
	r := newRig(t)
	single.On(r.w, 0, func(w *ecs.World, _ *event) {
		_, err := events.Propagate(w, single.To(0, 9))
		assert.Equal(t, errors.Is(err, events.ErrNested), true)
		assert.Mentions(t, err, `"single"`)
	})
	r.logData(single)
	r.propagate(single.To(0, 1))
	r.Step(single.For(0, 2))
	r.heard("1 2")
}

func TestEachLevelOfAPooledEventHasItsOwnPayloadAndStopFlag(t *testing.T) {
	r := newRig(t)
	ping.On(r.w, 0, func(_ *ecs.World, e *event) {
		if e.Data == 2 {
			e.Stop()
		}
		if e.Data < 3 {
			r.propagate(ping.To(0, e.Data+1))
		}
	})
	r.logData(ping)
	r.Step(ping.For(0, 1))
	r.heard("3 1")
}

func TestAConfiguredEventHasItsOwnListenersAndIsFoundByItsId(t *testing.T) {
	r := newRig(t)
	opened, err := events.Configure[int](r.w, "opened", events.QueuePriority(events.Super))
	assert.Equal(t, err, nil)
	closed, err := events.Configure[int](r.w, "closed")
	assert.Equal(t, err, nil)
	found, err := events.Find[int](r.w, "opened")
	assert.Equal(t, found == opened && err == nil, true)
	r.logData(found)
	r.propagate(opened.To(0, 1))
	r.propagate(closed.To(0, 2))
	r.heard("1")
}

func TestAnUnknownIdADuplicateIdOrAWrongPayloadTypeIsAnError(t *testing.T) {
	w := newRig(t).w
	_, err := events.Find[int](w, "nothing")
	assert.Mentions(t, err, `no event has the id "nothing"`)
	_, err = events.Find[string](w, "ping")
	assert.Mentions(t, err, "carries int, not string")
	_, err = events.Configure[int](w, "ping")
	assert.Mentions(t, err, `"ping" is empty or taken`)
	_, err = events.Configure[int](w, "")
	assert.Mentions(t, err, "empty")
	_, err = events.Configure[*int](w, "pointer")
	assert.Mentions(t, err, "cannot be saved")
}

func TestMistakesPanicWithTheRemedy(t *testing.T) {
	r, stranger := newRig(t), events.New[int]("stranger")
	assert.Panics(t, "send an id instead", func() { events.New[func()]("code") })
	assert.Panics(t, "make it with an event type's To or For", func() { events.Send(r.w, events.Message[int]{}) })
	assert.Panics(t, "make it with an event type's To or For", func() { r.Step(events.Command{}) })
	assert.Panics(t, `event "stranger" is not declared`, func() { r.Step(stranger.For(0, 0)) })
	assert.Equal(t, r.w.Tick(), 0)
}

func TestDisablingNestsAndDropsEventsWhetherSentOrDeliveredMeanwhile(t *testing.T) {
	r := newRig(t)
	r.logData(ping)
	ping.Enable(r.w)
	events.Send(r.w, ping.To(0, 1))
	ping.Disable(r.w)
	ping.Disable(r.w)
	r.Step(ping.For(0, 2))
	ping.Enable(r.w)
	assert.Equal(t, ping.Enabled(r.w), false)
	assert.Equal(t, r.propagate(ping.To(0, 3)), events.Result{})
	events.Send(r.w, ping.To(0, 4))
	ping.Enable(r.w)
	r.Step(ping.For(0, 5))
	r.heard("5")
}

func TestTheDisableCountIsSavedState(t *testing.T) {
	r, other := newRig(t), newRig(t)
	var s engine.Snapshot
	assert.Equal(t, r.Snapshot(&s), nil)
	ping.Disable(r.w)
	ping.Disable(r.w)
	other.loadFrom(r)
	ping.Enable(other.w)
	assert.Equal(t, r.Restore(&s), nil)
	assert.Equal(t, []bool{ping.Enabled(r.w), ping.Enabled(other.w)}, []bool{true, false})
}

func TestPayloadsAreCopiedSoNeitherSenderNorListenerChangesTheOthers(t *testing.T) {
	r := newRig(t)
	list.On(r.w, 0, func(_ *ecs.World, e *events.Event[[]int]) { r.note(e.Data); e.Data[0] = 9 })
	data := []int{1}
	command := list.For(0, data)
	events.Send(r.w, list.To(0, data))
	_, err := events.Propagate(r.w, list.To(0, data))
	assert.Equal(t, err == nil && data[0] == 1, true)
	data[0] = 2
	matched, _ := list.Match(command)
	matched[0] = 3
	r.Step(command, command)
	r.heard("[1] [1] [1] [1]")
}

func TestACommandTellsItsTypeTargetAndPayload(t *testing.T) {
	e := newRig(t).w.Spawn()
	c := ping.For(e, 4)
	data, isPing := ping.Match(c)
	_, isPong := pong.Match(c)
	assert.Equal(t, fmt.Sprint(data, isPing, isPong, c.Target() == e, c, events.Command{}), "4 true false true ping for 0v1: 4 no command")
}

func TestAnEndlessCascadeStopsAtTheLimitAndNamesTheEvent(t *testing.T) {
	for _, fanOut := range []int{1, 4} {
		r, sent := newRig(t), 0
		r.logData(pong)
		ping.On(r.w, 0, func(w *ecs.World, _ *event) {
			for range fanOut {
				sent++
				events.Send(w, ping.To(0, 0))
			}
		})
		assert.Panics(t, `"ping"`, func() { r.Step(ping.For(0, 0)) })
		assert.Equal(t, sent, events.MaxCascade+fanOut)
		r.Step(pong.For(0, 1))
		r.heard("1")
	}
}

func TestEndlessNestingStopsAtTheLimitAndNamesTheEvent(t *testing.T) {
	r, depth := newRig(t), 0
	endless := ping.On(r.w, 0, func(*ecs.World, *event) { depth++; r.propagate(ping.To(0, 0)) })
	assert.Panics(t, `"ping"`, func() { r.propagate(ping.To(0, 0)) })
	assert.Equal(t, depth, events.MaxNesting)
	endless.Cancel()
	r.logData(ping)
	r.Step(ping.For(0, 1))
	r.heard("1")
}

func TestAfterAListenersPanicIsRecoveredTheBusWorks(t *testing.T) {
	r := newRig(t)
	r.logData(single)
	single.On(r.w, 0, func(_ *ecs.World, e *event) {
		if e.Data == 0 {
			panic("boom")
		}
	})
	events.Send(r.w, single.To(0, 0))
	events.Send(r.w, single.To(0, 2))
	assert.Panics(t, "boom", func() { r.Step() })
	assert.Panics(t, "boom", func() { r.propagate(single.To(0, 0)) })
	r.propagate(single.To(0, 1))
	r.loadFrom(r)
	r.Step(single.For(0, 3))
	r.heard("1 2 3")
}

func TestSendPropagateAndNestingDoNotAllocate(t *testing.T) {
	r, heard := newRig(t), 0
	e := r.w.Spawn(armour.With(1))
	events.Handle(r.w, armour, ping, 0, func(w *ecs.World, e *event, _ *int) {
		heard++
		if e.Data > 0 {
			_, _ = events.Propagate(w, ping.To(e.Target, e.Data-1))
		}
	})
	ping.Observe(r.w, func(events.Effect[int]) {})
	assert.Equal(t, testing.AllocsPerRun(9, func() {
		events.Send(r.w, ping.To(e, 0))
		events.Send(r.w, pong.To(e, 0).WithPriority(3))
		events.Send(r.w, low.To(e, 0))
		_, _ = events.Propagate(r.w, ping.To(e, 3))
		r.Step()
	}), 0)
	assert.Equal(t, heard, 50)
}
