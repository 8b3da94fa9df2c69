// Package live is "tickwork dev": it watches a game's files, and keeps the game running through their edits.
//
// Every edit ends in a new process, which takes the state over from the old one as package dev
// describes. An edit of an asset only leaves out the build. So whatever a game makes of its
// files at the start is made again, and a bad file fails in a process that nobody plays yet.
package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwork/tickwork/internal/dev"
)

// Config says what to run.
type Config struct {
	// Package is the game's, as the go command takes it, or any folder.
	Package string
	// Args are the game's own.
	Args []string
	// Recording, if set, is played on the timeline.
	Recording []byte
	// Page, if set, has the game run in a browser.
	Page *Page
	// Stdout gets a line for all that happens, and both get what the game prints.
	// Several goroutines write to them.
	Stdout, Stderr io.Writer
}

const (
	// quietTime ends a burst of saves.
	quietTime = 40 * time.Millisecond
	// writingTime is how long a bad file may go untouched, and still be taken for half written.
	writingTime = time.Second
)

// A session is one run of the command. One update at a time runs beside its loop, and owns all that has no lock.
type session struct {
	Config
	tool    goTool
	stage   stage
	watcher *watcher
	project atomic.Pointer[project] // as last listed
	afresh  chan struct{}

	todo    edits
	program *program // the last that was built
	assets  assets
	started bool

	lock    sync.Mutex
	current *game // it may have ended
	faults  [faultKinds]string
}

// edits are what is yet to be dealt with.
type edits struct {
	since  time.Time // of the latest
	code   bool      // it needs a build
	answer bool      // and a line that says how that went
	launch bool      // a new process is due, whatever the files
	afresh bool
	files  []string
}

func (e *edits) add(other edits) {
	e.since = other.since
	e.code, e.answer, e.launch, e.afresh = e.code || other.code, e.answer || other.answer, e.launch || other.launch, e.afresh || other.afresh
	for _, path := range other.files {
		if !slices.Contains(e.files, path) {
			e.files = append(e.files, path)
		}
	}
}

// Run returns when ctx ends or the game does so by itself, with no process or file left behind.
func Run(ctx context.Context, config Config) (err error) {
	temp, err := os.MkdirTemp("", "tickwork-dev-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	s := &session{Config: config, tool: newGoTool(config, temp), afresh: make(chan struct{}, 1)}
	p, err := s.tool.list(ctx)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	s.project.Store(p)
	if s.watcher, err = newWatcher(); err != nil {
		return err
	}
	defer s.watcher.close()
	if config.Page != nil {
		s.stage, err = newBrowser(*config.Page, s.say)
	} else {
		s.stage, err = newDesktop(config, p)
	}
	if err != nil {
		return err
	}
	defer s.stage.close()
	defer func() { s.current.stop() }()
	s.say("building %s", p.main)
	return s.loop(ctx)
}

// loop gathers edits, and starts an update once they pause. Another edit cuts that short.
func (s *session) loop(ctx context.Context) error {
	var (
		fresh  = edits{since: time.Now(), code: true}
		quiet  <-chan time.Time
		done   chan error // while an update runs
		cancel = func() {}
		buried *game
	)
	defer func() {
		if cancel(); done != nil {
			<-done
		}
	}()
	for {
		if done == nil && quiet == nil && !fresh.since.IsZero() {
			s.todo.add(fresh)
			work, stop := context.WithCancel(ctx)
			result := make(chan error, 1)
			fresh, done, cancel = edits{}, result, stop
			go func() {
				defer stop()
				result <- s.update(work)
			}()
		}
		var ended, visit <-chan struct{}
		if done == nil {
			if visit = s.stage.visits(); s.current != buried {
				ended = s.current.ended
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case path := <-s.watcher.paths:
			if role := s.project.Load().roleOf(path); role != noRole {
				fresh.add(edits{since: time.Now(), code: role == codeRole, answer: role == codeRole, files: []string{path}})
				if quiet = time.After(quietTime); role != looseRole { // which the game itself may have written
					cancel()
				}
			}
		case err := <-s.watcher.errors:
			s.say("an edit may have been missed: %v", err)
			fresh.add(edits{since: time.Now(), code: true, answer: true})
		case <-quiet:
			quiet = nil
		case <-s.afresh:
			fresh.add(edits{since: time.Now(), launch: true, afresh: true})
		case <-visit:
			fresh.add(edits{since: time.Now(), launch: true})
		case err := <-done:
			if done = nil; errors.Is(err, errQuit) {
				return nil
			} else if err != nil {
				return err
			}
		case <-ended:
			if buried = s.current; buried.quit() {
				return nil
			}
			s.say("%s\nits state is kept for the next start", s.project.Load().explain(buried.lastWords()))
		}
	}
}

// say prints a line, and indents any that follow it.
func (s *session) say(format string, args ...any) {
	text := strings.TrimSpace(fmt.Sprintf(format, args...))
	_, _ = fmt.Fprintf(s.Stdout, "tickwork: %s\n", strings.ReplaceAll(text, "\n", "\n    "))
}

// The window shows a fault of each kind until it is mended.
type faultKind int

const (
	buildFault faultKind = iota
	assetFault
	panicFault
	faultKinds
)

// fault prints a fault and shows it in the window. With no text it takes the last one back.
func (s *session) fault(kind faultKind, text string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.faults[kind] = text; text != "" {
		s.say("%s", text)
	}
	shown := slices.DeleteFunc(slices.Clone(s.faults[:]), func(text string) bool { return text == "" })
	s.current.send(dev.Message{Kind: dev.Show, Text: strings.Join(shown, "\n")})
}
