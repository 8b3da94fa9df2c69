package live

import (
	"context"
	"errors"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/tickwork/tickwork/internal/dev"
)

// startingTime is how long a new process may keep the old one's author waiting.
const startingTime = time.Minute

// takeOver starts the latest program with some files, in place of the current game. After
// an error that game plays on, if it can.
func (s *session) takeOver(ctx context.Context, files contents, changed []string) error {
	old := s.current
	if old.quit() {
		return errQuit
	}
	old.send(dev.Message{Kind: dev.Busy})
	defer old.send(dev.Message{Kind: dev.Idle})
	g, report, err := s.start(ctx, old, files, changed)
	if err != nil && old.alive() && isPortTaken(err) {
		old.hold(ctx)
		old.stop()
		g, report, err = s.start(ctx, old, files, changed)
	}
	if err != nil {
		old.send(dev.Message{Kind: dev.Release})
		return err
	}
	s.lock.Lock()
	s.current, s.faults[panicFault] = g, ""
	if !s.todo.code { // the latest code has built, and now it runs
		s.faults[buildFault] = ""
	}
	s.lock.Unlock()
	s.announce(report, changed)
	s.fault(panicFault, "") // which shows the new window the faults that last
	g.adopt(func(m dev.Message) {
		if m.Kind == dev.Panic {
			s.fault(panicFault, s.project.Load().explain(m.Text)+"\nthe state is kept for the next build")
			return
		}
		select {
		case s.afresh <- struct{}{}:
		default:
		}
	})
	if old.stop(); old != nil && old.program != g.program {
		_ = os.Remove(old.program) // or else it goes with its folder
	}
	s.program.ran, s.started = true, true
	return nil
}

// isPortTaken reports whether a game has failed for want of a port, which the old one may have.
func isPortTaken(err error) bool {
	return strings.Contains(err.Error(), "address already in use") || strings.Contains(err.Error(), "Only one usage of each socket address")
}

// start leads a new game as far as its first picture.
func (s *session) start(ctx context.Context, old *game, files contents, changed []string) (_ *game, report dev.Message, err error) {
	if old.alive() && s.Page == nil {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, startingTime, errors.New("it has not opened its window within a minute"))
		defer cancel()
	}
	g, err := s.stage.launch(ctx, s.program.path, old)
	if err != nil {
		return nil, report, err
	}
	defer func() {
		if err != nil {
			g.stop()
		}
	}()
	g.program = s.program.path
	g.send(dev.Message{Kind: dev.Patch, Files: s.program.project.patch(s.program.embedded, files)})
	loaded, err := g.await(ctx, dev.Loaded)
	if err != nil {
		return nil, report, err
	}
	g.damage = loaded.Lines
	if old != nil && len(changed) > 0 {
		if err := newDamage(old.damage, g.damage); err != nil {
			return nil, report, err
		}
	}
	window := old.look(ctx)
	g.send(dev.Message{Kind: dev.Window, Data: window, Unfocused: !old.alive() || old.hangs})
	opened, err := g.await(ctx, dev.Opened)
	if err != nil {
		return nil, report, err
	}
	if opened.Unfocused && s.Page == nil {
		if err := denyFocus(g.pid); err != nil {
			s.say("the window may take the focus: %v", err)
		}
	}
	state := old.hold(ctx)
	if s.todo.afresh {
		state, s.Recording = nil, nil
	}
	g.keep(state, window)
	g.send(dev.Message{Kind: dev.State, Data: state, Lines: changed, Content: s.Recording})
	if report, err = g.await(ctx, dev.Running); err != nil {
		return nil, report, err
	}
	if failure := g.firstPanic(); failure != "" && (old.alive() || len(changed) > 0 && old != nil) {
		return nil, report, errors.New(failure)
	}
	return g, report, nil
}

var lineNumber = regexp.MustCompile(`:\d+`)

// newDamage returns the first damage that was not there before. That which has only moved to another line was.
func newDamage(before, now []string) error {
	known := map[string]int{}
	for _, text := range before {
		known[lineNumber.ReplaceAllString(text, "")]++
	}
	for _, text := range now {
		cause := lineNumber.ReplaceAllString(text, "")
		if known[cause]--; known[cause] < 0 {
			return errors.New(text)
		}
	}
	return nil
}

// announce prints the one line that an edit is answered with, after what was done to the state.
func (s *session) announce(report dev.Message, changed []string) {
	for _, line := range append(report.Lines, report.Text) {
		if line != "" {
			s.say("%s", line)
		}
	}
	took := time.Since(s.todo.since).Seconds()
	if !s.started {
		s.say("started in %.2f s", took)
	}
	switch {
	case s.todo.afresh:
		s.say("began a new game")
	case !s.started && !s.todo.answer:
	case !s.program.ran || len(changed) == 0:
		s.say("resumed at tick %d in %.2f s", report.Tick, took)
	default:
		var names []string
		for _, path := range changed {
			names = append(names, s.project.Load().short(path))
		}
		s.say("swapped %s at tick %d in %.2f s", few(names), report.Tick, took)
	}
}
