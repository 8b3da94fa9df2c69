package netplay

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// A Desync is the report of a peer whose confirmed state was not the agreed one.
// The cause is nondeterminism in the game, or a change to the world from outside
// a tick: enginetest.Sync and tickvet find both.
type Desync struct {
	_ [0]func() // not comparable, so that it can gain any field
	// The states still agreed after tick LastGood, and no longer after Tick.
	LastGood, Tick int64
	// Difference is between this peer's state, A, and the agreed one, B, a moment
	// after Tick. It is zero if they could not be compared, or agreed again by then.
	engine.Difference
}

// String gives the report on one line, or "none" for the zero value.
func (d Desync) String() string {
	if d.Tick == 0 {
		return "none"
	}
	text := fmt.Sprintf("out of step at tick %d, and not yet at tick %d", d.Tick, d.LastGood)
	if d.Part != "" {
		text += ": " + d.Difference.String()
	}
	return text
}

// A transfer is the traffic in whole states.
type transfer struct {
	asked   int64 // the tick whose state the relay wants, or -1
	saved   []byte
	savedAt int64
	upload  []byte // the part of saved that is yet to be sent

	awaited  bool // no tick comes until a state has
	header   *wire.State
	download []byte

	// From the last header: the player's commands up to sequence are in the
	// state, or in the ticks up to latest.
	latest, sequence int64
}

// offer answers the relay's request for a state, if the game stands at its tick.
func (s *Session) offer() {
	t := &s.transfer
	if s.hasState && t.asked == s.confirmed.tick() && (t.saved == nil || t.savedAt != t.asked) {
		var save bytes.Buffer
		err := s.confirmed.Save(&save)
		if err == nil && save.Len() > wire.MaxState {
			err = fmt.Errorf("it takes %d bytes, and the limit is %d", save.Len(), wire.MaxState)
		}
		if err != nil {
			s.fail(fmt.Errorf("cannot share the state: %w", err))
			return
		}
		t.saved, t.savedAt, t.upload = save.Bytes(), t.asked, nil
	}
	if t.saved != nil && t.savedAt == t.asked {
		digest := sha256.Sum256(t.saved)
		s.send(&wire.Offer{Tick: t.savedAt, Size: len(t.saved), Digest: string(digest[:])})
	}
}

func (t *transfer) startUpload(tick int64) {
	if tick == t.savedAt {
		t.upload = t.saved
	}
}

// uploadSome sends a few chunks a frame, so that commands pass between them.
func (s *Session) uploadSome() {
	t := &s.transfer
	for i := 0; i < 4 && len(t.upload) > 0; i++ {
		n := min(len(t.upload), wire.ChunkSize)
		s.send(&wire.Chunk{Tick: t.savedAt, Data: t.upload[:n]})
		t.upload = t.upload[n:]
	}
}

func (s *Session) takeChunk(c *wire.Chunk) error {
	t := &s.transfer
	if t.header == nil || c.Tick != t.header.Tick || len(c.Data) != min(t.header.Size-len(t.download), wire.ChunkSize) {
		return errors.New("the relay sent a chunk out of turn")
	}
	t.download = append(t.download, c.Data...)
	if len(t.download) < t.header.Size {
		return nil
	}
	header, save := t.header, t.download
	t.awaited, t.header, t.download = false, nil, nil
	if header.Desync != 0 && s.hasState {
		s.confirmUpTo(header.Tick)
		s.reportDesync(header, save)
	}
	return s.load(header, save)
}

func (s *Session) reportDesync(header *wire.State, agreed []byte) {
	d := Desync{LastGood: header.LastGood, Tick: header.Desync}
	if t := &s.transfer; t.saved != nil && t.savedAt == header.Tick {
		var ours, theirs engine.Snapshot
		g := s.newGame()
		if errors.Join(g.Load(bytes.NewReader(t.saved)), g.Snapshot(&ours), g.Load(bytes.NewReader(agreed)), g.Snapshot(&theirs)) == nil {
			d.Difference, _ = engine.Diff(&ours, &theirs)
		}
	}
	s.stats.Desyncs++
	s.stats.LastDesync = d
	if s.config.OnDesync != nil {
		s.news = append(s.news, func() { s.config.OnDesync(d) })
	}
}

// load puts both games into the agreed state. Observers hear nothing of the ticks
// that follow it until these are new to them.
func (s *Session) load(header *wire.State, save []byte) error {
	heard := header.Latest
	if s.hasState {
		heard = max(s.mutedUntil, s.confirmed.tick())
	}
	s.forgetPrediction()
	err := s.confirmed.Load(bytes.NewReader(save))
	if err == nil && s.drawn != s.confirmed {
		err = s.drawn.Load(bytes.NewReader(save))
	}
	if err != nil {
		return err
	}
	if s.confirmed.tick() != header.Tick {
		return fmt.Errorf("the state of tick %d is that of tick %d", header.Tick, s.confirmed.tick())
	}
	s.hasState, s.mutedUntil, s.readyAt, s.inbox = true, heard, header.Latest, inbox{last: header.Tick}
	s.transfer.latest, s.transfer.sequence, s.transfer.saved, s.transfer.upload = header.Latest, header.Sequence, nil, nil
	s.epoch++
	return nil
}
