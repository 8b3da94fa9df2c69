package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"

	"github.com/tickwork/tickwork/cmd/demo/internal/view"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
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

// windowConfig adds the command line's script, recording and ending to the view.
func windowConfig(p *play) (host.Config, error) {
	v, err := view.New(p.game)
	if err != nil {
		return host.Config{}, fmt.Errorf("%w: %w", errArt, err)
	}
	v.Scripted = p.script.End() > 0
	config := v.Config()
	config.Playback = p.playback
	update, draw := config.Update, config.Draw
	left := p.ticks
	if p.playback != nil && left > p.playback.Info().Ticks {
		left = p.playback.Info().Ticks
	}
	ended := func() bool { return left == 0 || left > 0 && p.playback != nil && p.playback.Err() != nil }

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
	config.Update = func(current *host.Host) {
		h = current
		if p.screenshot != "" { // no one is watching, so the ticks need not take their time
			h.Loop().SetSpeed(engine.MaxSpeed)
			h.Follow(village.Hero(h.World()))
		} else {
			update(h)
		}
		if ended() {
			h.Loop().Pause()
		}
	}
	config.Draw = func(f *host.Frame) {
		if h == nil || !ended() {
			draw(f)
		} else if p.screenshot == "" {
			draw(f)
			h.Quit(nil)
		} else {
			f.Camera.MoveTo(f.Position(village.Hero(f.World)))
			f.Begin(f.Camera)
			draw(f)
			h.Quit(writeScreenshot(f, p.screenshot))
		}
	}
	return config, nil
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
