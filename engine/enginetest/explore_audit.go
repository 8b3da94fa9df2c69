package enginetest

import (
	"cmp"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

// What making a game and loading a save into it costs, in ticks of that game.
const ticksPerLoad = 16

// audit plays moves in a new game. After some of them another new game loads its save and
// goes on beside it, and that one is also rolled back. Only new games show state that
// lies outside the world and never changes back, such as a flag.
func (s *search) audit(moves []move) (played []move, found *finding) {
	const mostLoads = 24
	p, every := newPlayer(s.config), len(moves)/mostLoads+1
	defer func() { s.first.work += int64(2+s.rollbacks) * p.work }()
	var twin *player
	var before engine.Snapshot
	for i, m := range moves {
		if i%every == 0 {
			twin, p.work = newPlayer(s.config), p.work+ticksPerLoad*(workPerTick+int64(p.World().Len()))
			found = p.saveTo(twin)
		}
		if found = cmp.Or(found, twin.snapshot(&before)); found != nil {
			return moves[:i], found
		}
		m, found = p.play(m)
		played = append(played, m)
		if found != nil && found.kind != reachedGoal {
			return played, found
		}
		for again, want := 0, p.Checksum(); again <= s.rollbacks; again++ {
			if again > 0 {
				twin.restore(&before)
			}
			if twin.play(m); twin.Checksum() != want {
				if found = p.snapshot(&before); found == nil {
					found = twin.differenceFrom(&before, again == 0)
				}
				return played, found
			}
		}
		if found != nil {
			return played, found
		}
	}
	return moves, nil
}

func (p *player) differenceFrom(first *engine.Snapshot, loaded bool) *finding {
	var second engine.Snapshot
	if found := p.snapshot(&second); found != nil {
		return found
	}
	difference, _ := engine.Diff(first, &second)
	return &finding{kind: desynced, err: &Desync{p.World().Tick(), loaded, difference}}
}

// auditPlaces audits the ways to the latest places, and a few random moves beyond each,
// for a tenth of the work that the search did.
func (s *search) auditPlaces() {
	const leastWork = 200_000
	s.first.work = 0
	if s.goal != nil && s.auditWay(s.goal.trail) {
		return
	}
	for i := len(s.places.all) - 1; i >= 0 && s.first.work < max(s.work/10, leastWork); i = min(i-1, i*7/8) {
		p := s.places.all[i]
		r := run{from: p.best, random: ecs.Rand(s.random.Uint64()), ticks: movesInARun * s.hold}
		way := p.best.trail
		if p.best.state != nil && s.carryOut(s.first, &r) == nil && len(r.visits) > 0 {
			way = r.visits[len(r.visits)-1].trail
		}
		if s.auditWay(way) {
			return
		}
	}
}

func (s *search) auditWay(way *trail) (faulty bool) {
	played, found := s.audit(way.moves())
	if found == nil || found.kind == reachedGoal {
		return false
	}
	found.trail, s.fault = (*trail)(nil).then(played...), found
	return true
}
