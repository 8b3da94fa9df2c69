package match

import (
	"crypto/sha256"
	"errors"
	"log/slog"
	"math"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// The types in this file are what a store holds, in CBOR. Ticks are
// messages of the protocol. A change to any of them raises cluster.Format.

type page struct {
	_       struct{} `cbor:",toarray"`
	Horizon int64
	Phase   phase
	Result  string
	Ticks   [][]byte
	Roster  *roster // after Ticks, if it has changed or a checkpoint begins

	// Part is the next of a checkpoint, which is of the moment before the page that
	// begins it. Parts go along with ticks, so a large state holds no tick up.
	Part              []byte
	Begins, Completes bool
}

type roster struct {
	_         struct{} `cbor:",toarray"`
	Seated    uint64
	Members   []storedMember
	Sequences []int64 // of each member's last command in a tick
}

type storedMember struct {
	_                    struct{} `cbor:",toarray"`
	Key, Device          [sha256.Size]byte
	Role                 wire.Role
	Player               int
	Name                 string
	Quit, InPlay, Played bool
	Floor                int64
}

type checkpoint struct {
	_         struct{} `cbor:",toarray"`
	ID        int64
	Setup     wire.Setup
	IsQueue   bool
	Traits    []wire.Trait
	StateTick int64
	State     []byte // empty if there is none
	First     int64  // the log holds the ticks after it
	Ticks     [][]byte
}

// A peer's text need not be UTF-8, and a log may have very many ticks.
var decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()

func marshal(v any) []byte {
	data, _ := cbor.Marshal(v) // these types cannot fail
	return data
}

func (m *Match) roster() roster {
	r := roster{Seated: m.journal.seated}
	for _, o := range m.members {
		r.Members = append(r.Members, storedMember{
			Key: o.key, Device: o.device, Role: o.role, Player: o.player, Name: o.name, Quit: o.quit, InPlay: o.inPlay, Played: o.played, Floor: o.floor,
		})
	}
	return r
}

func (m *Match) checkpoint() *checkpoint {
	c := &checkpoint{ID: m.id, Setup: m.setup, IsQueue: m.isQueue, Traits: m.traits, First: m.log.first}
	if m.base != nil {
		c.StateTick, c.State = m.base.tick, m.base.save
	}
	for _, t := range m.log.ticks {
		c.Ticks = append(c.Ticks, t.message)
	}
	return c
}

var errDamaged = errors.New("the stored match is damaged")

// Restore makes a match, with a journal, from an unbroken run of its pages up to
// the last. No one is connected, and each member has the usual time to come back.
func Restore(config Config, logger *slog.Logger, stored [][]byte, now time.Duration) (*Match, error) {
	c, pages, err := lastCheckpoint(stored)
	if err != nil {
		return nil, err
	}
	last := pages[len(pages)-1]
	if c.Setup.Rate < 1 || c.Setup.Rate > wire.MaxRate || last.Phase < waiting || last.Phase > over || last.Horizon < c.First {
		return nil, errDamaged
	}
	m := &Match{
		config: config, logger: logger, id: c.ID, setup: c.Setup, isQueue: c.IsQueue, traits: c.Traits,
		phase: last.Phase, result: last.Result, moved: now, occupied: now, swept: now,
		start: wire.Start{Tick: last.Horizon, At: now}, closed: last.Horizon, log: tickLog{first: c.First, last: last.Horizon},
		journal: &journal{restoredAt: last.Horizon, horizon: last.Horizon, phase: last.Phase, based: len(c.State) > 0, pages: len(pages)},
	}
	if len(c.State) > 0 {
		m.base = &state{c.StateTick, c.State}
		m.journal.base = m.base
	}
	err = m.restoreTicks(c.Ticks)
	for _, p := range pages {
		err = errors.Join(err, m.restoreTicks(p.Ticks), m.restoreRoster(p.Roster, now))
	}
	if err != nil {
		return nil, errDamaged
	}
	for _, member := range m.members {
		member.accepted = max(member.ordered, member.floor)
		if member.player != 0 && !member.present && m.journal.seated&seatBit(member.player) != 0 {
			m.enqueue(member, 0, wire.Entry{Kind: wire.Leaves}) // the seat's last holder was about to leave
		}
	}
	return m, nil
}

// lostTicksOf reports whether an earlier owner gave a peer ticks beyond the last
// page. That takes a store that loses what it has acknowledged.
func (m *Match) lostTicksOf(hello *wire.Hello) bool {
	member := m.find(hello.Key)
	return member != nil && member.restored && hello.Match == m.id && hello.HasState && hello.Tick > m.journal.restoredAt
}

// lastCheckpoint returns the last complete one, and the pages from its beginning on.
func lastCheckpoint(stored [][]byte) (*checkpoint, []page, error) {
	pages := make([]page, len(stored))
	var parts, whole []byte
	begun, from := -1, -1
	for i, data := range stored {
		p := &pages[i]
		if decoding.Unmarshal(data, p) != nil {
			return nil, nil, errDamaged
		}
		if p.Begins {
			parts, begun = nil, i
		}
		parts = append(parts, p.Part...)
		if p.Completes {
			whole, from = parts, begun
		}
	}
	c := new(checkpoint)
	if from < 0 || pages[from].Roster == nil || decoding.Unmarshal(whole, c) != nil {
		return nil, nil, errDamaged
	}
	return c, pages[from:], nil
}

func (m *Match) restoreTicks(messages [][]byte) error {
	for _, message := range messages {
		decoded, _ := wire.Decode(message) // nil on an error
		t, ok := decoded.(*wire.Tick)
		if !ok || t.Number > m.log.last || len(m.log.after(t.Number-1)) > 0 {
			return errDamaged
		}
		m.log.add(t.Number, message)
		for _, e := range t.Entries {
			for _, member := range m.members {
				if member.present && member.player == e.Player {
					member.ordered = max(member.ordered, e.Sequence)
				}
			}
		}
	}
	return nil
}

func (m *Match) restoreRoster(r *roster, now time.Duration) error {
	if r == nil {
		return nil
	}
	m.members, m.journal.seated = nil, r.Seated
	for i, o := range r.Members {
		if i >= len(r.Sequences) || o.Role > wire.Referee || o.Player < 0 || o.Player > wire.MaxSeats {
			return errDamaged
		}
		n := &member{
			key: o.Key, device: o.Device, role: o.Role, player: o.Player, name: o.Name, heard: now, quit: o.Quit,
			present: o.InPlay, inPlay: o.InPlay, wasPresent: o.Played, played: o.Played,
			ordered: r.Sequences[i], floor: o.Floor, votesFrom: m.closed + 1, lastGood: m.log.first, restored: true,
		}
		m.members = append(m.members, n)
	}
	return nil
}
