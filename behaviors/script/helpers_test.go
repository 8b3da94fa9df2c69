package script_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

type (
	steps = script.Steps[int]
	run   = script.Run[int]
)

const tick = time.Second / 60

var bell = events.New[int]("bell")

// A rig is a game with one entity, and a log of steps and ended runs.
type rig struct {
	*engine.Game
	t   *testing.T
	w   *ecs.World
	e   ecs.Entity
	log []string
}

func newRig(t *testing.T) *rig {
	r := &rig{Game: engine.New(engine.Config{}), t: t}
	r.w = r.World()
	r.w.Use(bell, script.Ended)
	r.e = r.w.Spawn()
	script.Ended.On(r.w, 0, func(w *ecs.World, e *events.Event[script.Result]) {
		r.note(fmt.Sprintf("%s:%v(%s)@%d", e.Data.Script, e.Data.Outcome, e.Data.Reason, w.Tick()))
	})
	return r
}

func (r *rig) note(what any) { r.log = append(r.log, fmt.Sprint(what)) }

func (r *rig) says(what string) func(run) { return func(run) { r.note(what) } }

func (r *rig) define(name string, build func(s *steps)) script.Script[int] {
	s := script.New(name, build)
	r.w.Use(s)
	return s
}

// start runs a new script named "s" on the entity.
func (r *rig) start(build func(s *steps)) script.Handle {
	return r.define("s", build).Start(r.w, r.e, 0)
}

// sleeper sleeps for as many ticks as its locals say.
func (r *rig) sleeper(name string) script.Script[int] {
	return r.define(name, func(s *steps) {
		s.Defer(r.says("clean-" + name))
		s.SleepFor(func(r run) time.Duration { return time.Duration(*r.Locals) * tick })
	})
}

func (r *rig) run(ticks int) {
	for range ticks {
		r.Step()
	}
}

func (r *rig) heard(want string) {
	r.t.Helper()
	assert.Equal(r.t, strings.Join(r.log, " "), want)
	r.log = nil
}

func (r *rig) loadFrom(other *rig) error {
	r.t.Helper()
	var file bytes.Buffer
	assert.Equal(r.t, other.Save(&file), nil)
	return r.Load(&file)
}

func always(run) bool { return true }
func never(run) bool  { return false }
func explode(run)     { panic("boom") }
