// Package bots fills relays with matches of players who send numbered commands,
// and checks what comes back: that each command takes effect once and in order,
// that all players see it on the same tick, and that they end in one hash.
//
//   - Join: [Start]. Play: [Fleet.Run], [Fleet.RunUntil]. End: [Fleet.Finish].
//   - Measure: [Fleet.Measure].
package bots

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
)

// Config sets up a [Fleet].
type Config struct {
	Matches, Players int
	// URLs returns where a player of a match connects. Both count from zero.
	URLs func(match, player int) []string
	// Every is the time between a player's commands. Zero sends none.
	Every time.Duration
	// Frame is the time between looks at the connections, and so the grain of the figures.
	Frame time.Duration
	// Ballast is the bytes that are added to each match's state.
	Ballast int
	// Patience and Transport are as in [netplay.Config].
	Patience  time.Duration
	Transport netplay.Transport
}

// A Fleet is the bots of some matches. Only one goroutine may use it.
type Fleet struct {
	config  Config
	secret  string // of the keys, without which bots would be one machine's player
	bots    []*bot
	marks   [][]Mark // for each match, as the first of its bots to get there saw them
	last    time.Time
	fault   error
	ending  bool
	delays  []time.Duration
	longest time.Duration
}

type bot struct {
	*netplay.Session
	match   int
	due     time.Time   // of its next command
	sent    []time.Time // of each command
	ended   bool        // it has sent its last
	seen    int         // marks
	numbers map[int]int // each player's last
	lasts   int
	hash    engine.Hash // after the last command of the match
	tick    int64
	moved   time.Time
}

// Start has every bot begin to connect.
func Start(config Config) (*Fleet, error) {
	f := &Fleet{config: config, secret: rand.Text(), marks: make([][]Mark, config.Matches), last: time.Now()}
	for i := range config.Matches * config.Players {
		b := &bot{match: i / config.Players, numbers: map[int]int{}}
		var err error
		b.Session, err = netplay.Join(f.NewGame, netplay.Config{
			URLs: config.URLs(b.match, i%config.Players), Key: fmt.Sprint(f.secret, i), Players: config.Players, Spectators: 1,
			Patience: config.Patience, Transport: config.Transport,
			OnDesync: func(d netplay.Desync) { f.fail(b, "it is %v", d) },
		})
		if err != nil {
			f.Close()
			return nil, err
		}
		marked.Observe(b.Confirmed().World(), func(e events.Effect[Mark]) { f.check(b, e.Data) })
		f.bots = append(f.bots, b)
	}
	return f, nil
}

// NewGame returns the bots' game, for another peer.
func (f *Fleet) NewGame() *engine.Game { return newGame(f.config.Ballast) }

func (f *Fleet) fail(b *bot, format string, args ...any) {
	if f.fault == nil {
		f.fault = fmt.Errorf("player %d of match %d: %w", b.Player(), b.match, fmt.Errorf(format, args...))
	}
}

func (f *Fleet) check(b *bot, m Mark) {
	if b.seen == len(f.marks[b.match]) {
		f.marks[b.match] = append(f.marks[b.match], m)
	}
	if other := f.marks[b.match][b.seen]; m != other {
		f.fail(b, "it saw %+v confirmed, where another saw %+v", m, other)
	}
	if m.Number != b.numbers[m.Player]+1 {
		f.fail(b, "command %d of player %d followed command %d", m.Number, m.Player, b.numbers[m.Player])
	}
	b.seen, b.numbers[m.Player] = b.seen+1, m.Number
	if m.Player == int(b.Player()) && m.Number <= len(b.sent) {
		f.delays = append(f.delays, time.Since(b.sent[m.Number-1]))
	}
	if m.Last {
		b.lasts, b.hash = b.lasts+1, b.Confirmed().Hash()
	}
}

