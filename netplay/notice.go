package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// All that a session says to a player.
const (
	sayConnecting   = "Connecting…"
	sayStillTrying  = "The server does not answer. Still trying…"
	sayLoading      = "Joining the match…"
	sayWaiting      = "Waiting for players: %d of %d"
	sayNotReady     = "Waiting until everyone is ready…"
	sayReconnecting = "The connection is lost. Reconnecting…"
	sayServerBusy   = "Waiting for the server…"
	sayCatchingUp   = "Catching up with the match…"
	saySlowLine     = "The connection is slow."
	sayOver         = "The match is over."
	sayResult       = "The match is over: %s"

	sayUnreachable = "The server cannot be reached."
	sayLost        = "The connection to the match was lost."
	sayDenied      = "The server did not let you into this match."
	sayMismatch    = "This match needs another version of the game. Update it, and try again."
	sayFull        = "There is no room in this match."
	sayGone        = "This match has ended."
	sayReplaced    = "Your place in this match has been taken, perhaps by another window."
	sayOutOfStep   = "Your game could not stay in step with the others."
	sayMissing     = "There is no such match. It may have ended."
	sayLimited     = "Too many codes have been tried. Wait a minute, and try again."
	sayTooSlow     = "This device is too slow to keep up with the match."
	sayBroken      = "Something went wrong in the game."
)

// sentenceFor returns what a player is told when the relay's word ends the session.
func sentenceFor(code wire.Code) string {
	switch code {
	case wire.Denied:
		return sayDenied
	case wire.Mismatch:
		return sayMismatch
	case wire.Full:
		return sayFull
	case wire.Gone:
		return sayGone
	case wire.Replaced:
		return sayReplaced
	case wire.Dishonest:
		return sayOutOfStep
	case wire.Missing:
		return sayMissing
	case wire.Limited:
		return sayLimited
	case wire.Crashed:
		return sayBroken
	}
	return sayLost
}

// Notice returns one plain sentence of English for the player, or nothing while all
// is well. It never holds an error: for the author, [Session.Err] has that.
func (s *Session) Notice() string { return s.NoticeIn(fmt.Sprintf) }

// NoticeIn is [Session.Notice] in other words. say gets the English as a format for
// fmt, which is one of a fixed few, and its arguments.
func (s *Session) NoticeIn(say func(format string, args ...any) string) string {
	if format, args := s.notice(); format != "" {
		return say(format, args...)
	}
	return ""
}

func (s *Session) notice() (format string, args []any) {
	told := errors.As(s.link.problem, new(*RelayError))
	switch s.Status() {
	case Connecting:
		if s.link.problem != nil && !told && s.link.lost > 2*time.Second {
			return sayStillTrying, nil
		}
		return sayConnecting, nil
	case Loading:
		return sayLoading, nil
	case Waiting:
		if len(s.room.Members) >= s.room.Players {
			return sayNotReady, nil
		}
		return sayWaiting, []any{len(s.room.Members), s.room.Players}
	case Reconnecting:
		if told {
			return sayServerBusy, nil
		}
		return sayReconnecting, nil
	case Over:
		if s.Result() != "" {
			return sayResult, []any{s.Result()}
		}
		return sayOver, nil
	case Failed:
		return s.failure, nil
	}
	switch {
	case s.link.quiet > time.Second:
		return sayServerBusy, nil
	case s.behind() > s.ticksIn(time.Second):
		return sayCatchingUp, nil
	case s.outbox.heldUp > time.Second || s.clock.roundTrip > time.Second:
		return saySlowLine, nil
	}
	return "", nil
}
