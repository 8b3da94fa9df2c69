package events_test

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestThePresetsHaveTheirNumbersAndTheDefaultIsTiny(t *testing.T) {
	assert.Equal(t, []events.Priority{events.Super, events.High, events.Medium, events.Low, events.Tiny, events.Default},
		[]events.Priority{0, 50, 100, 150, 200, 200})
}

func TestListenersRunLowestFirstWithTiesInOrderOfSubscription(t *testing.T) {
	r := newRig(t)
	for i, p := range []events.Priority{events.Last, 7, -3, 7, events.Tiny, 7} {
		ping.On(r.w, p, r.says(fmt.Sprint(i)))
	}
	r.propagate(ping.To(0, 0))
	r.heard("2 1 3 5 4 0")
}

func TestStopLetsSamePriorityFinish(t *testing.T) {
	r := newRig(t)
	ping.On(r.w, events.High, r.says("A", (*event).Stop))
	ping.On(r.w, events.High, r.says("B", func(e *event) { assert.Equal(t, e.Stopped(), true) }))
	ping.On(r.w, events.Low, r.says("C"))
	r.Step(ping.For(0, 0))
	r.heard("A B")
}

func TestAListenerThatUnsubscribesItselfSkipsNoOther(t *testing.T) {
	r := newRig(t)
	var a events.Subscription
	a.Cancel()
	a = ping.On(r.w, 0, r.says("A", func(*event) { a.Cancel(); a.Cancel() }))
	ping.On(r.w, 0, r.says("B"))
	ping.On(r.w, 0, r.says("C"))
	r.Step(ping.For(0, 0), ping.For(0, 0))
	r.heard("A B C B C")
}

func TestUnsubscribingTakesEffectAtOnceAndSubscribingAtTheNextEvent(t *testing.T) {
	r := newRig(t)
	var b events.Subscription
	ping.On(r.w, 0, r.says("A", func(e *event) {
		if e.Data == 1 {
			b.Cancel()
			ping.On(r.w, 0, r.says("D"))
		}
	}))
	b = ping.On(r.w, 0, r.says("B"))
	ping.On(r.w, 0, r.says("C"))
	events.Send(r.w, ping.To(0, 1))
	events.Send(r.w, ping.To(0, 2))
	r.Step()
	r.heard("A C A C D")
}

type speaker struct {
	rig  *rig
	name string
}

func (s *speaker) hear(*ecs.World, *event) { s.rig.note(s.name) }

func TestUnsubscribingOneReceiversMethodLeavesTheOtherTwo(t *testing.T) {
	r := newRig(t)
	var subscriptions []events.Subscription
	for _, name := range []string{"first", "second", "third"} {
		subscriptions = append(subscriptions, ping.On(r.w, 0, (&speaker{r, name}).hear))
	}
	subscriptions[1].Cancel()
	r.propagate(ping.To(0, 0))
	r.heard("first third")
}

func TestLaterListenersSeeChangesToThePayload(t *testing.T) {
	r := newRig(t)
	ping.On(r.w, events.High, func(_ *ecs.World, e *event) { e.Data *= 2 })
	r.logData(ping)
	r.Step(ping.For(0, 4))
	r.heard("8")
}

func TestTheHookRunsAfterEachPropagationStoppedOrNotAndHandlesNothing(t *testing.T) {
	r := newRig(t)
	hook := ping.AfterEach(r.w, func(_ *ecs.World, e *event) { r.note(e.Stopped()) })
	assert.Equal(t, r.propagate(ping.To(0, 0)), events.Result{})
	ping.On(r.w, events.Last, r.says("A", (*event).Stop))
	r.propagate(ping.To(0, 0))
	hook.Cancel()
	r.propagate(ping.To(0, 0))
	r.heard("false A true A")
}

func (r *rig) handle(t events.Type[int], priority events.Priority, name string) events.Subscription {
	return events.Handle(r.w, armour, t, priority, func(_ *ecs.World, _ *event, value *int) { r.note(fmt.Sprint(name, *value)) })
}

func TestAComponentThatHandles1And3LeavesEvent2Unhandled(t *testing.T) {
	r := newRig(t)
	e := r.w.Spawn(armour.With(5))
	r.handle(ping, 0, "ping")
	r.handle(low, 0, "low")
	events.OnUnhandled(r.w, func(_ *ecs.World, name string, target ecs.Entity) {
		r.note("unhandled-" + name)
		assert.Equal(t, target, e)
	})
	r.Step(ping.For(e, 1), pong.For(e, 2), low.For(e, 3))
	r.heard("ping5 unhandled-pong low5")
	own := events.New[int]("tickwork.notice")
	r.w.Use(own)
	r.Step(own.For(e, 0))
	events.OnUnhandled(r.w, nil)
	r.Step(pong.For(e, 2))
	r.heard("")
}