func (f *Fleet) frame() {
	now := time.Now()
	for i, b := range f.bots {
		if b.due.IsZero() && b.Status() == netplay.Playing {
			turn := i%f.config.Players*f.config.Matches + b.match // far from the others of its match, so that they share no tick
			b.due, b.moved = now.Add(f.config.Every*time.Duration(turn)/time.Duration(len(f.bots))), now
		}
		if !b.due.IsZero() && !b.ended && (f.ending || f.config.Every > 0 && !now.Before(b.due)) {
			b.sent, b.due, b.ended = append(b.sent, now), b.due.Add(f.config.Every), f.ending
			b.Submit(count.For(events.Broadcast, call{len(b.sent), f.ending}))
		}
		b.Advance(now.Sub(f.last))
		if !b.moved.IsZero() {
			f.longest = max(f.longest, now.Sub(b.moved))
			if tick := b.Confirmed().World().Tick(); tick != b.tick {
				b.tick, b.moved = tick, now
			}
		}
		if b.Err() != nil {
			f.fail(b, "%w", b.Err())
		}
	}
	f.last = now
}

// RunUntil plays until done, which is asked before each frame. It returns the
// first fault that any bot has met, or the error of ctx.
func (f *Fleet) RunUntil(ctx context.Context, done func() bool) error {
	ticker := time.NewTicker(f.config.Frame)
	defer ticker.Stop()
	for f.fault == nil && !done() {
		select {
		case <-ticker.C:
			f.frame()
		case <-ctx.Done():
			return fmt.Errorf("%w, with the bots at %v", ctx.Err(), f.Notices())
		}
	}
	return f.fault
}

// Run plays for a time.
func (f *Fleet) Run(ctx context.Context, d time.Duration) error {
	end := time.Now().Add(d)
	return f.RunUntil(ctx, func() bool { return !time.Now().Before(end) })
}

// Settle plays until every bot has had a command confirmed that it had not sent
// yet or, if they send none, until all play.
func (f *Fleet) Settle(ctx context.Context) error {
	wanted := map[*bot]int{}
	for _, b := range f.bots {
		if f.config.Every > 0 {
			wanted[b] = len(b.sent) + 1
		}
	}
	return f.RunUntil(ctx, func() bool {
		return !slices.ContainsFunc(f.bots, func(b *bot) bool { return b.Status() != netplay.Playing || b.numbers[int(b.Player())] < wanted[b] })
	})
}

// Finish has each bot send a last command, plays until all have seen them all,
// and compares their hashes.
func (f *Fleet) Finish(ctx context.Context) error {
	f.ending = true
	err := f.RunUntil(ctx, func() bool {
		return !slices.ContainsFunc(f.bots, func(b *bot) bool { return b.lasts < f.config.Players })
	})
	if err != nil {
		return err
	}
	for _, b := range f.bots {
		if first := f.bots[b.match*f.config.Players]; b.hash != first.hash {
			f.fail(b, "it ended in the hash %v, and another in %v", b.hash, first.hash)
		}
	}
	return f.fault
}

// Close has the bots leave.
func (f *Fleet) Close() {
	for _, b := range f.bots {
		_ = b.Close() // its error is that of a recording
	}
}

// Marks returns the confirmed commands of a match, in order.
func (f *Fleet) Marks(match int) []Mark { return f.marks[match] }

// Notices counts the bots by what their sessions tell the player.
func (f *Fleet) Notices() map[string]int {
	notices := map[string]int{}
	for _, b := range f.bots {
		notices[b.Notice()]++
	}
	return notices
}

// Figures are what a fleet has measured.
type Figures struct {
	// Commands were confirmed, after a Median delay from their submission, and 99%
	// of them within Slowest.
	Commands        int
	Median, Slowest time.Duration
	// Stall is the longest that any bot went with no new confirmed tick.
	Stall time.Duration
	// Reconnections count from the start.
	Reconnections int
}

// Measure returns the figures since the last call.
func (f *Fleet) Measure() Figures {
	figures := Figures{Commands: len(f.delays), Stall: f.longest}
	if n := len(f.delays); n > 0 {
		slices.Sort(f.delays)
		figures.Median, figures.Slowest = f.delays[n/2], f.delays[n*99/100]
	}
	for _, b := range f.bots {
		figures.Reconnections += b.Stats().Reconnections
	}
	f.delays, f.longest = nil, 0
	return figures
}
