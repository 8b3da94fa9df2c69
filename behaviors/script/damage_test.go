package script_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/systems"
)

// savedRuns is the section "engine/scripts".
type savedRuns struct {
	Slots, Held plain.Raw
	Runs        []struct {
		Run, Entity, Fork, Task, Mark, Joins uint64
		Script, Wait, Label, Event           string
		Called                               bool
		Limit                                int64
		Step                                 int32
		Shape                                uint32
		Locals                               plain.Raw
	}
}

func recode[T any](t *testing.T, raw plain.Raw, change func(*T)) plain.Raw {
	var value T
	assert.NoError(t, plain.Decode(&plain.Decoder{Budget: 1 << 24}, plain.MustOf[T](), raw, &value))
	change(&value)
	var e plain.Encoder
	plain.Encode(&e, plain.MustOf[T](), &value)
	return e.Bytes
}

// garble gives one run a field, or the place, of another.
func (s *savedRuns) garble(random *rand.Rand) {
	a, b := &s.Runs[random.IntN(len(s.Runs))], &s.Runs[random.IntN(len(s.Runs))]
	[]func(){
		func() { *a, *b = *b, *a },
		func() { a.Fork = b.Fork },
		func() { a.Fork = b.Run },
		func() { a.Joins = b.Run },
		func() { a.Called = !a.Called },
		func() { a.Entity = b.Entity },
		func() { a.Task, b.Task = b.Task, a.Task },
		func() { a.Task, a.Mark = 0, b.Mark },
		func() { a.Step += int32(random.IntN(9) - 4) },
		func() { a.Script, a.Shape, a.Step, a.Wait, a.Event = b.Script, b.Shape, b.Step, b.Wait, b.Event },
	}[random.IntN(10)]()
}

func TestGarbledRunsAreRefusedOrLeaveAGameThatRunsAndLoads(t *testing.T) {
	accepted := 0
	for seed := range uint64(15) {
		random, newGame := rand.New(rand.NewPCG(seed, 3)), randomGame(seed)
		g := newGame()
		enginetest.Run(g, time.Second/3)
		systems.SetFrozen(g.World(), true)
		g.Step(bell.For(events.Broadcast, 0))
		w := (*core.World)(g.World())
		var state core.Encoder
		w.Encode(&state)
		for range 60 {
			raw := recode(t, state.Bytes, func(sections *map[string]plain.Raw) {
				(*sections)["engine/scripts"] = recode(t, (*sections)["engine/scripts"], func(s *savedRuns) {
					if len(s.Runs) > 0 {
						s.garble(random)
					}
				})
			})
			loader := core.Loader{Decoder: plain.Decoder{Budget: 1 << 24}, World: w}
			loaded, later, err := loader.Decode(raw, nil)
			if err != nil {
				continue
			}
			accepted++
			assert.NoError(t, w.Restore(loaded, core.Loaded))
			for _, work := range later {
				work(w)
			}
			systems.SetFrozen(g.World(), false)
			enginetest.Run(g, time.Second/10)
			r := &rig{Game: g, t: t}
			assert.NoError(t, r.loadFrom(r))
		}
	}
	if accepted < 100 || accepted > 800 {
		t.Errorf("%d of 900 were accepted, so one side is hardly tested", accepted)
	}
}
