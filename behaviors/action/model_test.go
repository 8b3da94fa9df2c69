package action_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// A ledger is what has begun and not ended. It is saved state, so it stays true
// through loads.
type ledger struct {
	Entities [4]ecs.Entity
	Next     int
	Owed     map[int]int // the clean-ups that each run is owed, by its number
	Unended  map[script.Handle]bool
	Acting   int // Started less Ended
	Closed   bool
}

var (
	books  = ecs.NewResource[ledger]("ledger")
	signal = events.New[int]("signal")
)

// A troupe is a set of random scripts and actions that meddle with one another.
type troupe struct {
	t       *testing.T
	rand    ecs.Rand // for building only: the steps draw from the world's
	panics  bool
	scripts []script.Script[int]
	actions []action.Action[int]
	depth   int
}

func newTroupe(t *testing.T, seed int) *troupe {
	p := &troupe{t: t, rand: ecs.Rand(seed), panics: seed%2 == 1}
	for i := range 4 {
		p.scripts = append(p.scripts, script.New(fmt.Sprint("script", i), p.build))
		p.actions = append(p.actions, action.New(fmt.Sprint("action", i), action.Priority(i/2), p.build))
	}
	return p
}

func (p *troupe) build(s *steps) {
	s.Do(func(r run) {
		b := books.Get(r.World)
		b.Next++
		*r.Locals, b.Unended[r.Handle()] = b.Next, true
	})
	for level := 1; level <= 3; level++ {
		s.Do(func(r run) { books.Get(r.World).Owed[*r.Locals]++ })
		s.Defer(func(r run) {
			owed := books.Get(r.World).Owed
			assert.Equal(p.t, owed[*r.Locals], level)
			assert.Equal(p.t, r.Entity == 0 || r.World.Alive(r.Entity), true)
			owed[*r.Locals]--
			if level == 1 {
				delete(owed, *r.Locals)
			}
			p.meddle(r)
		})
		p.addStep(s)
		p.addStep(s)
	}
}

func (p *troupe) addStep(s *steps) {
	coin := func(r run) bool { p.meddle(r); return r.World.Rand().IntN(2) == 0 }
	delay := time.Duration(p.rand.IntN(60)) * time.Millisecond
	var wait script.Wait[int]
	switch kind := p.rand.IntN(9); {
	case kind == 0:
		s.SleepFor(func(r run) time.Duration { p.meddle(r); return delay })
		return
	case kind == 1:
		s.If(coin, func() { p.addStep(s) }).Else(func() { s.Require(coin, "unlucky") })
		return
	case kind == 2:
		s.While(coin, func() { p.addStep(s) })
		return
	case kind == 3:
		wait = s.Until(coin)
	case kind == 4:
		wait = script.Await(s, signal, func(r run, _ int) bool { return coin(r) })
	case kind == 5:
		action.Play(s, "flick")
		wait = action.AwaitTrigger(s, "hit")
	case kind < 8 && len(p.scripts) > 0:
		wait = script.Call(s, p.scripts[p.rand.IntN(len(p.scripts))], func(r run) int { p.meddle(r); return 0 })
	default:
		s.Do(p.meddle)
		return
	}
	if p.rand.IntN(2) == 0 {
		wait.Timeout(delay)
	}
	if p.rand.IntN(2) == 0 {
		wait.OnFail(func(r run, _ string) { p.meddle(r) })
	}
}

func (p *troupe) meddle(r run) {
	switch r.World.Rand().IntN(60) {
	case 0:
		r.Handle().Cancel(r.World)
	case 1:
		r.Fail("failed")
	case 2:
		r.Finish()
	case 3:
		if p.panics && !books.Get(r.World).Closed {
			panic(p)
		}
	case 4, 5, 6, 7, 8, 9, 10, 11, 12, 13:
		p.disturb(r.World, r.World.Rand().IntN(8))
	}
}

