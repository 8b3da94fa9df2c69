// Server steps many worlds at once with no window, each on a goroutine of its own.
// It does not link Ebitengine.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

const rate = 100

// Definitions hold no state, so all matches share them.
var (
	Score = ecs.NewResource[int]("score")
	Shoot = events.New[ecs.Tag]("shoot")
	Land  = events.New[int]("land")
)

func rules(w *ecs.World) {
	w.Use(Score, Shoot, Land)
	Shoot.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		systems.After(w, 100*time.Millisecond, Land.To(events.Broadcast, 1+w.Rand().IntN(10)))
	})
	Land.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) { *Score.Get(w) += e.Data })
}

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

func main() {
	ticker := time.NewTicker(time.Second / rate)
	if err := serve(os.Stdout, 8, rate, func() { <-ticker.C }); err != nil {
		log.Fatal(err)
	}
}
