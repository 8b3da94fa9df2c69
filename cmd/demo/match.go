package main

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
)

// spectators is how many may watch a village.
const spectators = 8

// servedMatch follows the URL of the relay of -serve.
const servedMatch = "/village"

// A match is the part of a play that is shared with others.
type match struct {
	*netplay.Session
	// joined is set once the peer has first caught up. sent is the tick up to which
	// the script's lines have been sent or passed over.
	joined bool
	sent   int64
	// arrived is the tick in which the player last joined while it caught up, or 0.
	arrived int64
	// waiting counts the script's commands that are neither confirmed nor dropped.
	waiting int
}

// matchConfig is what the flags say of every match.
func (p program) matchConfig(o options) netplay.Config {
	config := netplay.Config{
		URLs: o.relays, Name: o.name, Key: o.key, Players: int(o.players), Spectators: spectators, Until: max(o.ticks, 0),
		Log: log.New(p.stderr, "demo: ", 0), OnDesync: func(d netplay.Desync) { p.say("%v", d) },
		OnDropped: func(_ events.Command, why error) {
			if !errors.Is(why, netplay.ErrEnded) {
				p.say("%v", why)
			}
		},
	}
	if o.watch {
		config.Role = netplay.Spectator
	}
	return config
}

// join makes the play one of a match. record may be nil.
func (p program) join(play *play, o options, record io.Writer) (err error) {
	m, config := new(match), p.matchConfig(o)
	if config.Code, config.Record = o.code, record; o.code == "" {
		config.URLs = o.join
	}
	config.ReadyCheck = o.ticks == 0 // so that a new match does not start
	tell := config.OnDropped
	config.OnDropped = func(c events.Command, why error) {
		m.waiting--
		tell(c, why)
	}
	play.confirmed, err = play.game.Join(config)
	if err != nil {
		return err
	}
	m.Session, play.match = play.game.Match, m
	village.ObserveOrders(play.confirmed.World(), func(hero ecs.Entity) {
		if hero == play.confirmed.Hero() {
			m.waiting--
		}
	})
	netplay.Joined.Observe(play.confirmed.World(), func(e events.Effect[netplay.Arrival]) {
		if !m.joined && e.Data.Player == m.Player() {
			m.arrived = e.Tick
		}
	})
	return nil
}

func (m *match) send(commands ...events.Command) {
	m.waiting += len(commands)
	m.Submit(commands...)
}

// sendScript sends the lines whose tick has come, once there is a hero to take them.
func (p *play) sendScript() {
	m, w := p.match, p.game.World()
	if !m.joined {
		m.joined, m.sent = m.Status() == netplay.Waiting || m.Status() == netplay.Playing, m.Confirmed().World().Tick()
		if m.arrived > 0 {
			m.sent = m.arrived - 1
		}
	}
	if m.joined && p.confirmed.Hero() != ecs.None && w.Tick() >= m.sent {
		m.send(p.script.Between(w, p.game.Hero(), m.sent+1, w.Tick()+1)...)
		m.sent = w.Tick() + 1
	}
}

// matchEnded reports whether the session has ended, or has loaded all that -ticks 0 asks for.
func (p *play) matchEnded() bool {
	status := p.match.Status()
	return status == netplay.Over || status == netplay.Failed || p.ticks == 0 && p.match.joined
}

// finishScript cancels a leftover steer or preview, and reports whether the
// script and all that it began have ended in the confirmed game.
func (p *play) finishScript() bool {
	m, w, hero := p.match, p.confirmed.World(), p.confirmed.Hero()
	switch {
	case hero == ecs.None || !m.joined || m.sent < p.script.End() || m.waiting > 0:
		return false
	case village.NeedsPlayer(w, hero):
		m.send(behaviors.Cancel.For(p.game.Hero(), ecs.Tag{}))
		return false
	}
	return len(script.Runs(w, hero)) == 0
}

// runMatchHeadless plays in real time. With neither -ticks nor a script, only a
// signal ends it.
func runMatchHeadless(p *play) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	_ = p.match.Run(ctx, func() { // its error is the session's, or else only says that it was stopped
		p.sendScript()
		if p.matchEnded() || p.ticks == untilDone && p.script.End() > 0 && p.finishScript() {
			stop()
		}
	})
	return p.match.Err()
}
