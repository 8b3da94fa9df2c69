package main

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
)

// With -worlds the server steps games itself, and there is no relay.

// play runs one match until its clock is closed. Only its goroutine touches the
// game: the players' commands reach it through inbox.
func play(seed uint64, clock <-chan struct{}, inbox <-chan events.Command) string {
	game := engine.New(engine.Config{Rate: rate, Seed: seed}, rules)
	var commands []events.Command
	for range clock {
		for commands = commands[:0]; len(inbox) > 0; {
			commands = append(commands, <-inbox)
		}
		game.Step(commands...)
	}
	return fmt.Sprintf("match %d: score %d at tick %d", seed, *Score.Get(game.World()), game.World().Tick())
}

// serve gives each match three shots, and a tick for each call of wait.
func serve(out io.Writer, matches, ticks int, wait func()) error {
	clocks, results := make([]chan struct{}, matches), make([]string, matches)
	var running sync.WaitGroup
	for i := range matches {
		inbox := make(chan events.Command, 64)
		for range 3 {
			inbox <- Shoot.For(events.Broadcast, ecs.Tag{})
		}
		clocks[i] = make(chan struct{}, 1)
		running.Go(func() { results[i] = play(uint64(i), clocks[i], inbox) })
	}
	for range ticks {
		wait()
		for _, clock := range clocks {
			clock <- struct{}{}
		}
	}
	for _, clock := range clocks {
		close(clock)
	}
	running.Wait()
	_, err := fmt.Fprintln(out, strings.Join(results, "\n"))
	return err
}
