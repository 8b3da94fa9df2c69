package engine

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// MaxSpeed is the highest that [Loop.SetSpeed] takes.
const MaxSpeed = 1000

// LoopConfig sets up a [Loop]. The zero value is valid.
type LoopConfig struct {
	// MaxCatchUp is the most ticks that one Advance runs at normal speed; above
	// that speed it grows in proportion. Zero means 5.
	MaxCatchUp int
	// BeforeTick, if set, is called before each tick, so that a script or a bot
	// can Submit commands for exactly that tick. Pause makes that tick the last.
	BeforeTick func()
}

// A Loop turns real time into whole ticks. Pause and speed change how many ticks
// run, never what a tick does. It reads no clock: the caller gives it the time.
type Loop struct {
	game       *Game
	maxCatchUp int
	beforeTick func()
	speed      float64
	paused     bool
	resumed    bool   // and no tick has run since
	owed       uint64 // billionths of a tick
	dropped    int64
	epoch      uint64 // the world's, at the last tick
	playback   *Playback
}

// NewLoop returns a running loop at normal speed.
func NewLoop(game *Game, config LoopConfig) *Loop {
	if config.MaxCatchUp <= 0 {
		config.MaxCatchUp = 5
	}
	return &Loop{game: game, maxCatchUp: config.MaxCatchUp, beforeTick: config.BeforeTick, speed: 1, epoch: game.world.Epoch()}
}

// Submit keeps commands for the game's next tick, however many frames away that
// is. Each is applied exactly once. They wait in the game, so a save or a snapshot
// holds them. A load or a restore puts its own in their place, and a rewind or a
// seek drops them. Submit panics if a command's type is not declared.
func (l *Loop) Submit(commands ...events.Command) {
	l.game.check(commands)
	for _, c := range commands {
		if local, ok := l.game.queue.FromLocalPlayer(bus.Command(c)); ok {
			l.game.waiting = append(l.game.waiting, events.Command(local))
		}
	}
}

// SubmitFirst is [Loop.Submit] for commands that go before those that wait, such as
// the state of held keys, which is known only when the tick begins.
func (l *Loop) SubmitFirst(commands ...events.Command) {
	earlier := len(l.game.waiting)
	l.Submit(commands...)
	waiting := l.game.waiting
	slices.Reverse(waiting[:earlier]) // three reversals swap the two parts in place
	slices.Reverse(waiting[earlier:])
	slices.Reverse(waiting)
}

// Waiting returns the commands that the next tick will apply, for a view that shows
// the orders given in a pause. The slice is for reading, until the game changes.
func (l *Loop) Waiting() []events.Command { return slices.Clip(l.game.waiting) }

// Advance runs the whole ticks that elapsed pays for, and returns how many. What
// exceeds the cap is dropped and counted, so that a stall causes no spiral.
// While paused it runs none and owes none.
func (l *Loop) Advance(elapsed time.Duration) (ticks int) {
	if l.paused {
		return 0
	}
	const longest = 1 << 62
	owed, fraction := l.game.world.Span(time.Duration(math.Round(min(float64(max(elapsed, 0))*l.speed, longest))))
	l.owed += fraction
	owed += int64(l.owed / core.Nano)
	l.owed %= core.Nano
	if limit := int64(min(math.Ceil(float64(l.maxCatchUp)*max(l.speed, 1)), math.MaxInt32)); owed > limit {
		l.dropped += owed - limit
		owed = limit
	}
	for int64(ticks) < owed && !l.paused && l.tick() {
		ticks++
	}
	return ticks
}

// StepOnce pauses the loop and runs one tick.
func (l *Loop) StepOnce() {
	l.paused = true
	l.tick()
}

func (l *Loop) tick() bool {
	if l.beforeTick != nil {
		l.beforeTick()
	}
	epoch := l.game.world.Epoch()
	if l.playback == nil {
		l.game.Step()
	} else if !l.playback.Next() {
		l.playback, l.paused = nil, true
		return false
	}
	l.epoch, l.resumed = epoch, false
	return true
}

// Play takes the ticks from a playback of the loop's game, and discards submitted
// commands meanwhile. When the playback ends or fails the loop pauses, and
// resuming it plays on live. Nil goes back to live play at once.
func (l *Loop) Play(playback *Playback) { l.playback = playback }

// Pause stops Advance from running ticks.
func (l *Loop) Pause() { l.paused = true }

// Resume undoes [Loop.Pause]. The time spent paused is not made up.
func (l *Loop) Resume() { l.paused, l.resumed = false, l.resumed || l.paused }

// Paused reports whether the loop is paused.
func (l *Loop) Paused() bool { return l.paused }

// SetSpeed sets the game seconds in a real second. It panics unless speed is
// above 0 and at most [MaxSpeed].
func (l *Loop) SetSpeed(speed float64) {
	if !(speed > 0 && speed <= MaxSpeed) {
		panic(fmt.Sprintf("engine: a speed of %v is out of range; use more than 0 up to %d, or Pause", speed, MaxSpeed))
	}
	l.speed = speed
}

// Speed returns the game seconds in a real second.
func (l *Loop) Speed() float64 { return l.speed }

// Fraction returns where to draw between the state before the last tick, at 0,
// and the present one, at 1: it is the part of a tick that is left over. While
// paused, and from a pause or a restore until the next tick, it is 1, so a picture
// never goes backwards.
func (l *Loop) Fraction() float64 {
	if l.paused || l.resumed || l.epoch != l.game.world.Epoch() {
		return 1
	}
	return float64(l.owed) / float64(core.Nano)
}

// Dropped returns the number of ticks that the cap has dropped.
func (l *Loop) Dropped() int64 { return l.dropped }
