package netplay

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/phrases"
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
	sender  wire.Sender // of saved

	awaited  bool // no tick comes until a state has
	waited   bool // the relay itself had to wait for that state
	download download

	loadedAt int64 // the tick of the last state

	// From the last header: the player's commands up to sequence are in the
	// state, or in the ticks up to latest.
	latest, sequence int64
}

// A download is a save as far as it has come.
type download struct {
	tick      int64
	size      int
	data      []byte
	receipted int
}

// offer answers the relay's request for a state, if the game stands at its tick. A
// match that has one already goes on without.
func (s *Session) offer() {
	t := &s.transfer
	if s.hasState && t.asked == s.confirmed.tick() && (t.saved == nil || t.savedAt != t.asked) {
		save, err := s.confirmed.save()
		if err != nil && s.clock.start == nil {
			s.fail(phrases.GameBroken, fmt.Errorf("cannot share the state: %w", err))
		} else if err != nil {
			s.warnUnsaveable(err)
		}
		t.saved, t.savedAt = save, t.asked
	}
	if t.saved != nil && t.savedAt == t.asked {
		digest := sha256.Sum256(t.saved)
		s.send(&wire.Offer{Tick: t.savedAt, Size: len(t.saved), Digest: string(digest[:])})
	}
}

// save returns no bytes with an error, and never nil.
func (g *side) save() (save []byte, err error) {
	defer invalidOnPanic(&err)
	var file bytes.Buffer
	save = []byte{}
	if err := g.Save(&file); err != nil {
		return save, err
	}
	if file.Len() > wire.MaxState {
		return save, fmt.Errorf("it takes %d bytes, and the limit is %d", file.Len(), wire.MaxState)
	}
	return file.Bytes(), nil
}

// hurriesState reports whether a state is on its way that fills the line, as no one plays on it yet.
func (s *Session) hurriesState() bool {
	return s.transfer.awaited && s.transfer.download.size > 0 || s.clock.start == nil && !s.transfer.sender.Done()
}

// owesFirstState reports whether the relay still lacks the state that the match starts from.
func (s *Session) owesFirstState() bool {
	return s.clock.start == nil && s.room.Fetched < wire.AllFetched
}

// upload comes last in a frame, after its commands and its ping.
func (s *Session) upload() {
	for s.link.welcomed {
		chunk := s.transfer.sender.Next(s.now)
		if chunk == nil {
			return
		}
		s.send(chunk)
	}
}

func (s *Session) takeChunk(c *wire.Chunk) error {
	d := &s.transfer.download
	if c.Offset == 0 {
		*d = download{tick: c.Tick, size: c.Size}
	}
	if c.Tick != d.tick || c.Size != d.size || c.Offset != len(d.data) {
		return errors.New("the relay sent a chunk out of turn")
	}
	d.data = append(d.data, c.Data...)
	return nil
}

func (s *Session) sendReceipt() {
	if d := &s.transfer.download; len(d.data) > d.receipted {
		d.receipted = len(d.data)
		s.send(&wire.Receipt{Tick: d.tick, Bytes: d.receipted})
	}
}

func (s *Session) takeState(header *wire.State) error {
	d := s.transfer.download
	if d.tick != header.Tick || d.size == 0 || len(d.data) < d.size {
		return errors.New("the relay sent a state out of turn")
	}
	if header.Desync != 0 && s.hasState && !s.transfer.awaited {
		s.confirmUpTo(header.Tick)
		s.reportDesync(header, d.data)
	}
	s.transfer.awaited, s.transfer.download = false, download{}
	return s.load(header, d.data)
}

func (s *Session) reportDesync(header *wire.State, agreed []byte) {
	d := Desync{LastGood: header.LastGood, Tick: header.Desync}
	if t := &s.transfer; len(t.saved) > 0 && t.savedAt == header.Tick {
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
	s.transfer.latest, s.transfer.sequence, s.transfer.saved = header.Latest, header.Sequence, nil
	s.needsState, s.caughtUp, s.closest, s.transfer.loadedAt = false, false, never, header.Tick
	return nil
}
