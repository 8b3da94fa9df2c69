package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
)

// An inbox holds the relay's ticks that have not been run.
type inbox struct {
	last  int64
	ticks []*wire.Tick // those with entries
}

func (in *inbox) add(t *wire.Tick) {
	in.last = t.Number
	if len(t.Entries) > 0 {
		in.ticks = append(in.ticks, t)
	}
}

// entries returns those of the next tick to run.
func (in *inbox) entries(tick int64) []wire.Entry {
	if len(in.ticks) > 0 && in.ticks[0].Number == tick {
		return in.ticks[0].Entries
	}
	return nil
}

// receiveOne reports whether there was a message.
func (s *Session) receiveOne(elapsed time.Duration) bool {
	data, err := s.link.conn.Receive()
	if err != nil {
		s.lose(err)
	}
	if data == nil {
		return false
	}
	s.link.quiet = 0
	s.stats.BytesIn += int64(len(data))
	message, err := wire.Decode(data)
	if err == nil {
		err = s.receive(message, elapsed)
	}
	if err != nil {
		sentence := phrases.GameBroken
		if closed, ok := message.(*wire.Close); ok {
			sentence = sentenceFor(closed.Code)
		}
		s.fail(sentence, fmt.Errorf("%s: %w", withoutTicket(s.url()), err))
	}
	return true
}

// receive returns an error if the session cannot go on.
func (s *Session) receive(message wire.Message, elapsed time.Duration) error {
	if m, ok := message.(*wire.Close); ok {
		return s.closedBy(m)
	}
	if m, ok := message.(*wire.Welcome); ok && !s.link.welcomed {
		return s.welcome(m)
	}
	if !s.link.welcomed {
		return errors.New("the relay did not begin with a welcome")
	}
	switch m := message.(type) {
	case *wire.Room:
		s.room = *m
		s.transfer.waited = s.transfer.waited || s.transfer.awaited && m.Fetched < wire.AllFetched
	case *wire.Start:
		s.clock.begin(m)
	case *wire.Pong:
		// It says little of the line if it has lain unread, or stood behind a state.
		if (elapsed <= longestFrame || len(s.clock.ups) == 0) && !s.hurriesState() {
			s.clock.sample(m, s.now)
		}
	case *wire.Tick:
		if s.transfer.awaited || m.Number <= s.inbox.last {
			return fmt.Errorf("the relay sent tick %d out of turn", m.Number)
		}
		s.inbox.add(m)
	case *wire.Ask:
		s.transfer.asked = m.Tick
		s.offer()
	case *wire.Fetch:
		if t := &s.transfer; m.Tick == t.savedAt {
			t.sender = wire.NewSender(t.savedAt, t.saved, s.clock.start != nil)
		}
	case *wire.Receipt:
		s.transfer.sender.Take(m, s.now)
	case *wire.State:
		return s.takeState(m)
	case *wire.Chunk:
		return s.takeChunk(m)
	default:
		return fmt.Errorf("the relay sent %T out of turn", m)
	}
	return nil
}

func (s *Session) welcome(m *wire.Welcome) error {
	s.link = link{conn: s.link.conn, url: s.link.url, welcomed: true, joined: m.Present, welcomedAt: m.Tick, pinged: s.now - pingEvery}
	if s.destination.intent == wire.Queue {
		return nil
	}
	first := s.match == 0
	if !first && (m.Match != s.match || m.Player != s.player) || (m.Player != 0) != (s.config.Role == Player) {
		return errors.New("the relay gave this peer another match or seat than its own")
	}
	if first {
		s.outbox.sequence = m.Sequence
	} else {
		s.stats.Reconnections++
	}
	s.match, s.player, s.hasState = m.Match, m.Player, s.hasState || !m.Loads
	s.outbox.sent, s.readyAt, s.closest = m.Sequence, m.Tick, never
	s.transfer.awaited, s.transfer.download, s.transfer.sender = m.Loads, download{}, wire.Sender{}
	s.clock.forget()
	if !first || s.wish != (wire.Wish{}) { // the relay may hold one that was taken back
		s.send(&s.wish)
	}
	if s.ending != nil {
		s.send(s.ending)
	}
	return nil
}

func (s *Session) closedBy(m *wire.Close) error {
	reason := &RelayError{Code: m.Code.String(), Reason: m.Text}
	switch {
	case m.Code == wire.Over:
		s.result = &m.Text
		s.hangUp()
	case m.Code == wire.Matched && s.destination.intent == wire.Queue && wire.IsCode(m.Text):
		s.startOver(destination{code: m.Text})
	case m.Code == wire.Restarted, m.Code == wire.Gone && s.wish.Rematch:
		s.restart()
	case m.Code == wire.Gone && s.quick && !s.hasState: // its maker has left before it began
		s.startOver(destination{intent: wire.Queue})
	case !m.Code.Final(), m.Code == wire.Missing && s.destination.intent != wire.JoinOnly: // a spectator waits for the maker
		s.lose(reason)
	default:
		return reason
	}
	return nil
}
