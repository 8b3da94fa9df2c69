package match

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

const (
	// RenewEvery is the time between the pages of an idle match.
	RenewEvery = 550 * time.Millisecond
	// reach is how far ahead a page lets empty ticks be confirmed.
	reach = 1200 * time.Millisecond
	// A page has a part of a checkpoint of at most partSize bytes, and takes no more
	// ticks once it has pageTicks bytes of them. So it stays under a megabyte.
	partSize  = 128 << 10
	pageTicks = 64 << 10
	// checkpointEvery bounds the pages that a takeover reads.
	checkpointEvery = 4096
)

// A journal keeps a match in a store, as pages that are written one at a time.
//
// A tick is confirmed only if the stored pages settle it: it has entries and is in
// one of them, or it is empty and within the horizon of the last. Whoever restores
// the match takes every other tick up to that horizon as empty. So a tick that a
// peer has seen never changes, whichever write is the last to succeed.
type journal struct {
	restoredAt int64 // the tick from which this owner went on
	horizon    int64 // of the last stored page
	phase      phase // likewise
	based      bool  // a checkpoint with a state is stored

	unstored []closedTick
	size     int    // of those that are in no page yet
	seated   uint64 // the seats that are present after the last closed tick
	held     []*heldLink

	roster     roster // as last written, without the sequences
	base       *state // of the last checkpoint that was begun
	checkpoint []byte // what is left to write of it
	pages      int    // since it was begun
	wrote      time.Duration

	// The page that is being written, which frees that many of held.
	writing *page
	frees   int
}

type closedTick struct {
	*wire.Tick
	message []byte
}

// A Page is the next write to a match's store.
type Page struct {
	Data []byte
	// Once a page that Completes a checkpoint is stored, the pages before the last
	// that Begins one are of no more use.
	Begins, Completes bool
}

// Journal makes a new match confirm only what is stored. After every call to the
// match, its owner asks for [Match.NextPage], writes that, and calls [Match.Stored].
func (m *Match) Journal() { m.journal = &journal{horizon: m.closed, pages: checkpointEvery} }

// follow takes over the write that the journal of a replaced match has under way.
func (j *journal) follow(old *journal) {
	j.held, j.frees = old.held, old.frees
	if old.writing != nil {
		j.writing = &page{Horizon: j.horizon}
	}
}

// NextPage returns the page that is due. There is none while one is being written.
func (m *Match) NextPage(now time.Duration) (p Page, due bool) {
	j := m.journal
	due = len(j.unstored) > 0 || len(j.held) > 0 || len(j.checkpoint) > 0 || m.checkpointDue() ||
		j.phase != m.phase || now-j.wrote >= RenewEvery
	if !due || j.writing != nil || m.phase == forgotten {
		return p, false
	}
	j.wrote = now
	if m.phase == running {
		return m.page(m.closed + m.ticks(reach) + 1), true
	}
	return m.page(m.closed), true
}

// LastPage returns a page after which another owner goes on from the very next
// tick. No page may be being written, and only [Match.Abandon] may follow.
func (m *Match) LastPage() Page { return m.page(m.closed) }

func (m *Match) checkpointDue() bool {
	j := m.journal
	return len(j.checkpoint) == 0 && (j.base != m.base || j.pages >= checkpointEvery)
}

func (m *Match) page(horizon int64) Page {
	j := m.journal
	p := &page{Horizon: horizon, Phase: m.phase, Result: m.result, Begins: m.checkpointDue()}
	for _, t := range j.unstored {
		p.Ticks = append(p.Ticks, t.message)
	}
	if p.Begins {
		j.base, j.checkpoint, j.pages = m.base, marshal(m.checkpoint()), 0
	}
	n := len(j.checkpoint)
	if j.base != nil || m.phase != waiting { // the first is small, and the match is nothing without it
		n = min(n, partSize)
	}
	p.Part, p.Completes = j.checkpoint[:n], n > 0 && n == len(j.checkpoint)
	j.checkpoint = j.checkpoint[n:]
	if p.Completes {
		j.checkpoint = nil
	}
	if now := m.roster(); p.Begins || now.Seated != j.roster.Seated || !slices.Equal(now.Members, j.roster.Members) {
		j.roster = now
		for _, member := range m.members {
			now.Sequences = append(now.Sequences, member.ordered)
		}
		p.Roster = &now
	}
	j.writing, j.frees, j.size = p, len(j.held), 0
	j.pages++
	return Page{marshal(p), p.Begins, p.Completes}
}

