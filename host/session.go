package host

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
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
	Notice() string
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
	ticked  bool             // since the held input was last sent
}

// driveSession gives the host a driver for its session, and no timeline.
func (h *Host) driveSession(game *engine.Game) {
	s := h.config.Session
	if s.Game() != game || h.config.Playback != nil {
		panic("host: a Config with a Session plays that session's Game, and has no Playback")
	}
	h.loop = engine.NewLoop(engine.New(engine.Config{}), engine.LoopConfig{})
	h.driver = &sessionDriver{host: h, session: s}
	h.inspector.Match = s.Describe
	s.OnCorrection(func(now func(ecs.Entity) ecs.Entity) {
		h.follower.entity = now(h.follower.entity)
		h.inspector.Rename(now)
		h.holds = slices.DeleteFunc(h.holds, func(held holder) bool { return !held.rename(now) })
	})
}

// advance hands the frame's commands over, tick or no tick, as a correction may change
// what their handles mean. Held input is sent once a tick, as in a game played alone.
func (d *sessionDriver) advance(elapsed time.Duration, _ bool) {
	if d.ticked {
		d.host.beforeTick(true)
	}
	d.session.Submit(d.frame...)
	d.frame = d.frame[:0]
	d.ticked = d.session.Advance(elapsed) > 0
}

func (d *sessionDriver) submit(commands []events.Command) { d.frame = append(d.frame, commands...) }
func (d *sessionDriver) submitFirst(command events.Command) {
	d.frame = slices.Insert(d.frame, 0, command)
}

func (d *sessionDriver) fraction() float64 { return d.session.Fraction() }
func (d *sessionDriver) paused() bool      { return false }
func (d *sessionDriver) era() uint64       { return d.session.Epoch() }

// offset returns what hides a correction of an entity's position. A frame that
// a test has made has no host.
func (h *Host) offset(e ecs.Entity) geom.Vec {
	if h == nil || h.config.Session == nil {
		return geom.Vec{}
	}
	return h.config.Session.Offset(e)
}

// drawNotice says at the top of the game why the match is not running.
func (h *Host) drawNotice(f *Frame) {
	if h.config.Session == nil || h.config.NoNotice {
		return
	}
	if notice := h.config.Session.Notice(); notice != "" {
		style := ui.Style{Size: 15, Ink: ui.Plain, Back: ui.Back, Anchor: geom.V(.5, 0)}
		f.surface().Text(ui.Wrap(f.surface(), notice, style, f.Size.X-40), geom.V(f.Size.X/2, 56), style)
	}
}
