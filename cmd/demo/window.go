package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/cmd/demo/internal/view"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
)

var (
	errArt        = errors.New("cannot draw the level")
	errScreenshot = errors.New("cannot write the screenshot")
)

// runWindow plays p in a window until the player closes it, or p.ticks have run.
// Loading, recording, saving and standard output are the caller's work.
func runWindow(p *play) error {
	config, err := windowConfig(p)
	if err != nil {
		return err
	}
	return host.Run(p.game.Game, config)
}

// A speaker has the one mixer of a run. It opens that only with the window, so that
// a machine with no display hears nothing of sound.
type speaker struct {
	say   func(format string, args ...any)
	mute  bool
	mixer *audio.Mixer
}

func (s *speaker) play(v *view.View) (err error) {
	if s.mixer == nil && !s.mute {
		s.mixer, err = audio.Open(audio.Config{Files: assets.Sounds(), Report: func(err error) { s.say("%v", err) }})
	}
	if s.mixer != nil {
		v.PlayOn(s.mixer)
	}
	return err
}

func viewOf(p *play, sound *speaker) (*view.View, host.Config, error) {
	v, err := view.New(p.game)
	if err != nil {
		return nil, host.Config{}, fmt.Errorf("%w: %w", errArt, err)
	}
	config := v.Config()
	config.Start = func(h *host.Host) {
		p.opened = true
		if err := sound.play(v); err != nil {
			h.Quit(err)
		}
	}
	return v, config, nil
}

// windowConfig adds the command line's script, recording and ending to the view.
func windowConfig(p *play) (host.Config, error) {
	v, config, err := viewOf(p, &speaker{say: p.say, mute: p.mute || p.screenshot != ""})
	if err != nil {
		return config, err
	}
	v.Scripted, config.Playback = p.script.End() > 0, p.playback
	var h *host.Host
	start := config.Start
	config.Start = func(started *host.Host) {
		h = started
		start(h)
	}
	pace := paceAlone
	if p.match != nil {
		pace = paceMatch
	}
	ended := pace(p, &config)

	draw := config.Draw
	config.Draw = func(f *host.Frame) {
		switch {
		case h == nil || !ended():
			draw(f)
		case p.match != nil && p.match.Err() != nil:
			h.Quit(p.match.Err())
		case p.screenshot == "":
			draw(f)
			h.Quit(nil)
		default:
			f.Camera.MoveTo(f.Position(v.Followed()))
			f.Begin(f.Camera)
			draw(f)
			h.Quit(writeScreenshot(f, p.screenshot))
		}
	}
	return config, nil
}

// paceAlone feeds the script to a game that is played alone, and stops it after p.ticks.
func paceAlone(p *play, config *host.Config) (ended func() bool) {
	left := p.ticks
	if p.playback != nil && left > p.playback.Info().Ticks {
		left = p.playback.Info().Ticks
	}
	ended = func() bool { return left == 0 || left > 0 && p.playback != nil && p.playback.Err() != nil }

	var h *host.Host
	config.Loop.BeforeTick = func() {
		h.Submit(p.script.Next(h.World())...)
		if left > 0 {
			left--
			if left == 0 {
				h.Loop().Pause()
			}
		}
	}
	update := config.Update
	config.Update = func(current *host.Host) {
		h = current
		if p.screenshot != "" { // no one is watching, so the ticks need not take their time
			h.Loop().SetSpeed(engine.MaxSpeed)
			h.Follow(p.game.Hero())
		} else {
			update(h)
		}
		if ended() {
			h.Loop().Pause()
		}
	}
	return ended
}

// paceMatch feeds the script to a match, whose session knows when to stop.
func paceMatch(p *play, config *host.Config) (ended func() bool) {
	update := config.Update
	config.Update = func(h *host.Host) {
		p.sendScript()
		update(h)
	}
	config.NoNotice = p.screenshot != ""
	return p.matchEnded
}

func writeScreenshot(f *host.Frame, path string) error {
	f.Flush()
	var file bytes.Buffer
	err := png.Encode(&file, f.Screen)
	if err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o644)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errScreenshot, err)
	}
	return nil
}
