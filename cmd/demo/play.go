package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/orders"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/level"
)

// A play is a game with all its input read, ready to run with or without a window.
type play struct {
	// game is the one to step and to draw, and confirmed the one to report on and to
	// save. They differ only in a match.
	game, confirmed *village.Game
	match           *match
	// script.Next(world) gives the commands to add to the next tick. It may be empty.
	script orders.Script
	// playback, unless it is nil, supplies the ticks.
	playback *engine.Playback
	// ticks is how many more to run, or untilDone.
	ticks int64
	// screenshot, unless it is empty, is the PNG file to write after ticks.
	screenshot string
	mute       bool
	// opened is set once the window has shown.
	opened bool
	say    func(format string, args ...any)
}

const untilDone = -1

// prepare reads every input file, so that a bad one is found before any is written.
func prepare(o options, stdin io.Reader) (p *play, err error) {
	p = &play{ticks: o.ticks, screenshot: o.screenshot, mute: o.mute}
	p.game, err = newVillage(o)
	if err != nil {
		return nil, err
	}
	p.confirmed = p.game
	switch w := p.game.World(); {
	case o.tour:
		p.script, err = orders.Tour(w)
	case o.script == "-":
		p.script, err = orders.Parse(w, "standard input", stdin)
	case o.script != "":
		p.script, err = readFile(o.script, func(r io.Reader) (orders.Script, error) { return orders.Parse(w, o.script, r) })
	case o.replay != "":
		p.playback, err = readFile(o.replay, func(r io.Reader) (*engine.Playback, error) {
			playback, err := p.game.Replay(r)
			return playback, about(o.replay, cmp.Or(errors.Unwrap(err), err)) // without the engine's preamble
		})
	}
	if err == nil && o.load != "" {
		err = p.game.LoadFile(o.load)
	}
	return p, err
}

func newVillage(o options) (g *village.Game, err error) {
	config := village.Config{Seed: o.seed, Villagers: int(o.villagers), Wood: int(o.wood), Radius: o.radius, Costs: o.costs}
	loader := level.Loader{
		Solid:    level.Marks{Layers: o.solid, Classes: o.solid, Properties: o.solid},
		Passable: []string{"hero", "villager"},
	}
	if o.level == "" {
		config.Level, err = loader.Load(assets.FS(), assets.Level)
	} else {
		config.Level, err = loader.LoadFile(o.level)
	}
	if err != nil {
		return nil, err
	}
	g, err = village.New(config)
	return g, about(o.level, err)
}

func readFile[T any](path string, read func(io.Reader) (T, error)) (content T, err error) {
	f, err := os.Open(path)
	if err != nil {
		return content, err
	}
	defer f.Close() //nolint:errcheck // the file was only read
	return read(f)
}

// about puts a file's name before an error, unless that is nil.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

// runHeadless steps the game as fast as it can.
func runHeadless(p *play) {
	for done := int64(0); done != p.ticks && p.step(); done++ {
	}
}

// step runs one tick, unless the play has ended by itself.
func (p *play) step() bool {
	w, hero := p.game.World(), village.Hero(p.game.World())
	switch {
	case p.playback != nil:
		return p.playback.Next()
	case p.ticks != untilDone || w.Tick() < p.script.End():
		p.game.Step(p.script.Next(w)...)
	case village.NeedsPlayer(w, hero):
		p.game.Step(behaviors.Cancel.For(hero, ecs.Tag{}))
	case len(script.Runs(w, hero)) > 0: // the hero's action is a run too
		p.game.Step()
	default:
		return false
	}
	return true
}