func (p *troupe) disturb(w *ecs.World, kind int) {
	b, rand := books.Get(w), w.Rand()
	if p.depth > 3 || b.Closed {
		return
	}
	p.depth++
	defer func() { p.depth-- }()
	e := &b.Entities[rand.IntN(len(b.Entities))] // the first is the world
	switch kind {
	case 0:
		p.scripts[rand.IntN(4)].Start(w, *e, 0)
	case 1:
		p.actions[rand.IntN(4)].Start(w, *e, 0)
	case 2:
		p.actions[rand.IntN(4)].Restart(w, *e, 0)
	case 3:
		events.Send(w, signal.To(*e, 0))
	case 4:
		_, _ = events.Propagate(w, signal.To(*e, 0))
	case 5:
		action.Cancel(w, *e)
	case 6:
		script.StopByName(w, *e, p.scripts[rand.IntN(4)].Name())
	case 7:
		if w.Despawn(*e) {
			*e = w.Spawn()
		}
	}
}

// newGame declares the troupe in an order of its own, which must not matter.
func (p *troupe) newGame(backwards bool) *engine.Game {
	return engine.New(engine.Config{}, func(w *ecs.World) {
		definitions := []ecs.Definition{books, signal}
		for i := range 4 {
			definitions = append(definitions, p.scripts[i], p.actions[i])
		}
		if backwards {
			slices.Reverse(definitions)
		}
		w.Use(definitions...)
		systems.DefineClip(w, systems.Clip{Name: "flick", Duration: time.Second, Markers: []systems.Marker{{Name: "hit", At: 30 * time.Millisecond}}})
		b := books.Get(w)
		*b = ledger{Entities: [...]ecs.Entity{0, w.Spawn(), w.Spawn(), w.Spawn()}, Owed: map[int]int{}, Unended: map[script.Handle]bool{}}
		script.Ended.On(w, 0, func(_ *ecs.World, e *events.Event[script.Result]) {
			assert.Equal(p.t, b.Unended[e.Data.Run], true)
			delete(b.Unended, e.Data.Run)
		})
		action.Started.On(w, 0, func(*ecs.World, *events.Event[action.Report]) { b.Acting++ })
		action.Ended.On(w, 0, func(*ecs.World, *events.Event[action.Report]) { b.Acting-- })
		w.AddSystem("disturb", func(w *ecs.World) {
			for kind := range 4 {
				p.disturb(w, kind)
			}
		})
	})
}

func (p *troupe) step(g *engine.Game) {
	defer func() {
		if cause := recover(); cause != nil && cause != p {
			panic(cause)
		}
	}()
	g.Step()
}

func TestRandomRunsEndOnceCleanUpOnceAndSurviveALoadOrRestoreAtEveryTick(t *testing.T) {
	seeds := 12
	if os.Getenv("TICKWORK_FULL") != "" {
		seeds = 400
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := newTroupe(t, seed)
			unbroken, broken := p.newGame(false), p.newGame(true)
			var snapshot engine.Snapshot
			for range 100 {
				var file bytes.Buffer
				assert.Equal(t, broken.Save(&file), nil)
				assert.Equal(t, broken.Load(&file), nil)
				assert.Equal(t, broken.Snapshot(&snapshot), nil)
				p.step(broken)
				assert.Equal(t, broken.Restore(&snapshot), nil)
				p.step(broken)
				p.step(unbroken)
				assert.Equal(t, broken.Hash(), unbroken.Hash())
			}
			w := broken.World()
			b := books.Get(w)
			b.Closed = true
			for _, e := range b.Entities {
				for _, h := range script.Runs(w, e) {
					h.Cancel(w)
				}
			}
			broken.Step()
			assert.Equal(t, []int{len(b.Owed), len(b.Unended), b.Acting}, []int{0, 0, 0})
			assert.Equal(t, b.Next > 100, true)
		})
	}
}
