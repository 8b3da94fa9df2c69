package enginetest

import (
	"cmp"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

// What making a game and loading a save into it costs, in ticks of that game.
const ticksPerLoad = 50

// audit plays moves in a new game. After some of them another new game loads its save and
// goes on beside it, and that one is also rolled back. Only new games show state that
// lies outside the world and never changes back, such as a flag.
func (s *search) audit(moves []move) (played []move, found *finding) {
	const mostLoads = 24
	p, every := newPlayer(s.config), len(moves)/mostLoads+1
	defer func() { s.first.work += 3 * p.work }()
	var twin *player
	var before engine.Snapshot
	for i, m := range moves {
		if i%every == 0 {
			twin, p.work = newPlayer(s.config), p.work+ticksPerLoad*(workPerTick+int64(p.World().Len()))/3
			found = p.saveTo(twin)
		}
		if found = cmp.Or(found, twin.snapshot(&before)); found != nil {
			return moves[:i], found
		}
		m, found = p.play(m)
		played = append(moves[:i:i], m)
		if found != nil && found.kind != reachedGoal {
			return played, found
		}
		twin.play(m)
		if differs := compareGames(p, twin, true); differs != nil {
			return played, differs
		}
		twin.restore(&before)
		twin.play(m)
		if found = cmp.Or(compareGames(p, twin, false), found); found != nil {
			return played, found
		}
	}
	return moves, nil
}

func compareGames(p, twin *player, loaded bool) *finding {
	if p.Checksum() == twin.Checksum() {
		return nil
	}
	var a, b engine.Snapshot
	if found := cmp.Or(p.snapshot(&a), twin.snapshot(&b)); found != nil {
		return found
	}
	difference, _ := engine.Diff(&a, &b)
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
