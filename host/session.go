package host

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/menu"
)

// A Session is a match that a host can play. *netplay.Session is one, and tells
// what each method does. It is an interface so that a game which is played alone
// links no network code.
type Session interface {
	Game() *engine.Game
	Player() events.Player
	Submit(commands ...events.Command)
	Advance(elapsed time.Duration) (ticks int)
	Fraction() float64
	Offset(e ecs.Entity) geom.Vec
	Epoch() uint64
	OnCorrection(hook func(now func(ecs.Entity) ecs.Entity))
	Progress() float64
	NoticeIn(say func(format string, args ...any) string) string
	Err() error
	Describe(line func(name, value string))
}

// InMatch reports whether the host plays a [Config.Session].
func (h *Host) InMatch() bool { return h.config.Session != nil }

// Player returns who is playing here: the session's seat, or 1 in a game played alone.
func (h *Host) Player() events.Player {
	if h.config.Session == nil {
		return 1
	}
	return h.config.Session.Player()
}

// Player is [Host.Player], for a HUD.
func (f *Frame) Player() events.Player { return f.host.Player() }

// sessionDriver plays a match, which waits for no one.
type sessionDriver struct {
	host    *Host
	session Session
	frame   []events.Command // gathered until advance, so that held input can go first
	epoch   uint64           // the session's, after the last frame
	loading bool             // when this frame began
	failed  bool             // and the log has been told
	ticked  bool             // since the held input was last sent
}

// driveSession gives the host a driver for its session, and no timeline.
func (h *Host) driveSession(game *engine.Game) {
	s := h.config.Session
	if s.Game() != game || h.config.Playback != nil {
		panic("host: a Config with a Session plays that session's Game, and has no Playback")
	}
	h.loop = engine.NewLoop(engine.New(engine.Config{}), engine.LoopConfig{})
	d := &sessionDriver{host: h, session: s}
	h.driver = d
	h.playWhileHidden(d)
	if draw := h.config.Draw; draw != nil {
		h.config.Draw = func(f *Frame) {
			if !d.loading { // so that the game's Draw always follows its Update
				draw(f)
			}
		}
	}
	h.inspector.Match = s.Describe
	s.OnCorrection(func(now func(ecs.Entity) ecs.Entity) {
		h.follower.entity = now(h.follower.entity)
		h.inspector.Rename(now)
		h.selection.rename(now)
		h.holds = slices.DeleteFunc(h.holds, func(held holder) bool { return !held.rename(now) })
	})
}

// advance hands the frame's commands over, tick or no tick, as a correction may change
// what their handles mean. Held input is sent once a tick, as in a game played alone.
func (d *sessionDriver) advance(elapsed time.Duration, _ bool) {
	d.loading = d.host.isLoading()
	if d.ticked {
		d.host.beforeTick(true)
	}
	d.session.Submit(d.frame...)
	d.frame = d.frame[:0]
	d.ticked = d.session.Advance(elapsed) > 0
	if epoch := d.session.Epoch(); epoch != d.epoch { // the rules may have let go of a returning player's keys
		d.epoch = epoch
		d.host.resendHolds()
	}
	if err := d.session.Err(); err != nil && !d.failed {
		d.failed = true
		if crash := new(engine.Crash); errors.As(err, &crash) {
			err = fmt.Errorf("%w\n%s", err, crash.Stack)
		}
		log.Printf("host: %v", err)
	}
}

func (d *sessionDriver) submit(commands []events.Command) { d.frame = append(d.frame, commands...) }
func (d *sessionDriver) submitFirst(command events.Command) {
	d.frame = slices.Insert(d.frame, 0, command)
}

func (d *sessionDriver) fraction() float64 { return d.session.Fraction() }
func (d *sessionDriver) paused() bool      { return false }

// offset returns what hides a correction of an entity's position. A frame that
// a test has made has no host.
func (h *Host) offset(e ecs.Entity) geom.Vec {
	if h == nil || h.config.Session == nil {
		return geom.Vec{}
	}
	return h.config.Session.Offset(e)
}

// isLoading reports whether the game is hidden, and gets no input, because it does
// not show the match's present.
func (h *Host) isLoading() bool { return h.InMatch() && h.config.Session.Progress() < 1 }

// drawNotice says at the top why the match is not running. While it loads, the notice
// has a bar, and a menu has the screen to itself.
func (h *Host) drawNotice(f *Frame) {
	if !h.InMatch() || h.config.NoNotice || h.isLoading() && h.InMenu() {
		return
	}
	const narrow = 600 // on which there is no room beside a HUD, and not every HUD says where it is
	anchor := geom.V(.5, 0)
	if h.isLoading() || f.Size.X < narrow && !h.InMenu() {
		anchor.Y = .3
	}
	if notice := h.config.Session.NoticeIn(h.Translate); notice != "" {
		f.hud.Notice(notice, anchor, f.hud.Theme.Card.Text)
	}
	if h.isLoading() {
		menu.DrawBar(&f.hud, f.Place(anchor, menu.BarSize), h.config.Session.Progress())
	}
}
