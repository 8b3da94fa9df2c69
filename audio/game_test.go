package audio_test

import (
	"testing"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

var (
	view = geom.R(0, 0, 20, 10)
	hit  = events.New[string]("hit")
)

func newGame() *engine.Game {
	return engine.New(engine.Config{}, systems.Space, func(w *ecs.World) {
		w.Use(hit)
		hit.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
			switch e.Data {
			case "blocked":
				e.Stop()
			case "fatal":
				w.Despawn(e.Target)
				spawnAt(w, 10)
			}
		})
	})
}

func spawnAt(w *ecs.World, x float64) ecs.Entity {
	return w.Spawn(systems.Position.With(systems.At(geom.V(x, 5))))
}

func TestAPlacedSoundFollowsTheCamera(t *testing.T) {
	m, w := newMixer(t, audio.Config{}), newGame().World()
	m.Play("quarter", audio.Loop(), audio.At(geom.V(20, 5)))
	hear(t, m, 0.25, 0.25)
	for shift, want := range map[float64][2]float64{10: {1, 1}, 0: {0.3, 1}, 15: {1, 0.65}, 30: {0.25, 0.075}, -20: {0, 0}} {
		m.Follow(w, false, view.Add(geom.V(shift, 0)))
		hear(t, m, want[0]/4, want[1]/4)
	}
}

func TestAnEventSoundsFromItsTarget(t *testing.T) {
	for _, c := range []struct {
		kind        string
		xs          []float64
		options     []audio.Option
		left, right float64
	}{
		{"plain", []float64{20}, nil, 0.3, 1},
		{"fatal", []float64{0}, nil, 1, 0.3},
		{"blocked", []float64{10}, nil, 0, 0},
		{"plain", []float64{99, 0, 15, 20}, nil, 0.65, 1},
		{"plain", []float64{99}, []audio.Option{audio.Pan(0)}, 1, 1},
	} {
		m, g, silent := newMixer(t, audio.Config{}), newGame(), newGame()
		audio.On(m, g.World(), hit, "quarter", c.options...)
		m.Follow(g.World(), false, view)
		for _, g := range []*engine.Game{g, silent} {
			for _, x := range c.xs {
				events.Send(g.World(), hit.To(spawnAt(g.World(), x), c.kind))
			}
			g.Step()
		}
		hear(t, m, c.left/4, c.right/4)
		assert.Equal(t, g.Hash(), silent.Hash())
	}
}

func TestAGameWithoutPositionsHasSound(t *testing.T) {
	m, g := newMixer(t, audio.Config{}), engine.New(engine.Config{}, func(w *ecs.World) { w.Use(hit) })
	tie := audio.On(m, g.World(), hit, "quarter")
	g.Step(hit.For(g.World().Spawn(), ""))
	g.Step(hit.For(events.Broadcast, ""))
	tie.Cancel()
	g.Step(hit.For(events.Broadcast, ""))
	hear(t, m, 0.5, 0.5)
	assert.Panics(t, `"thud"`, func() { audio.On(m, g.World(), hit, "thud") })
}

func TestAPauseHoldsWhatWasPlaying(t *testing.T) {
	m, w := newMixer(t, audio.Config{MaxVoices: 1}), newGame().World()
	m.Play("ramp", audio.Pan(-1))
	m.PlayMusic("long", 0, audio.Pan(-1))
	m.Follow(w, false, view)
	listen(t, m, glide)

	m.Play("quarter", audio.Volume(0.5)) // refused by the cap
	m.Follow(w, true, view)
	hear(t, m, 0, 0)
	click := m.Play("quarter")
	m.Follow(w, true, view)
	m.Follow(w, true, view)
	hear(t, m, 0.25, 0.25)
	click.Stop()
	hear(t, m, 0, 0)

	// One block faded out, and one fades in.
	m.Follow(w, false, view)
	assert.Equal(t, listen(t, m, 2*glide)[glide][0], 2*ramp(1000)[3*glide])
}

func TestAGameThatBeginsInAMenuHasMusic(t *testing.T) {
	m := newMixer(t, audio.Config{})
	m.PlayMusic("quarter", 0)
	m.Follow(newGame().World(), true, view)
	hear(t, m, 0.25, 0.25)
}

func TestRewindingIsSilent(t *testing.T) {
	m, g := newMixer(t, audio.Config{}), newGame()
	w, history := g.World(), g.KeepHistory(engine.HistoryConfig{})
	audio.On(m, w, hit, "quarter")
	for range 3 {
		g.Step(hit.For(events.Broadcast, ""))
	}
	m.Follow(w, false, view)
	hear(t, m, 0.75, 0.75)

	// A rollback while the game runs adds nothing and cuts nothing.
	assert.NoError(t, history.Rewind(2))
	m.Follow(w, false, view)
	hear(t, m, 0.75, 0.75)

	assert.NoError(t, history.Rewind(1))
	m.PlayMusic("Eighth", 0)
	m.Follow(w, true, view)
	hear(t, m, 0, 0)
	m.Follow(w, false, view)
	hear(t, m, 0.125, 0.125)
}
