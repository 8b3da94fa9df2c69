package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"net/url"
	"slices"
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// Limits and defaults of a [Config].
const (
	DefaultSeats    = wire.DefaultSeats
	MaxSeats        = wire.MaxSeats
	DefaultPatience = wire.SeatHeld // one minute
)

const (
	defaultPrediction = 150 * time.Millisecond
	defaultSnapBeyond = 4
)

// A Role is what a peer does in a match. It is the same type as relay.Role.
type Role = wire.Role

// The roles.
const (
	// Player has a seat, and sends commands.
	Player Role = wire.Player
	// Spectator only watches, in lockstep, if [Config.Spectators] lets it. It makes
	// no match, and has no say in a dispute.
	Spectator Role = wire.Spectator
	// Referee runs the game on a server. Its state settles joins and disputes, and
	// it gives the result. It needs a referee's ticket.
	Referee Role = wire.Referee
)

// Config sets up a [Session]. Only URLs is required.
type Config struct {
	// URLs name the match, as "ws://HOST:PORT/NAME", with "?ticket=..." if the
	// relay wants one. Further ones are other relays of the same match, which are
	// tried in turn. With Code, [Host] or [QuickMatch] they have no NAME.
	URLs []string
	// Code has [Join] look for the match that another player hosts. See [ParseCode].
	Code string
	// Role is [Player] by default.
	Role Role
	// Name is what [Joined] calls the player, unless a ticket does.
	Name string
	// Key is a secret that gets the player their seat back from anywhere, and takes
	// it from any session that has it. With none, a session gets the seat that an
	// earlier one on this machine has left, if that had the same Name.
	Key string
	// Level is compared with the match's at the door. Put in it whatever the
	// simulation reads that is not in its state, such as level.Digest.
	Level string

	// Players is how many the match waits for, 1 by default, and Seats how many it
	// takes, [DefaultSeats] by default. Spectators is how many may watch, none by
	// default. With ReadyCheck it also waits for [Session.SetReady] of every player
	// who has come. These four count only for the peer that makes the match.
	Players, Seats, Spectators int
	ReadyCheck                 bool

	// Lockstep turns prediction off: a command shows after a round trip, and no
	// tick runs twice. Peers of one match may choose differently.
	Lockstep bool
	// Prediction is how much of the round trip is hidden by running ahead. The
	// rest becomes input delay. Zero means 150 ms, and the most is a second.
	Prediction time.Duration
	// SnapBeyond is the distance, in cells, from which a correction is shown as a
	// jump. Zero means 4, and a negative one smooths nothing.
	SnapBeyond float64
	// Patience is how long the session tries to connect, at first and after a
	// loss, before it fails. Zero means [DefaultPatience].
	Patience time.Duration
	// Until, if set, is the confirmed tick after which the session is [Over].
	Until int64

	// Record, if set, gets an ordinary recording of the confirmed game, from the
	// join until [Session.Close].
	Record io.Writer
	// OnDropped hears of each submitted command that has no effect. why is or wraps
	// [ErrRefused], [ErrInvalid], [ErrEntityGone] or [ErrEnded].
	OnDropped func(c events.Command, why error)
	// OnDesync hears that this peer was out of step, once it has the agreed state.
	OnDesync func(d Desync)
	// Log hears of the game's faults that the match goes on from, such as the stack
	// of a listener that panicked on a command. Nil means the standard logger.
	Log *log.Logger

	// Transport makes the connections. Nil means WebSocket.
	Transport Transport
}

// Reasons for [Config.OnDropped].
var (
	// ErrRefused means that the rules did not let this peer give the command, or
	// that its type was disabled.
	ErrRefused = errors.New("the game refused the command")
	// ErrInvalid means that the payload failed its checks or is too large, or that a
	// listener panicked on it. Then an [*engine.Crash] is wrapped with it.
	ErrInvalid = errors.New("the command is invalid")
	// ErrEntityGone means that it names a predicted entity that never came to be.
	ErrEntityGone = errors.New("the command names an entity that was only predicted")
	// ErrEnded means that the session ended, or a rematch began, before it saw the command
	// confirmed. If the match goes on without this peer, it may yet take effect there.
	ErrEnded = errors.New("the session ended before the command was confirmed")
)

// complete fills in the defaults, and checks the rest.
func (c *Config) complete(to destination) error {
	c.URLs = slices.Clone(c.URLs)
	c.Log = cmp.Or(c.Log, log.Default())
	c.Players = cmp.Or(c.Players, 1)
	c.Prediction = cmp.Or(c.Prediction, defaultPrediction)
	c.SnapBeyond = cmp.Or(c.SnapBeyond, defaultSnapBeyond)
	c.Patience = cmp.Or(c.Patience, DefaultPatience)
	c.Lockstep = c.Lockstep || c.Role != Player
	switch {
	case len(c.URLs) == 0:
		return errors.New("there is no URL of a match")
	case c.Role > Referee:
		return fmt.Errorf("there is no role %d", c.Role)
	case !wire.ValidName(c.Name):
		return fmt.Errorf("a name is up to %d bytes of text on one line", wire.MaxName)
	case len(c.Key) > wire.MaxKey:
		return fmt.Errorf("a key has at most %d bytes", wire.MaxKey)
	case c.Players < 1 || c.Players > cmp.Or(c.Seats, MaxSeats) || c.Seats > MaxSeats:
		return fmt.Errorf("a match cannot wait for %d players with %d seats; it has 1 to %d seats", c.Players, c.Seats, MaxSeats)
	case c.Spectators < 0 || c.Spectators > wire.MaxSpectators:
		return fmt.Errorf("a match cannot admit %d spectators; it has 0 to %d", c.Spectators, wire.MaxSpectators)
	case c.Prediction < 0 || c.Prediction > time.Second:
		return fmt.Errorf("a prediction of %v is out of range; use up to a second, or Lockstep", c.Prediction)
	case c.Patience < 0 || c.Until < 0:
		return errors.New("neither Patience nor Until can be negative; zero means the default")
	case c.Transport != nil:
		return nil
	}
	c.Transport = webSocket{}
	for _, address := range c.URLs {
		u, err := url.Parse(to.url(address))
		if err != nil || u.Scheme != "ws" && u.Scheme != "wss" || u.Host == "" || len(u.Path) < 2 {
			return fmt.Errorf("%q is not the URL of a match; write ws://HOST:PORT/NAME, or ws://HOST:PORT with a code", withoutTicket(address))
		}
	}
	return nil
}
