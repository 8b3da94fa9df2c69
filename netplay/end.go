package netplay

import (
	"fmt"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// End is how a referee ends the match. The relay stops its clock, and every peer
// runs up to the same last tick and is then [Over] with this result, which has at
// most 4096 bytes. Later calls do nothing. It panics in any other role.
func (s *Session) End(result string) {
	if s.config.Role != Referee || len(result) > wire.MaxText {
		panic(fmt.Sprintf("netplay: only a referee ends a match, with a result of at most %d bytes; others Close their session", wire.MaxText))
	}
	if s.ending == nil {
		s.ending = &wire.End{Result: result}
		s.send(s.ending)
	}
}

// Close leaves the match, which goes on for the others, and ends the recording,
// whose error it returns. It waits up to a second for the relay to hear of it. From
// an observer, it takes effect at the end of that Advance.
func (s *Session) Close() error {
	if s.advancing {
		s.news = append(s.news, func() { _ = s.Close() }) // the next call returns the error too
		return nil
	}
	defer s.tell()
	s.end()
	if last, ok := s.lastConn.(interface{ wait() }); ok {
		last.wait()
	}
	if s.recorder == nil {
		return s.unrecorded
	}
	return s.recorder.Close()
}

// fail ends the session, unless err is nil. The sentence is for the player.
func (s *Session) fail(sentence string, err error) {
	if s.err == nil && err != nil {
		s.failure, s.err = sentence, fmt.Errorf("netplay: %w", err)
		s.leave()
	}
}

// leave does not wait for a welcome, since a hello that is on its way takes a seat.
func (s *Session) leave() {
	if s.link.conn != nil {
		s.write(&wire.Bye{})
	}
	s.hangUp()
}

// end leaves the drawn game at the last confirmed tick.
func (s *Session) end() {
	if s.ended {
		return
	}
	s.ended = true
	s.leave()
	if s.drawn.tick() > s.confirmed.tick() {
		s.correct(s.confirmed.tick(), 0)
	}
	s.effects.settle(never, true)
	clear(s.smoothing.offsets)
	s.dropCommands()
}

func (s *Session) dropCommands() {
	for _, f := range s.outbox.flying {
		s.drop(f.given, ErrEnded)
	}
	for _, c := range s.outbox.waiting {
		s.drop(c, ErrEnded)
	}
	s.outbox = outbox{}
}