func TestAHandlerRunsInItsTurnIfTheTargetHasTheComponentThen(t *testing.T) {
	r := newRig(t)
	gains, loses, dies := r.w.Spawn(), r.w.Spawn(armour.With(2)), r.w.Spawn(armour.With(3))
	r.handle(ping, events.Medium, "armour")
	ping.On(r.w, events.High, r.says("|", func(*event) {
		armour.Add(r.w, gains, 1)
		armour.Remove(r.w, loses)
		r.w.Despawn(dies)
	}))
	r.Step(ping.For(gains, 0), ping.For(loses, 0), ping.For(dies, 0), ping.For(events.Broadcast, 0))
	r.heard("| armour1 | | |")
}

func TestASecondHandlerReplacesTheFirstAndCanBeRemoved(t *testing.T) {
	r := newRig(t)
	e := r.w.Spawn(armour.With(1))
	first, second := r.handle(ping, 0, "first"), r.handle(ping, 9, "second")
	first.Cancel()
	r.propagate(ping.To(e, 0))
	second.Cancel()
	assert.Equal(t, r.propagate(ping.To(e, 0)).Handled, false)
	r.heard("second1")
}

func TestRestoreAndLoadLeaveListenersAsTheyAre(t *testing.T) {
	r := newRig(t)
	old := ping.On(r.w, 0, r.says("old"))
	var s engine.Snapshot
	assert.Equal(t, r.Snapshot(&s), nil)
	old.Cancel()
	ping.On(r.w, 0, r.says("new"))
	assert.Equal(t, r.Restore(&s), nil)
	r.loadFrom(r)
	r.propagate(ping.To(0, 0))
	r.heard("new")
}

func TestObserversGetATicksEventsAtItsEndInOrderAcrossTypes(t *testing.T) {
	r, unobserved := newRig(t), newRig(t)
	var effects []events.Effect[int]
	observe := func(e events.Effect[int]) { effects = append(effects, e) }
	ping.Observe(r.w, observe)
	pong.Observe(r.w, observe)
	low.Observe(r.w, observe).Cancel()
	for _, r := range []*rig{r, unobserved} {
		ping.On(r.w, 0, func(_ *ecs.World, e *event) { e.Stop(); assert.Equal(t, r.propagate(pong.To(0, 2)).Handled, false) })
		r.w.AddSystem("late", func(*ecs.World) { r.note(len(effects)) })
		r.Step(ping.For(7, 1), low.For(0, 9), pong.For(0, 3))
	}
	r.heard("0")
	assert.Equal(t, effects, []events.Effect[int]{{Tick: 1, Data: 2}, {Tick: 1, Target: 7, Data: 1, Stopped: true}, {Tick: 1, Data: 3}})
	assert.Equal(t, r.Hash(), unobserved.Hash())
}

func TestAnObserverMayStepAndEachEffectPlaysOnce(t *testing.T) {
	r := newRig(t)
	ping.Observe(r.w, func(e events.Effect[int]) {
		r.note(e.Data)
		if len(r.log) == 1 {
			r.Step(ping.For(0, 3))
		}
	})
	r.Step(ping.For(0, 1), ping.For(0, 2))
	r.heard("1 2 3")
}

func TestAnObserverThatRestoresDropsTheRemainingEffects(t *testing.T) {
	r := newRig(t)
	var s engine.Snapshot
	assert.Equal(t, r.Snapshot(&s), nil)
	ping.Observe(r.w, func(e events.Effect[int]) { r.note(e.Data); assert.Equal(t, r.Restore(&s), nil) })
	r.Step(ping.For(0, 1), ping.For(0, 2))
	r.Step(ping.For(0, 3))
	r.heard("1 3")
}

func TestAfterAnObserversPanicNoEffectPlaysTwice(t *testing.T) {
	r := newRig(t)
	ping.Observe(r.w, func(e events.Effect[int]) {
		r.note(e.Data)
		if e.Data == 1 {
			panic("boom")
		}
	})
	assert.Panics(t, "boom", func() { r.Step(ping.For(0, 1)) })
	r.Step(ping.For(0, 2))
	r.heard("1 2")
}

func TestAChangedTargetHoldsForAllThatFollows(t *testing.T) {
	r := newRig(t)
	ward, guard := r.w.Spawn(armour.With(1)), r.w.Spawn(armour.With(2))
	ping.On(r.w, events.High, func(_ *ecs.World, e *event) { e.Target = guard })
	r.handle(ping, events.Low, "armour")
	ping.Observe(r.w, func(e events.Effect[int]) { r.note(e.Target == guard) })
	r.Step(ping.For(ward, 0))
	r.heard("armour2 true")
}
