package netplay

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
)

// A match's code has CodeLength symbols of CodeAlphabet.
const (
	CodeAlphabet = wire.CodeAlphabet
	CodeLength   = wire.CodeLength
)

// standUp is how long a quick match waits for a player who does not come.
const standUp = 8 * time.Second

// Join starts to connect to the match that [Config.URLs] name, and makes it if there
// is none. With [Config.Code] it only joins. It returns at once: [Session.Advance]
// does the rest, and [Session.Status] tells how far it is.
//
// newGame is called for the drawn game, for the confirmed one, for a rematch and to
// report a desync. Each call must wire the same code, and share no state with the
// others. The peer that makes the match gives it its starting state, and all others
// load that. It may be a loaded save: any [Players] in it leave before the match
// begins. Observers that newGame adds are kept in the drawn game only.
func Join(newGame func() *engine.Game, config Config) (*Session, error) {
	if config.Code == "" {
		return open(newGame, config, destination{})
	}
	code, ok := ParseCode(config.Code)
	if !ok {
		return nil, fmt.Errorf("netplay: %q is not a code, which has %d of the symbols %s", config.Code, CodeLength, CodeAlphabet)
	}
	return open(newGame, config, destination{wire.JoinOnly, code})
}

// Host is [Join] for a new match under a random code, which [Session.Code] gives.
// [Config.URLs] are those of relays, with no name.
func Host(newGame func() *engine.Game, config Config) (*Session, error) {
	var random [8]byte
	_, _ = rand.Read(random[:]) // it cannot fail
	return open(newGame, config, destination{code: wire.MakeCode(binary.BigEndian.Uint64(random[:]))})
}

// QuickMatch is [Join] for a new match with whoever else is waiting for the same
// game, [Config.Level] and number of [Config.Players], 2 by default. The session is
// [Waiting] until there are that many, and the match has no more seats.
// [Config.URLs] are those of relays, with no name.
func QuickMatch(newGame func() *engine.Game, config Config) (*Session, error) {
	if config.Role != Player {
		return nil, errors.New("netplay: only a player can look for a quick match")
	}
	if config.Players == 0 {
		config.Players = 2
	}
	config.Seats, config.ReadyCheck = config.Players, false
	return open(newGame, config, destination{intent: wire.Queue})
}

// ParseCode returns a code as a player has typed it, in either case and with any
// spaces or hyphens, in the form that [Session.Code] gives.
func ParseCode(typed string) (code string, ok bool) {
	code = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	return code, wire.IsCode(code)
}

// A destination is where a session connects to. With the zero value its URLs say it all.
type destination struct {
	intent wire.Intent
	code   string
}

// url returns the match's URL, given one of [Config.URLs].
func (d destination) url(given string) string {
	relay := strings.TrimSuffix(withoutTicket(given), "/")
	switch {
	case d.intent == wire.Queue:
		return relay + "/quick"
	case d.code != "":
		return relay + "/" + wire.CodePrefix + d.code
	}
	return given
}

// Code returns what another player gives as [Config.Code] to join this match. It is
// empty for a match that has a name, and while a quick match is being looked for.
func (s *Session) Code() string { return s.destination.code }

// A Room is who is in a match, or in the queue for one.
type Room struct {
	// Wanted is how many players the match waits for, and Seats how many it takes.
	Wanted, Seats int
	// ReadyCheck is the maker's [Config.ReadyCheck].
	ReadyCheck bool
	// Members are in order of arrival. Once the match has started, they include
	// those who are away while their seat is held.
	Members []Member
}

// A Member is a player in a [Room].
type Member struct {
	// Player is the seat, or in a queue the place in it.
	Player events.Player
	Name   string
	// Ready is set once they have the match's state and, with a ready check, have said so.
	Ready bool
	// Rematch is set if they want one.
	Rematch bool
}

// Room returns what the relay last told, which is nothing while [Connecting]. It is
// for a waiting room or a menu: the game's rules use [Players].
func (s *Session) Room() Room {
	room := Room{Wanted: s.room.Players, Seats: s.room.Seats, ReadyCheck: s.room.ReadyCheck}
	for _, m := range s.room.Members {
		room.Members = append(room.Members, Member{events.Player(m.Player), m.Name, m.Ready, m.Rematch})
	}
	return room
}

// SetReady says whether the player is ready, in a match with [Config.ReadyCheck].
func (s *Session) SetReady(ready bool) { s.setWish(wire.Wish{Ready: ready, Rematch: s.wish.Rematch}) }

// SetRematch says whether the player wants to play again. The match goes on until
// all who hold a seat do. Then each session starts over by itself, under the same
// name or code, with a new game and seats by order of arrival. It waits for as many
// players as asked for it, and for [Config.Players]. There is no rematch in a match
// with a referee.
func (s *Session) SetRematch(wanted bool) { s.setWish(wire.Wish{Ready: s.wish.Ready, Rematch: wanted}) }

func (s *Session) setWish(wish wire.Wish) {
	if wish != s.wish {
		s.wish = wish
		s.send(&wish)
	}
}

// restart follows the end of a match whose name is to be used again.
func (s *Session) restart() {
	if s.room.Rate != 0 {
		s.setup = s.room.Setup
		// The room's number may be that of an earlier rematch, whose players have left since.
		s.setup.Players = min(max(min(s.setup.Players, s.config.Players), len(s.room.Members)), s.setup.Seats)
	}
	s.wish = wire.Wish{Ready: s.wish.Ready || s.wish.Rematch}
	s.startOver(destination{code: s.destination.code})
}

// tendQuickMatch goes back to the queue if one of the others does not come.
func (s *Session) tendQuickMatch(elapsed time.Duration) {
	if !s.quick || s.match == 0 || s.Status() != Waiting || len(s.room.Members) >= s.room.Players {
		s.stoodUp = 0
	} else if s.stoodUp += min(elapsed, longestFrame); s.stoodUp > standUp {
		s.send(&wire.Bye{})
		s.startOver(destination{intent: wire.Queue})
	}
}

// startOver forgets the match, if there was one, and connects to another.
func (s *Session) startOver(to destination) {
	s.hangUp()
	if s.hasState {
		s.dropCommands()
		s.hasState = false
		s.forgetPrediction()
		s.effects.settle(never, true)
		s.restoreFrom(vacated(s.newGame()))
	}
	s.membership, s.destination, s.link = s.newMembership(), to, link{url: s.link.url}
}

func (s *Session) restoreFrom(fresh *engine.Game) {
	s.fail(phrases.GameBroken, errors.Join(s.confirmed.CopyFrom(fresh), s.drawn.CopyFrom(fresh)))
}
