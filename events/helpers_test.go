package events_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

var (
	ping   = events.New[int]("ping")
	pong   = events.New[int]("pong")
	low    = events.New[int]("low", events.QueuePriority(events.Low))
	super  = events.New[int]("super", events.QueuePriority(events.Super))
	single = events.New[int]("single", events.Singleton())
	list   = events.New[[]int]("list")
	armour = ecs.NewComponent[int]("armour")
)

type event = events.Event[int]

// A rig is a game and a log of what its listeners heard.
type rig struct {
	*engine.Game
	t   *testing.T
	w   *ecs.World
	log []string
}

func newRig(t *testing.T) *rig {
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(ping, pong, low, super, single, list, armour) })
	return &rig{Game: g, t: t, w: g.World()}
}

func (r *rig) note(what any) { r.log = append(r.log, fmt.Sprint(what)) }

// says returns a listener that logs a name, then does the rest.
func (r *rig) says(name string, rest ...func(e *event)) func(*ecs.World, *event) {
	return func(_ *ecs.World, e *event) {
		r.note(name)
		for _, f := range rest {
			f(e)
		}
	}
}

// logData logs the payload of every event of the types.
func (r *rig) logData(types ...events.Type[int]) {
	for _, t := range types {
		t.On(r.w, events.Default, func(_ *ecs.World, e *event) { r.note(e.Data) })
	}
}

func (r *rig) heard(want string) {
	r.t.Helper()
	assert.Equal(r.t, strings.Join(r.log, " "), want)
	r.log = nil
}

func (r *rig) propagate(m events.Message[int]) events.Result {
	r.t.Helper()
	result, err := events.Propagate(r.w, m)
	assert.Equal(r.t, err, nil)
	return result
}

func (r *rig) loadFrom(other *rig) {
	r.t.Helper()
	var file bytes.Buffer
	assert.Equal(r.t, other.Save(&file), nil)
	assert.Equal(r.t, r.Load(&file), nil)
}
