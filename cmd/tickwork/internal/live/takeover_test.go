package live

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/dev"
)

// A fakeStage runs games that only answer.
type fakeStage struct {
	stage
	damage  []string
	failure error
}

func (f *fakeStage) launch(context.Context, string, *game) (*game, error) {
	if f.failure != nil {
		return nil, f.failure
	}
	g, damage := newGame(), f.damage
	g.kill = func() { g.end(errors.New("killed")) }
	answers := map[dev.Kind]dev.Kind{dev.Patch: dev.Loaded, dev.Window: dev.Opened, dev.State: dev.Running, dev.Look: dev.Window, dev.Hold: dev.State}
	go func() {
		for {
			select {
			case m := <-g.outbox:
				if kind := answers[m.Kind]; kind != "" {
					g.receive(dev.Message{Kind: kind, Lines: damage})
				}
			case <-g.ended:
				return
			}
		}
	}()
	return g, nil
}

func startSession(t *testing.T, stage *fakeStage) *session {
	t.Helper()
	p := new(project)
	s := &session{Config: Config{Stdout: io.Discard}, stage: stage, program: &program{project: p}}
	s.project.Store(p)
	t.Cleanup(func() { s.current.stop() })
	assert.NoError(t, s.refresh(t.Context(), s.assets.read(p, nil)))
	return s
}

func TestOnlyNewDamageRefusesAnEditedFile(t *testing.T) {
	stage := &fakeStage{damage: []string{"yard.tmx:7: no sky.png"}}
	s := startSession(t, stage)
	stage.damage = []string{"yard.tmx:9: no sky.png"} // two lines were added above it
	assert.NoError(t, s.takeOver(t.Context(), nil, []string{"yard.tmx"}))
	stage.damage = []string{"yard.tmx:9: no sky.png", "yard.tmx:12: no sky.png"}
	assert.Mentions(t, s.takeOver(t.Context(), nil, []string{"yard.tmx"}), "no sky.png")
}

func TestAFailedStartIsNoLongerShownOnceTheGameRuns(t *testing.T) {
	stage := new(fakeStage)
	s := startSession(t, stage)
	reload := func(failure error) (shown string) {
		s.current.stop()
		stage.failure, s.todo.launch = failure, true
		assert.NoError(t, s.refresh(t.Context(), contents{}))
		return s.faults[buildFault]
	}
	assert.Mentions(t, reload(errors.New("a bad flag in the address")), "bad flag")
	assert.Equal(t, reload(nil), "")
}
