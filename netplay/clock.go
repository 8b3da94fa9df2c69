package netplay

import (
	"math"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

const (
	// clockSamples is how many of the latest round trips the clock goes by.
	clockSamples = 16
	// The drawn time follows its target at most maxSlew faster or slower than real
	// time, unless it is off by more than maxDrift.
	maxSlew  = 0.05
	maxDrift = 250 * time.Millisecond
	// margin, in ticks, allows for timers and frames that are a little late.
	margin = 0.5
)

// A clock relates the session's time to the match's ticks.
//
// It needs no common time with the relay. What matters is what the relay's clock
// will read when a message sent now arrives, which is now+up, and what it read
// when a message arriving now was sent, which is now+down.
type clock struct {
	rate       int // ticks in a second
	start      *wire.Start
	ups, downs []time.Duration
	up, down   time.Duration // for all but the slowest eighth of messages
	roundTrip  time.Duration
	shown      float64 // the tick to draw, with its fraction
	set        bool    // shown has been set from the present start
}

// known reports whether the match is running, and the clock can tell its tick.
func (c *clock) known() bool { return c.start != nil && len(c.ups) > 0 }

// forget follows a new connection, which may be to another relay.
func (c *clock) forget() { c.start, c.ups, c.downs = nil, c.ups[:0], c.downs[:0] }

func (c *clock) begin(start *wire.Start) { c.start, c.set = start, false }

func (c *clock) sample(pong *wire.Pong, now time.Duration) {
	if len(c.ups) == clockSamples {
		c.ups, c.downs = slices.Delete(c.ups, 0, 1), slices.Delete(c.downs, 0, 1)
	}
	c.ups, c.downs = append(c.ups, pong.Now-pong.Sent), append(c.downs, pong.Now-now)
	ups, downs := slices.Sorted(slices.Values(c.ups)), slices.Sorted(slices.Values(c.downs))
	last := len(ups) - 1
	slow := last * 7 / 8
	c.up, c.down, c.roundTrip = ups[slow], downs[last-slow], ups[last/2]-downs[last-last/2]
}

func (c *clock) ticks(d time.Duration) float64 { return d.Seconds() * float64(c.rate) }

// tickAt returns the match's tick, with its fraction, at a time on the relay's clock.
func (c *clock) tickAt(t time.Duration) float64 {
	return float64(c.start.Tick) + c.ticks(t-c.start.At)
}

// reachable returns the first tick that a command sent now is in time for.
func (c *clock) reachable(now time.Duration) int64 { return int64(c.tickAt(now+c.up)+margin) + 1 }

// advance moves the drawn time on. With no prediction it keeps just behind the
// ticks that arrive. Otherwise it runs ahead until a command can make the next
// tick, or as far as prediction allows: the rest of the way is the input delay.
func (c *clock) advance(now, elapsed, prediction time.Duration) {
	step := c.ticks(elapsed)
	c.shown += step
	target := c.tickAt(now+c.down) - margin
	if prediction > 0 {
		target = min(c.tickAt(now+c.up)+margin+1, c.tickAt(now+c.down+prediction))
	}
	if drift := target - c.shown; math.Abs(drift) > c.ticks(maxDrift) || !c.set {
		c.shown, c.set = target, len(c.ups) >= clockSamples/4
	} else {
		c.shown += min(max(drift, -step*maxSlew), step*maxSlew)
	}
}
