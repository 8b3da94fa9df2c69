package netplay

import (
	"cmp"
	"context"
	secret "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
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
	recorder         *engine.Recorder
	unrecorded       error // why there is none, though one is wanted

	traits   []wire.Trait
	setup    wire.Setup
	key      string
	machine  string // a secret, or empty if the key is the program's own
	id       int64  // random, and attempts counts its connections
	attempts int64
	quick    bool

	destination destination
	link        link
	lastConn    Conn
	membership
	outbox outbox
	wish   wire.Wish

	births       births
	effects      effects
	smoothing    smoothing
	onCorrection []func(now func(ecs.Entity) ecs.Entity)
	news         []func() // for the game's listeners, at the end of the call
	advancing    bool

	epoch  uint64
	stats  Stats
	warned map[string]bool

	ending  *wire.End // what a referee has asked for
	result  *string   // what the relay has told
	ended   bool
	err     error
	failure string // err, as the player is told it
}

// A membership is what a session knows of one match. A rematch begins another.
type membership struct {
	// From the first welcome. Until then match is zero.
	match  int64
	player int
	// hasState is set once the games hold the match's state, not their own. With
	// needsState they must load it again all the same.
	hasState, needsState bool

	room     wire.Room
	stoodUp  time.Duration
	clock    clock
	inbox    inbox
	transfer transfer

	caughtUp   bool  // since it last loaded a state
	readyAt    int64 // the tick at which it has caught up
	mutedUntil int64
	// closest is the least that it has been behind, since it last connected.
	closest int64
	// predictFrom is a tick that panicked when it was predicted. The drawn game is
	// spoilt until it has been restored.
	predictFrom int64
	spoilt      bool
}

func (s *Session) newMembership() membership {
	return membership{clock: clock{rate: s.setup.Rate}, inbox: inbox{last: s.confirmed.tick()}, transfer: transfer{asked: -1}}
}

func open(newGame func() *engine.Game, config Config, to destination) (*Session, error) {
	if err := config.complete(to); err != nil {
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
		setup: wire.Setup{Rate: w.Rate(), Players: config.Players, Seats: config.Seats, Spectators: config.Spectators, ReadyCheck: config.ReadyCheck},
		key:   cmp.Or(config.Key, secret.Text()), destination: to, quick: to.intent == wire.Queue, warned: map[string]bool{},
	}
	if t, ok := config.Transport.(interface{ Machine() string }); ok && config.Key == "" {
		s.machine = t.Machine()
	}
	s.births, s.effects = newBirths(s), effects{session: s, doubted: map[effectKey][]*effect{}}
	s.smoothing = newSmoothing(config.SnapBeyond)
	w.OnReplace(func(_ *ecs.World, r ecs.Replacement) {
		if r.Jump() {
			s.epoch++
		}
	})
	s.drawn = newSide(game)
	s.confirmed = s.drawn
	s.membership = s.newMembership()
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
	s.smoothing.follow(s.drawn.World())
	if twin.Checksum() != s.drawn.Checksum() { // as when the seed is random
		s.fail(phrases.GameBroken, s.drawn.CopyFrom(s.confirmed.Game))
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

// Role returns [Config.Role].
func (s *Session) Role() Role { return s.config.Role }

// Key returns [Config.Key], or a random one that does the same for a later session.
func (s *Session) Key() string { return s.key }

// Advance is called once a frame with the real time since the last. It exchanges
// messages, runs the ticks that are due, and corrects the prediction if a
// confirmed tick differs. It returns how many ticks [Session.Game] has gained.
//
// A panic in a tick does not end the program, since another player may have caused
// it. One in a player's command abandons that command, and the tick goes on. After
// any other in a confirmed tick, or one in an observer, the session is [Failed].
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
		s.tendQuickMatch(elapsed)
	}
	if s.clock.known() {
		s.clock.advance(s.now, elapsed, s.prediction())
	}
	if s.hasState && s.err == nil {
		s.noteProgress()
		s.sendCommands(elapsed)
		s.simulate(elapsed)
		s.upload()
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
	if s.config.Record != nil && s.recorder == nil && s.unrecorded == nil && tick >= min(s.mutedUntil, s.until()) {
		s.recorder, s.unrecorded = s.confirmed.Record(s.config.Record, engine.RecordConfig{})
	}
	if tick == s.transfer.latest {
		s.outbox.land(s.transfer.sequence)
	}
	if s.link.welcomed && !s.link.loaded && !s.transfer.awaited && tick >= s.readyAt && s.behind() <= s.ticksIn(time.Second/2) {
		s.link.loaded, s.caughtUp = true, true
		s.send(&wire.Loaded{})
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
