package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
)

// sentenceFor returns what a player is told when the relay's word ends the session.
func sentenceFor(code wire.Code) string {
	switch code {
	case wire.Denied:
		return phrases.Denied
	case wire.Mismatch:
		return phrases.OtherVersion
	case wire.Full:
		return phrases.MatchFull
	case wire.Gone:
		return phrases.MatchGone
	case wire.Replaced:
		return phrases.SeatTaken
	case wire.Dishonest:
		return phrases.OutOfStep
	case wire.Missing:
		return phrases.NoSuchMatch
	case wire.Limited:
		return phrases.TooManyCodes
	case wire.Crashed:
		return phrases.GameBroken
	}
	return phrases.ConnectionLost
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
			return phrases.StillTrying, nil
		}
		return phrases.Connecting, nil
	case Loading:
		return phrases.Joining, nil
	case Waiting:
		if len(s.room.Members) >= s.room.Players {
			return phrases.WaitingUntilReady, nil
		}
		return phrases.WaitingForPlayers, []any{len(s.room.Members), s.room.Players}
	case Reconnecting:
		if told {
			return phrases.ServerBusy, nil
		}
		return phrases.Reconnecting, nil
	case Over:
		if s.Result() != "" {
			return phrases.MatchResult, []any{s.Result()}
		}
		return phrases.MatchOver, nil
	case Failed:
		return s.failure, nil
	}
	switch {
	case s.link.quiet > time.Second:
		return phrases.ServerBusy, nil
	case s.behind() > s.ticksIn(time.Second):
		return phrases.CatchingUp, nil
	case s.outbox.heldUp > time.Second || s.clock.roundTrip > time.Second:
		return phrases.SlowLine, nil
	}
	return "", nil
}
