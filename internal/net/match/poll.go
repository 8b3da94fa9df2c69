package match

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// A peer is dropped once it is out of step more than once in desyncEvery, beyond
// an allowance of maxDesyncs. Each time costs every peer a save.
const (
	maxDesyncs  = 8
	desyncEvery = time.Minute
)

// A poll finds what the peers agree to be the state after a tick.
type poll struct {
	tick    int64
	opened  time.Duration
	votes   []vote
	decided bool
	verdict answer
}

// An answer is a checksum, or the digest and the size of a save.
type answer struct {
	sum  string
	size int
}

type vote struct {
	member *member
	answer answer
}

func (p *poll) answerOf(m *member) (a answer, voted bool) {
	for _, v := range p.votes {
		if v.member == m {
			return v.answer, true
		}
	}
	return a, false
}

// referee returns the member who is one, even if it is away, or nil.
func (m *Match) referee() *member {
	if i := slices.IndexFunc(m.members, func(o *member) bool { return o.role == wire.Referee && !o.quit }); i >= 0 {
		return m.members[i]
	}
	return nil
}

// electorate returns who decides a tick's state, longest-seated first: the maker of
// a match that has none yet, or else its referee, or else the players who hold a
// seat. Being away costs no one their say, and a spectator never has one.
func (m *Match) electorate(tick int64, now time.Duration) []*member {
	referee := m.referee()
	return slices.DeleteFunc(slices.Clone(m.members), func(o *member) bool {
		switch {
		case o.votesFrom > tick:
			return true
		case m.founding():
			return o != m.members[0]
		case referee != nil:
			return o != referee
		}
		return !o.holdsSeat(now)
	})
}

// cast adds a member's first answer, if it can know one.
func (m *Match) cast(p *poll, member *member, a answer, now time.Duration) {
	if _, voted := p.answerOf(member); voted || member.votesFrom > p.tick {
		return
	}
	p.votes = append(p.votes, vote{member, a})
	if p.decided {
		m.judge(p, vote{member, a}, now)
	} else {
		m.tally(p, now)
	}
}

// tally decides a poll once the votes yet to come cannot change the outcome, so
// that answering first wins nothing. It stops waiting for a voter who is connected
// and does not answer. The most votes win, and on a tie the side of the
// longest-seated voter.
func (m *Match) tally(p *poll, now time.Duration) {
	if p.decided || len(p.votes) == 0 {
		return
	}
	// A score is the votes, and then the seniority of the first voter.
	type side struct{ votes, seniority int }
	beats := func(a, b side) bool { return a.votes > b.votes || a.votes == b.votes && a.seniority > b.seniority }
	sides, leader := map[answer]side{}, answer{}
	var unknown side
	voters := m.electorate(p.tick, now)
	for i, member := range voters {
		a, voted := p.answerOf(member)
		if !voted {
			if member.peer == nil || now-max(p.opened, member.peer.since) <= Timeout {
				unknown = side{unknown.votes + 1, max(unknown.seniority, len(voters)-i)}
			}
			continue
		}
		sides[a] = side{sides[a].votes + 1, max(sides[a].seniority, len(voters)-i)}
		if beats(sides[a], sides[leader]) {
			leader = a
		}
	}
	if !beats(sides[leader], unknown) {
		return
	}
	for a, s := range sides {
		if a != leader && !beats(sides[leader], side{s.votes + unknown.votes, max(s.seniority, unknown.seniority)}) {
			return
		}
	}
	p.decided, p.verdict = true, leader
	for _, v := range p.votes {
		m.judge(p, v, now)
	}
}

// judge has a member who is out of step get the agreed state.
func (m *Match) judge(p *poll, v vote, now time.Duration) {
	member := v.member
	if member.votesFrom > p.tick {
		return
	}
	if v.answer == p.verdict {
		member.lastGood = max(member.lastGood, p.tick)
		return
	}
	m.config.Counters.Desyncs.Add(1)
	m.logger.Warn("peer out of step", append(member.attributes(), "tick", p.tick)...)
	member.await(need{tick: p.tick, since: now, desync: p.tick})
	const each = int(desyncEvery / time.Second)
	if !member.desyncs.Take(each, 1, each*maxDesyncs, now) && member.peer != nil {
		m.Expel(member.peer, wire.Closing(wire.Dishonest, "this game keeps falling out of step; check it with enginetest.Sync"))
	}
}

func (m *Match) takeCheck(member *member, c *wire.Check, now time.Duration) {
	if member.role != wire.Spectator && c.Tick >= m.crash {
		m.crash = 0
	}
	for _, p := range slices.Backward(m.checks) {
		if p.tick == c.Tick {
			m.cast(p, member, answer{sum: c.Sum}, now)
			return
		}
	}
}

func (m *Match) sweepChecks(now time.Duration) {
	m.checks = slices.DeleteFunc(m.checks, func(p *poll) bool { return now-p.opened > wire.SeatHeld })
	for _, p := range m.checks {
		m.tally(p, now)
	}
}
