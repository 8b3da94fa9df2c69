package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tickwork/tickwork/internal/dev"
)

// errQuit says that the game has ended as it should, as when its window is closed.
var errQuit = errors.New("the game has ended")

// A program is one build of the game.
type program struct {
	path     string
	project  *project
	embedded contents
	ran      bool
}

// update brings the running game up to date with the files. If ctx ends first, what is
// left stays in s.todo. An error ends the session.
func (s *session) update(ctx context.Context) error {
	if s.todo.code {
		s.current.send(dev.Message{Kind: dev.Busy})
		defer s.current.send(dev.Message{Kind: dev.Idle})
	}
	p, err := s.tool.list(ctx)
	if err != nil {
		p = s.project.Load()
	}
	s.project.Store(p)
	if err := s.watcher.watch(p.roots); err != nil {
		return err
	}
	disk := s.assets.read(p, s.todo.files)
	if s.todo.code {
		if err == nil {
			err = s.build(ctx, p, disk)
		}
		if ctx.Err() != nil {
			return nil
		}
		if err != nil && (s.todo.answer || s.program == nil) {
			s.fault(buildFault, "build failed\n"+err.Error())
		}
		if err != nil && s.program == nil {
			s.say("the game starts once an edit mends that")
		}
		s.todo.code, s.todo.answer = err != nil, err == nil && s.todo.answer
		if err != nil && (s.program == nil || !s.program.ran) {
			return nil
		}
	}
	return s.refresh(ctx, disk)
}

func (s *session) build(ctx context.Context, p *project, disk contents) error {
	path, err := s.tool.build(ctx, p)
	if err != nil {
		return err
	}
	if s.program != nil && !s.program.ran {
		_ = os.Remove(s.program.path) // or else it goes with its folder
	}
	s.program = &program{path: path, project: p, embedded: disk}
	return nil
}

// refresh gives the game the latest program, and as many of the files as it takes.
func (s *session) refresh(ctx context.Context, disk contents) error {
	a := &s.assets
	wanted, loose := a.sift(s.project.Load(), disk, s.todo.files)
	if s.program.ran && !s.todo.launch {
		loose = s.offer(ctx, wanted, loose)
	}
	// A file that fails must hold up neither the other files nor the code.
	tries := []contents{wanted, a.withoutRefused(wanted), a.inUse}
	var failure error
	for i, files := range tries {
		if slices.ContainsFunc(tries[:i], func(tried contents) bool { return maps.Equal(tried, files) }) {
			continue
		}
		changed := slices.Concat(files.changedFrom(a.inUse), loose)
		if s.program.ran && !s.todo.launch && len(changed) == 0 && (s.current.alive() || failure == nil) {
			break
		}
		err := s.takeOver(ctx, files, changed)
		switch {
		case ctx.Err() != nil && err != nil:
			return nil
		case errors.Is(err, errQuit):
			return err
		case err == nil:
			a.inUse, failure = files, nil
			a.accept(changed)
		default:
			a.refuse(changed, s.project.Load().explain(err.Error()))
			failure = err
			continue
		}
		break
	}
	if failure != nil && (!s.program.ran || !s.current.alive()) {
		clear(a.refused) // the fault may well lie in the code
		s.fault(buildFault, "build failed: the game stopped at once\n"+s.project.Load().explain(failure.Error()))
	}
	s.todo = edits{code: s.todo.code}
	s.reportAssets(ctx)
	return nil
}

// offer lets the running game take the changed files that need no new process. It
// returns the loose files that do need one.
func (s *session) offer(ctx context.Context, wanted contents, loose []string) []string {
	a := &s.assets
	taken := func(path, content string) bool {
		if !mayBeNumbers(path, content) {
			return false
		}
		answer, err := s.current.ask(ctx, dev.Message{Kind: dev.Offer, Text: filepath.ToSlash(path), Content: []byte(content)}, dev.Taken, dev.Passed)
		switch {
		case err != nil || answer.Kind == dev.Passed:
			return false
		case answer.Text != "":
			a.refused[path] = refusal{content, answer.Text}
		default:
			delete(a.refused, path)
			s.say("tuned %s at tick %d", s.project.Load().short(path), answer.Tick)
		}
		return true
	}
	for _, path := range wanted.changedFrom(a.inUse) {
		if content, ok := wanted[path]; !ok || !taken(path, content) {
			continue
		} else if _, bad := a.refused[path]; bad {
			wanted.take(path, a.inUse)
		} else {
			a.inUse[path] = content
		}
	}
	return slices.DeleteFunc(loose, func(path string) bool { return taken(path, readFile(path)) || !isMedia(path) })
}

// reportAssets tells of the files that are bad, once their writers have had time to finish.
func (s *session) reportAssets(ctx context.Context) {
	byCause := map[string][]string{}
	for _, path := range s.assets.stillRefused() {
		cause := s.assets.refused[path].cause
		byCause[cause] = append(byCause[cause], s.project.Load().short(path))
	}
	var lines []string
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		lines = append(lines, fmt.Sprintf("cannot use %s, so the game stays as it was: %s", few(byCause[cause]), cause))
	}
	text := strings.Join(lines, "\n")
	if text == s.assets.reported {
		return
	}
	if text != "" {
		select {
		case <-ctx.Done():
			return
		case <-time.After(writingTime):
		}
	}
	s.assets.reported = text
	s.fault(assetFault, text)
}

// few lists the first names.
func few(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
