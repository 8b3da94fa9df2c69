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
	v, config, err := windowConfig(p)
	if err != nil {
		return err
	}
	if !p.mute && p.screenshot == "" {
		start := config.Start
		config.Start = func(h *host.Host) { // only now, so that a machine with no display hears nothing of sound
			start(h)
			mixer, err := audio.Open(audio.Config{Files: assets.Sounds(), Report: func(err error) { p.say("%v", err) }})
			if err != nil {
				h.Quit(err)
				return
			}
			v.PlayOn(mixer)
		}
	}
	return host.Run(p.game.Game, config)
}

// windowConfig adds the command line's script, recording and ending to the view.
func windowConfig(p *play) (*view.View, host.Config, error) {
	v, err := view.New(p.game)
	if err != nil {
		return nil, host.Config{}, fmt.Errorf("%w: %w", errArt, err)
	}
	v.Scripted = p.script.End() > 0
	config := v.Config()
	config.Playback = p.playback
	var h *host.Host
	config.Start = func(started *host.Host) { h, p.opened = started, true }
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
			h.Quit(about(p.match.name, p.match.Err()))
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
	return v, config, nil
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
