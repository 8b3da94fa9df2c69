// Demo is a small village game on the Tickwork engine. With no flags it opens a
// window; -help lists the flags, and docs/demo.md explains them.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/engine"
)

// Exit statuses besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(program{os.Stdin, os.Stdout, os.Stderr, runWindow}.main(os.Args[1:])) }

// A program is the demo with its surroundings.
type program struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	window         func(*play) error
}

// errNoWindow marks a window that failed before its first tick.
var errNoWindow = errors.New("cannot open a window")

func (p program) main(args []string) (status int) {
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printHelp(p.stdout)
		return 0
	case err != nil:
		p.say("%v (see -help)", err)
		return exitUsage
	case o.version:
		_, err = fmt.Fprintln(p.stdout, describeBuild())
	default:
		err = p.run(o)
	}
	if errors.Is(err, errNoWindow) {
		if len(args) == 0 {
			p.say("no display, so the tour plays headless (%v)", err)
			return p.main([]string{"-headless", "-tour"})
		}
		err = fmt.Errorf("%w; with no display, add -headless", err)
	}
	if err != nil {
		p.say("%v", err)
		return exitFailure
	}
	return 0
}

// say writes one line to standard error, where a failure has no one left to tell.
func (p program) say(format string, args ...any) {
	_, _ = fmt.Fprintln(p.stderr, "demo:", report.OneLine(fmt.Sprintf(format, args...)))
}

func (p program) run(o options) error {
	play, err := prepare(o, p.stdin)
	if err != nil {
		return err
	}
	if err := checkSavePath(o.save); err != nil {
		return about(o.save, err)
	}
	out := &output{to: p.stdout, json: o.json}
	report.Follow(play.game.World(), out.entry)
	err = record(play, o.record, func() error { return p.advance(play, o) })
	if err == nil && play.playback != nil {
		err = p.judgeReplay(o.replay, play.playback)
	}
	if err == nil && o.save != "" {
		err = play.game.SaveFile(o.save)
	}
	if err != nil {
		return err
	}
	out.summary(report.Summarize(play.game))
	return about("standard output", out.err)
}

// checkSavePath finds a path that cannot take a save before the play, not after it.
func checkSavePath(path string) error {
	if path == "" {
		return nil
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		_, err = os.Stat(filepath.Dir(path))
		return err
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("not a regular file; give -save a file's name")
	}
	return nil
}

func (p program) advance(play *play, o options) error {
	if o.headless {
		runHeadless(play)
		return nil
	}
	start := play.game.World().Tick()
	err := p.window(play)
	if err != nil && play.game.World().Tick() == start && !errors.Is(err, errArt) && !errors.As(err, new(*os.PathError)) {
		return fmt.Errorf("%w: %w", errNoWindow, err)
	}
	return err
}

// record calls run, and writes a recording of it unless path is empty.
func record(play *play, path string, run func() error) error {
	if path == "" {
		return run()
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	recorder, err := play.game.Record(f, engine.RecordConfig{})
	if err != nil {
		return cmp.Or(about(path, err), f.Close())
	}
	return cmp.Or(run(), about(path, recorder.Close()), f.Close())
}

func (p program) judgeReplay(path string, playback *engine.Playback) error {
	switch info := playback.Info(); {
	case playback.Err() != nil:
		return about(path, playback.Err())
	case !info.Checkable:
		p.say("%s: another version made this recording, so its hashes were not checked", path)
	case !info.Complete:
		p.say("%s: the recording is cut short, and ends after %d ticks", path, info.Ticks)
	}
	return nil
}
