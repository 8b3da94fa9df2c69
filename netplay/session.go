package netplay

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// A Session is one peer's part in a match. Like [engine.Loop] it reads no clock
// and never blocks, and only one goroutine may use it and its games.
type Session struct {
	config  Config
	newGame func() *engine.Game
	now     time.Duration // the sum of all that has elapsed

	// The confirmed game runs only the relay's ticks. The drawn one is at the same
	// tick or ahead, and has run each confirmed tick as it was confirmed. In
	// lockstep they are one.
	confirmed, drawn *side
	snapshot         engine.Snapshot
	recorder         *engine.Recorder

	// From the first welcome. Until then match is zero.
	match  int64
	player int
	// hasState is set once the games hold the match's state, not their own.
	hasState bool

	traits   []wire.Trait
	id       int64 // random, and attempts counts its connections
	attempts int64
	link     link
	lastConn Conn
	lobby    wire.Lobby
	clock    clock
	inbox    inbox
	outbox   outbox
	transfer transfer

	births       births
	effects      effects
	smoothing    smoothing
	onCorrection []func(now func(ecs.Entity) ecs.Entity)
	news         []func() // for the game's listeners, at the end of the call
	advancing    bool

	readyAt    int64 // the tick at which it has caught up
	mutedUntil int64
	epoch      uint64
	stats      Stats
	warned     map[string]bool

	ending *wire.End // what a referee has asked for
	result *string   // what the relay has told
	ended  bool
	err    error
}

// Join starts to connect to a match, and makes it if there is none. It returns at
// once: [Session.Advance] does the rest, and [Session.Status] tells how far it is.
//
// newGame is called for the drawn game, for the confirmed one, and to report a
// desync. Each call must wire the same code, and share no state with the others.
// The peer that makes the match gives it its starting state, and all others load
// that. It may be a loaded save: any [Players] in it leave before the match begins.
// Observers that newGame adds are kept in the drawn game only.
func Join(newGame func() *engine.Game, config Config) (*Session, error) {
	if err := config.complete(); err != nil {
		return nil, fmt.Errorf("netplay: %w", err)
	}
	game := vacated(newGame())
	w := game.World()
	if !w.Uses(gameRules) {
		return nil, errors.New("netplay: the game allows no commands; call netplay.AllowOrders or AllowBroadcasts in a plugin")
	}
	if w.Rate() > wire.MaxRate {
		return nil, fmt.Errorf("netplay: a match has at most %d ticks a second, and the game has %d", wire.MaxRate, w.Rate())
	}
	s := &Session{
		config: config, newGame: newGame, traits: traitsOf(game, config.Level),
		id:    1<<55 + rand.Int64N(1<<55), // always of one length
		clock: clock{rate: w.Rate()}, inbox: inbox{last: w.Tick()}, transfer: transfer{asked: -1}, warned: map[string]bool{},
	}
	s.births, s.effects = newBirths(s), effects{session: s, doubted: map[effectKey][]*effect{}}
	s.smoothing = newSmoothing(config.SnapBeyond)
	s.drawn = newSide(game)
	s.confirmed = s.drawn
	if !config.Lockstep {
		s.addTwin(vacated(newGame()))
	}
	if s.err != nil {
		return nil, s.err
	}
	s.dial()
	return s, nil
}

// addTwin gives the session a confirmed game apart from the drawn one.
func (s *Session) addTwin(twin *engine.Game) {
	if twin == s.drawn.Game {
		s.err = errors.New("netplay: Join was given one game twice; make a new one in each call")
		return
	}
	s.confirmed = newSide(twin)
	s.confirmed.stepper.DropObservers()
	s.confirmed.stepper.ReportSpawns()
	s.drawn.stepper.ReportSpawns()
	if twin.Checksum() != s.drawn.Checksum() { // as when the seed is random
		s.copyConfirmed()
	}
}

// Game returns the game to draw and to observe: the predicted one, or in lockstep
// the confirmed one. Its observers hear each effect once, however often its tick
// is run. Only the session may step, restore or change it.
func (s *Session) Game() *engine.Game { return s.drawn.Game }

// Confirmed returns the game that runs only the relay's ticks, on which all peers
// agree. Hash or save this one, and observe it for what must never be taken back.
func (s *Session) Confirmed() *engine.Game { return s.confirmed.Game }

