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
	recording, err := startRecording(play.game.Game, o.record)
	if err != nil {
		return err
	}
	playErr := p.advance(play, o)
	if playErr == nil && play.playback != nil {
		playErr = p.judgeReplay(o.replay, play.playback)
	}
	// A failure to write one file is no reason to lose the others.
	played := playErr == nil || errors.Is(playErr, errScreenshot)
	err = both(playErr, recording.finish(played))
	if played && o.save != "" {
		err = both(err, play.game.SaveFile(o.save))
	}
	if err != nil {
		return err
	}
	out.summary(report.Summarize(play.game))
	return about("standard output", out.err)
}

// both is errors.Join on one line.
func both(a, b error) error {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return fmt.Errorf("%w; %w", a, b)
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
	if err != nil && play.game.World().Tick() == start && !errors.Is(err, errArt) && !errors.Is(err, errScreenshot) {
		return fmt.Errorf("%w: %w", errNoWindow, err)
	}
	return err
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
