package wire

import (
	"slices"
	"time"
)

// Chunk is a part of the save of a tick, in either direction. One with the Offset
// zero begins a transfer. All but the last have at least MinChunk bytes.
type Chunk struct {
	Tick         int64
	Size, Offset int // of the whole save, and of Data in it
	Data         []byte
}

func (*Chunk) kind() byte { return kindChunk }
func (m *Chunk) fields(c *codec) {
	c.numbers(&m.Tick)
	number(c, &m.Size, MaxState)
	number(c, &m.Offset, MaxState)
	text(c, &m.Data, MaxChunk)
	left := m.Size - m.Offset
	c.require(left > 0 && len(m.Data) <= left && len(m.Data) >= min(left, MinChunk))
}

// Receipt says how many bytes of the save of a tick have come.
type Receipt struct {
	Tick  int64
	Bytes int
}

func (*Receipt) kind() byte { return kindReceipt }
func (m *Receipt) fields(c *codec) {
	c.numbers(&m.Tick)
	number(c, &m.Bytes, MaxState)
}

// Bounds of a [Sender]'s window, in bytes.
const (
	minWindow   = 2 * MinChunk
	firstWindow = 4 << 10
	maxWindow   = 1 << 20
)

// A Sender cuts a save into chunks, and sends them only as fast as the line carries
// them. No buffer on the way fills, so other messages do not wait behind the save.
//
// It keeps a window of bytes without a receipt. A chunk's round trip, set against
// that of the idle line, tells how long it stood in a queue. Each receipt sets the
// window to the size at which that is a fifth of the round trip, or 10 ms. Where no
// one plays yet, it may be a whole round trip, so that the window grows sooner.
// The zero value has nothing to send.
type Sender struct {
	tick           int64
	save           []byte
	sent, received int
	window         int
	playing        bool
	idle           time.Duration // the round trip with nothing queued; zero until it is known
	queued         bool          // a chunk has been seen to wait
	flying         []flyingChunk
}

type flyingChunk struct {
	end, load int // load is what had no receipt when it was sent, itself included
	sent      time.Duration
}

// NewSender begins to send the save of a tick, over a line that a peer is playing on or not.
func NewSender(tick int64, save []byte, playing bool) Sender {
	if playing {
		return Sender{tick: tick, save: save, window: firstWindow, playing: true}
	}
	return Sender{tick: tick, save: save, window: 4 * firstWindow}
}

// Done reports whether all has been sent.
func (s *Sender) Done() bool { return s.sent == len(s.save) }

// Next returns a chunk, or nil if the rest must wait.
func (s *Sender) Next(now time.Duration) *Chunk {
	n := min(max(s.window/16, MinChunk), MaxChunk, len(s.save)-s.sent)
	if n == 0 || s.sent+n-s.received > s.window {
		return nil
	}
	c := &Chunk{Tick: s.tick, Size: len(s.save), Offset: s.sent, Data: s.save[s.sent : s.sent+n]}
	s.sent += n
	s.flying = append(s.flying, flyingChunk{s.sent, s.sent - s.received, now})
	return c
}

// Take reports whether the receipt covers a chunk that none did before.
func (s *Sender) Take(r *Receipt, now time.Duration) bool {
	i := slices.IndexFunc(s.flying, func(f flyingChunk) bool { return f.end == r.Bytes })
	if i < 0 || r.Tick != s.tick {
		return false
	}
	chunk, roundTrip := s.flying[i], max(now-s.flying[i].sent, time.Millisecond)
	switch {
	case s.idle == 0:
		s.idle = roundTrip
	case s.window == minWindow && chunk.load <= minWindow: // the delay is not of this sender's making
		s.idle += (roundTrip - s.idle) / 4
	case roundTrip < s.idle:
		s.idle += (roundTrip - s.idle) / 64
	}
	wanted := s.idle + max(s.idle, 50*time.Millisecond)
	if s.playing {
		wanted = s.idle + max(s.idle/5, 10*time.Millisecond)
	}
	fitting := float64(chunk.load) * min(float64(wanted)/float64(roundTrip), 2)
	if s.queued = s.queued || roundTrip > (s.idle+wanted)/2; !s.queued {
		fitting = float64(s.window + r.Bytes - s.received) // which doubles it in a round trip
	} else if roundTrip <= wanted {
		fitting = max(fitting, float64(s.window), float64(chunk.load+MinChunk))
	}
	s.window, s.flying, s.received = int(min(max(fitting, minWindow), maxWindow)), s.flying[i+1:], r.Bytes
	return true
}
