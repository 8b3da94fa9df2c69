package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// ranInOrder schedules systems written as "a", "b<a" (before a) or "c>a" (after
// a), and returns their names as they ran.
func ranInOrder(systems string) (order string) {
	g := engine.New(engine.Config{})
	for _, text := range strings.Fields(systems) {
		s := ecs.System{Name: text[:1], Run: func(*ecs.World) { order += text[:1] }}
		for rest := text[1:]; rest != ""; rest = rest[2:] {
			if rest[0] == '<' {
				s.Before = append(s.Before, rest[1:2])
			} else {
				s.After = append(s.After, rest[1:2])
			}
		}
		g.World().Schedule(s)
	}
	g.Step()
	return order
}

func TestOnlyTheSystemThatAsksIsMoved(t *testing.T) {
	for systems, want := range map[string]string{
		"a b c":           "abc",
		"a b c d<b":       "adbc",
		"a<c b c":         "abc",
		"a>c b c d":       "bcad",
		"a b c>a":         "abc",
		"a b c<a d<c":     "dcab",
		"a b c<b d<b":     "acdb",
		"a b c d>a<b e<b": "adebc",
		"a b c d>b<a":     "bdac",
	} {
		if got := ranInOrder(systems); got != want {
			t.Errorf("%s ran as %s, want %s", systems, got, want)
		}
	}
}

func TestAnOrderThatCannotBeMetPanicsWithTheNames(t *testing.T) {
	assert.Panics(t, `system "b" is ordered against "z", which no plugin has added`, func() { ranInOrder("a b<z") })
	assert.Panics(t, `"b" after "d" after "c" after "b"`, func() { ranInOrder("a>b b c>b d>c<b") })
	assert.Panics(t, `"a" after "a"`, func() { ranInOrder("a<a") })
}

func TestTrackersRunInsideTheHooksAndOnEveryWrite(t *testing.T) {
	_, w := newGame()
	var log []string
	note := func(what string) func(*ecs.World, ecs.Entity, *int) {
		return func(_ *ecs.World, _ ecs.Entity, value *int) { log = append(log, fmt.Sprint(what, *value)) }
	}
	cancelAttach, cancelDetach := compB.OnAttach(w, note("attach")), compB.OnDetach(w, note("detach"))
	cancelStore := compB.OnStore(w, note("store"))
	compB.OnDrop(w, note("drop"))
	compA.OnAttach(w, note("other"))
	heard := func(want string) {
		t.Helper()
		assert.Equal(t, strings.Join(log, " "), want)
		log = nil
	}

	e := w.Spawn(compA.With(0), compB.With(1))
	heard("store1 other0 attach1")
	compB.Set(w, e, 2)
	heard("detach1 drop1 store2 attach2")
	compB.Replace(w, e, 3)
	heard("drop2 store3")
	cancelAttach()
	cancelDetach()
	compB.Set(w, e, 4)
	compB.Remove(w, e)
	assert.Equal(t, compB.Replace(w, e, 9), false)
	compB.Add(w, e, 5)
	heard("drop3 store4 drop4 store5")
	cancelStore()
	w.Despawn(e)
	w.Spawn(compB.With(6))
	heard("drop5")
}

func TestAHookCancelledByAnEarlierOneDoesNotRun(t *testing.T) {
	_, w := newGame()
	var cancel func()
	compA.OnAttach(w, func(*ecs.World, ecs.Entity, *int) { cancel() })
	cancel = w.OnAttach(func(*ecs.World, ecs.Entity, string) { t.Error("the cancelled hook ran") })
	log := logHooks(w)
	w.Spawn(compA.With(1))
	assert.Equal(t, *log, []string{"+a"})
}

func TestTrackersHearOfAWriteThroughAPointerAsADropAndAStore(t *testing.T) {
	g, w := newGame()
	var log []string
	compA.OnStore(w, func(_ *ecs.World, _ ecs.Entity, value *int) { log = append(log, fmt.Sprint("+", *value)) })
	compA.OnDrop(w, func(_ *ecs.World, _ ecs.Entity, value *int) { log = append(log, fmt.Sprint("-", *value)) })
	heard := func(want string) {
		t.Helper()
		assert.Equal(t, strings.Join(log, " "), want)
		log = nil
	}
	e, direct := w.Spawn(compA.With(1)), ecs.DirectIn(w, compA)
	value := compA.Get(w, e)
	direct.Flush()
	heard("+1")
	*value = 2
	direct.Flush()
	heard("-1 +2")
	*value = 3
	direct.Write(e, func() { *direct.Get(e) = 4 })
	direct.Flush()
	heard("-2 +3")
	*value = 5
	compA.Replace(w, e, 6)
	heard("-4 +6")
	*value = 7
	g.Step()
	heard("-6 +7")
	*compA.Get(w, e) = 8
	w.Despawn(e)
	compA.OnAttach(w, func(_ *ecs.World, _ ecs.Entity, value *int) { *value *= 10 })
	w.Spawn(compA.With(9))
	g.Step()
	heard("-7 +9 -9 +90")
}

func TestATrackerCannotChangeTheWorld(t *testing.T) {
	for _, change := range []func(w *ecs.World, e ecs.Entity){
		func(w *ecs.World, _ ecs.Entity) { w.Spawn() },
		func(w *ecs.World, e ecs.Entity) { w.Despawn(e) },
		func(w *ecs.World, e ecs.Entity) { compB.Add(w, e, 1) },
	} {
		_, w := newGame()
		compA.OnStore(w, func(w *ecs.World, e ecs.Entity, _ *int) { change(w, e) })
		assert.Panics(t, "use OnAttach", func() { w.Spawn(compA.With(1)) })
		w.Spawn()
		assert.Equal(t, w.Len(), 2)
	}
}

func TestAResourceOfALaterPluginIsRememberedToo(t *testing.T) {
	var reset func()
	w := engine.New(engine.Config{}, func(w *ecs.World) { reset = w.RememberResources() }, func(w *ecs.World) {
		w.Use(score)
		*score.Get(w) = 3
	}).World()
	*score.Get(w) = 9
	reset()
	assert.Equal(t, *score.Get(w), 3)
}