// Stored says that the last page is safe, and sends what waited for it.
func (m *Match) Stored(now time.Duration) {
	j := m.journal
	p := j.writing
	for _, t := range j.unstored[:len(p.Ticks)] {
		m.log.add(t.Number, t.message)
	}
	for _, link := range j.held[:j.frees] {
		link.free()
	}
	j.unstored, j.held = slices.Delete(j.unstored, 0, len(p.Ticks)), slices.Delete(j.held, 0, j.frees)
	j.writing, j.horizon, j.phase = nil, p.Horizon, p.Phase
	j.based = j.based || p.Completes && j.base != nil
	m.confirmSettled()
	m.startIfReady(now)
	m.flush(now)
}

// note takes a closed tick, which waits for its page if it has entries.
func (j *journal) note(t *wire.Tick) {
	if len(t.Entries) == 0 {
		return
	}
	for _, e := range t.Entries {
		switch e.Kind {
		case wire.Joins, wire.Returns:
			j.seated |= seatBit(e.Player)
		case wire.Leaves:
			j.seated &^= seatBit(e.Player)
		}
	}
	message := wire.Encode(t)
	j.unstored, j.size = append(j.unstored, closedTick{t, message}), j.size+len(message)
}

func seatBit(player int) uint64 { return 1 << (player - 1) }

func (m *Match) confirmSettled() {
	j := m.journal
	m.log.last = min(m.closed, j.horizon)
	if len(j.unstored) > 0 {
		m.log.last = min(m.log.last, j.unstored[0].Number-1)
	}
}

// full reports whether the next page can take no more entries. Like the two that
// follow, it also answers for a match with no journal.
func (j *journal) full() bool { return j != nil && j.size >= pageTicks }

// lacksState reports whether the match must wait to start, as no one could restore it.
func (j *journal) lacksState() bool { return j != nil && !j.based }

// lacksResult reports whether peers must wait to hear that the match is over.
func (j *journal) lacksResult() bool { return j != nil && j.phase != over }

// confirmedSequence returns the member's last command that is in a confirmed tick.
func (m *Match) confirmedSequence(member *member) int64 {
	if m.journal != nil {
		for _, t := range m.journal.unstored {
			for _, e := range t.Entries {
				if e.Kind == wire.Commands && e.Player == member.player {
					return min(member.ordered, e.Sequence-1)
				}
			}
		}
	}
	return member.ordered
}

// Hold returns a link that sends nothing until the next page is stored. Admit or
// refuse each peer through one: then no peer hears of a seat that the store lacks,
// nor a refusal from a relay that has lost the match and does not know it yet.
func (m *Match) Hold(link Link) Link {
	held := &heldLink{link: link}
	m.journal.held = append(m.journal.held, held)
	return held
}

// Abandon closes every connection with the reason, as the match leaves this relay.
func (m *Match) Abandon(reason *wire.Close) {
	for _, held := range m.journal.held {
		m.config.Counters.Refuse(held.link, reason)
	}
	for _, member := range m.members {
		if p := member.peer; p != nil && !slices.ContainsFunc(m.journal.held, func(h *heldLink) bool { return p.link == h }) {
			m.config.Counters.Refuse(p.link, reason)
		}
		member.peer = nil
	}
	m.phase, m.journal.held = forgotten, nil
}

type heldLink struct {
	link          Link
	queue         [][]byte
	size          int
	closed, freed bool
}

func (h *heldLink) Send(message []byte) {
	if h.freed {
		h.link.Send(message)
	} else {
		h.queue, h.size = append(h.queue, message), h.size+wire.Cost(len(message))
	}
}

func (h *heldLink) Backlog() int { return h.size + h.link.Backlog() }

func (h *heldLink) Close() {
	h.closed = true
	if h.freed {
		h.link.Close()
	}
}

func (h *heldLink) free() {
	for _, message := range h.queue {
		h.link.Send(message)
	}
	h.queue, h.size, h.freed = nil, 0, true
	if h.closed {
		h.link.Close()
	}
}
