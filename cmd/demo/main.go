// Demo is a small village game on the Tickwork engine. With no flags it opens a
// window; -help lists the flags, and docs/demo.md explains them.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/engine"
)

// Exit statuses besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(program{os.Stdin, os.Stdout, os.Stderr, runWindow}.main(arguments())) }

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

func (p program) run(o options) (err error) {
	play, err := prepare(o, p.stdin)
	if err != nil {
		return err
	}
	play.say = p.say
	for _, name := range slices.Sorted(maps.Keys(o.costs)) {
		if !slices.Contains(play.game.Level.Terrains(name), 1) {
			p.say("-cost: the level has no cell of %q", name)
		}
	}
	if err := checkSavePath(o.save); err != nil {
		return about(o.save, err)
	}
	if o.serve != "" {
		address, stop, serveErr := p.serve(o.serve)
		if serveErr != nil {
			return serveErr
		}
		defer func() { err = both(err, stop()) }()
		o.relays, o.join = []string{address}, []string{address + servedMatch}
	}
	out := &output{to: p.stdout, json: o.json}
	if o.hasLobby() {
		err = p.runLobby(play, o, out)
	} else {
		err = p.runOne(play, o, out)
	}
	if err != nil {
		return err
	}
	out.summary(report.Summarize(play.confirmed))
	return about("standard output", out.err)
}

// runOne plays one game to its end, and writes its files.
func (p program) runOne(play *play, o options, out *output) error {
	recording, err := p.begin(play, o)
	if err != nil {
		return err
	}
	report.Follow(play.confirmed, out.entry)
	playErr := p.advance(play, o)
	if playErr == nil && play.playback != nil {
		playErr = p.judgeReplay(o.replay, play.playback)
	}
	// A failure to write one file is no reason to lose the others.
	played := playErr == nil || errors.Is(playErr, errScreenshot)
	err = both(playErr, recording.finish(played))
	if played && o.save != "" {
		err = both(err, play.confirmed.SaveFile(o.save))
	}
	if err != nil {
		return err
	}
	if tick := play.confirmed.World().Tick(); play.match != nil && o.ticks > 0 && tick > o.ticks {
		p.say("the match was past tick %d already, so this is tick %d", o.ticks, tick)
	}
	return nil
}

// begin starts the recording, and joins the match, if there is either. Finishing
// the recording leaves the match.
func (p program) begin(play *play, o options) (*recording, error) {
	r := &recording{held: new(bytes.Buffer), end: func() error { return nil }}
	if !o.inMatch() && o.record != "" {
		recorder, err := play.game.Record(r, engine.RecordConfig{})
		if err != nil {
			return nil, about(o.record, err)
		}
		r.end = recorder.Close
	}
	if err := r.open(o.record); err != nil || !o.inMatch() {
		return r, err
	}
	var record io.Writer
	if o.record != "" {
		record = r
	}
	if err := p.join(play, o, record); err != nil {
		return nil, both(err, r.finish(false))
	}
	r.end = play.match.Close
	return r, nil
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
	switch {
	case o.headless && play.match != nil:
		return runMatchHeadless(play)
	case o.headless:
		runHeadless(play)
		return nil
	}
	return blameWindow(play, p.window(play))
}

// blameWindow marks an error that came before the window had opened.
func blameWindow(play *play, err error) error {
	if err != nil && !play.opened && !errors.Is(err, errArt) {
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
