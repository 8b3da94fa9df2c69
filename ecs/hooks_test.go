package ecs_test

import (
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// logHooks records the world's hooks as "+a" and "-a".
func logHooks(w *ecs.World) *[]string {
	log := new([]string)
	w.OnAttach(func(_ *ecs.World, _ ecs.Entity, name string) { *log = append(*log, "+"+name) })
	w.OnDetach(func(_ *ecs.World, _ ecs.Entity, name string) { *log = append(*log, "-"+name) })
	return log
}

func TestHooksRunByComponentNameWithTheWorldsAfterTheComponentsOwn(t *testing.T) {
	_, w := newGame()
	log := logHooks(w)
	compA.OnAttach(w, func(*ecs.World, ecs.Entity, *int) { *log = append(*log, "own+") })
	compA.OnDetach(w, func(*ecs.World, ecs.Entity, *int) { *log = append(*log, "own-") })
	e := w.Spawn(compC.With(1), compA.With(1))
	compB.Add(w, e, 1)
	compC.Remove(w, e)
	w.Despawn(e)
	assert.Equal(t, strings.Join(*log, " "), "own+ +a +c +b -c own- -a -b")
}

func TestOnDespawnEveryValueCanStillBeReadAndNothingChanged(t *testing.T) {
	_, w := newGame()
	e := w.Spawn(compA.With(1), compB.With(2))
	sum := 0
	compB.OnDetach(w, func(w *ecs.World, e ecs.Entity, b *int) {
		sum = *compA.Get(w, e) + *b
		assert.Equal(t, w.Despawn(e) || compC.Add(w, e, 0) || compA.Remove(w, e), false)
	})
	w.Despawn(e)
	assert.Equal(t, sum, 3)
	assert.Equal(t, w.Alive(e), false)
}

func TestADetachHookCannotRemoveItsComponentAgain(t *testing.T) {
	_, w := newGame()
	var again []bool
	compA.OnDetach(w, func(w *ecs.World, e ecs.Entity, _ *int) { again = append(again, compA.Remove(w, e)) })
	assert.Equal(t, compA.Remove(w, w.Spawn(compA.With(1))), true)
	assert.Equal(t, again, []bool{false})
}

func TestAttachAndDetachStayPairedWhateverAHookDoes(t *testing.T) {
	despawn := func(w *ecs.World, e ecs.Entity, _ *int) { w.Despawn(e) }
	for name, c := range map[string]struct {
		wire func(w *ecs.World)
		want string
	}{
		"attach despawns": {func(w *ecs.World) { compA.OnAttach(w, despawn) }, "+a -a"},
		"detach despawns": {func(w *ecs.World) { compA.OnDetach(w, despawn) }, "+a +b -a -b"},
		"attach removes its own": {func(w *ecs.World) {
			compA.OnAttach(w, func(w *ecs.World, e ecs.Entity, _ *int) { compA.Remove(w, e) })
		}, "+a -a +b -b"},
		"attach removes a later one": {func(w *ecs.World) {
			compA.OnAttach(w, func(w *ecs.World, e ecs.Entity, _ *int) { compB.Remove(w, e) })
		}, "+a -a"},
	} {
		t.Run(name, func(t *testing.T) {
			_, w := newGame()
			log := logHooks(w)
			c.wire(w)
			e := w.Spawn(compA.With(1), compB.With(2))
			compA.Remove(w, e)
			w.Despawn(e)
			assert.Equal(t, strings.Join(*log, " "), c.want)
		})
	}
}

func TestTheWorldsHooksDoNotHearOfViewComponents(t *testing.T) {
	_, w := newGame()
	log := logHooks(w)
	sprite.OnDetach(w, func(*ecs.World, ecs.Entity, **int) { *log = append(*log, "own") })
	w.Despawn(w.Spawn(sprite.With(nil)))
	assert.Equal(t, *log, []string{"own"})
}

func TestRestoreAndLoadRunNoHooks(t *testing.T) {
	g, w := newGame()
	e := w.Spawn(compA.With(1))
	s := snapshot(t, g)
	w.Despawn(e)
	w.Spawn(compB.With(1))
	log := logHooks(w)
	assert.Equal(t, g.Restore(s), nil)
	saveAndLoad(t, g, g)
	assert.Equal(t, *log, nil)
}

func TestAPanicInADetachHookLeavesTheEntityWhole(t *testing.T) {
	g, w := newGame()
	e := w.Spawn(compA.With(1), compB.With(2))
	before, faulty := g.Hash(), true
	compB.OnDetach(w, func(*ecs.World, ecs.Entity, *int) {
		if faulty {
			panic("boom")
		}
	})
	assert.Panics(t, "boom", func() { w.Despawn(e) })
	assert.Panics(t, "boom", func() { compB.Remove(w, e) })
	assert.Equal(t, g.Hash(), before)
	faulty = false
	assert.Equal(t, w.Despawn(e), true)
}

func TestSetAddsOrReplacesAndHooksSeeBothValues(t *testing.T) {
	_, w := newGame()
	e := w.Spawn()
	assert.Equal(t, compA.Set(w, e, 1) && compA.Set(w, e, 2), true)
	var seen []int
	compA.OnAttach(w, func(_ *ecs.World, _ ecs.Entity, a *int) { seen = append(seen, *a) })
	compA.OnDetach(w, func(_ *ecs.World, _ ecs.Entity, a *int) { seen = append(seen, -*a) })
	assert.Equal(t, compA.Set(w, e, 3), true)
	w.Despawn(e)
	assert.Equal(t, compA.Set(w, e, 4), false)
	assert.Equal(t, seen, []int{-2, 3, -3})
}