// Player returns this peer's seat. It is zero for a peer with none, and while it
// is [Connecting].
func (s *Session) Player() events.Player { return events.Player(s.player) }

// Key returns [Config.Key], or the random one. Store it to get the seat back in a
// later session.
func (s *Session) Key() string { return s.config.Key }

// Advance is called once a frame with the real time since the last. It exchanges
// messages, runs the ticks that are due, and corrects the prediction if a
// confirmed tick differs. It returns how many ticks [Session.Game] has gained.
//
// A panic in a tick, its observers included, does not end the program, since
// another player may have caused it. The session is then [Failed].
func (s *Session) Advance(elapsed time.Duration) (ticks int) {
	defer s.tell()
	if s.ended {
		return 0
	}
	s.advancing = true
	defer func() { s.advancing = false }()
	elapsed = max(elapsed, 0)
	before := s.drawn.tick()
	s.now += elapsed
	if s.result == nil {
		s.exchange(elapsed)
	}
	if s.clock.known() {
		s.clock.advance(s.now, elapsed, s.prediction())
	}
	if s.hasState && s.err == nil {
		s.noteProgress()
		s.sendCommands()
		s.simulate()
		s.uploadSome()
	}
	s.births.retire(s.confirmed.tick())
	s.effects.settle(s.confirmed.tick(), s.drawn.tick() > s.confirmed.tick())
	s.smoothing.fade(elapsed)
	s.smoothing.fraction = s.Fraction()
	if s.err != nil || s.result != nil && s.confirmed.tick() >= s.inbox.last || s.hasState && s.confirmed.tick() >= s.until() {
		s.end()
	}
	return int(max(s.drawn.tick()-before, 0))
}

func (s *Session) prediction() time.Duration {
	if s.config.Lockstep {
		return 0
	}
	return s.config.Prediction
}

// noteProgress does what waits for the confirmed game to catch up.
func (s *Session) noteProgress() {
	tick := s.confirmed.tick()
	if s.config.Record != nil && s.recorder == nil && tick >= min(s.mutedUntil, s.until()) {
		var err error
		s.recorder, err = s.confirmed.Record(s.config.Record, engine.RecordConfig{})
		s.fail(err)
	}
	if tick == s.transfer.latest {
		s.outbox.land(s.transfer.sequence)
	}
	if s.link.welcomed && !s.link.ready && !s.transfer.awaited && tick >= s.readyAt {
		s.link.ready = true
		s.send(&wire.Ready{})
	}
}

// tell calls the game's listeners, which may call the session in turn.
func (s *Session) tell() {
	for len(s.news) > 0 {
		next := s.news[0]
		s.news = s.news[1:]
		next()
	}
}

// Run advances the session in real time, for a program with no window, and calls
// frame, if it is set, before each Advance. It returns nil once the session is
// [Over], or else its error or that of ctx.
func (s *Session) Run(ctx context.Context, frame func()) error {
	ticker := time.NewTicker(time.Second / time.Duration(max(s.clock.rate, engine.DefaultRate)))
	defer ticker.Stop()
	for last := time.Now(); !s.ended; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		if frame != nil {
			frame()
		}
		now := time.Now()
		s.Advance(now.Sub(last))
		last = now
	}
	return s.err
}

// Fraction returns where to draw between the state before the last tick, at 0,
// and the present one, at 1.
func (s *Session) Fraction() float64 {
	if !s.clock.known() || s.ended {
		return 1
	}
	return min(max(s.clock.shown-float64(s.drawn.tick()), 0), 1)
}

// Epoch changes when the game is put into a state that does not follow from what
// was drawn, as on joining or after a desync, and on each [Joined] of this player.
// Unlike [ecs.World.Epoch] it stays the same through corrections. Reset a view,
// and send held keys again, when it changes.
func (s *Session) Epoch() uint64 { return s.epoch }

// warn writes to the author's log, once for each subject.
func (s *Session) warn(subject, format string, args ...any) {
	if !s.warned[subject] {
		s.warned[subject] = true
		s.config.Log.Printf("netplay: "+format, args...)
	}
}

func (s *Session) warnUnsaveable(cause error) {
	s.warn("unsaveable", "the state of tick %d cannot be shared, so whoever joins has to run the ticks from an older one: %v", s.confirmed.tick(), cause)
}
