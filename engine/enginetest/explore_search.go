package enginetest

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/systems"
)

// A search plans runs and takes in their results, both in one fixed order, while workers
// carry them out in any. So the number of workers changes nothing.
type search struct {
	config    *ExploreConfig
	first     *player // for what is done between runs, and after them
	start     engine.Snapshot
	random    ecs.Rand
	hold      int // ticks
	rollbacks int // of each move in an audit
	places    places

	planned, ticks int64 // of the budget: given to runs, and used by those taken in
	runs           int
	sinceNews      int // the runs that were taken in since one had a new word
	work           int64
	fault, goal    *finding
	stopped        atomic.Bool
	shown          time.Time // when the last line of progress was
}

// A run is some random moves from one place.
type run struct {
	place  *place
	from   visit
	random ecs.Rand
	ticks  int
	repeat bool // it is played again after a load, and must end alike

	done   chan struct{}
	visits []namedVisit
	found  *finding
	used   int64
	work   int64
}

type namedVisit struct {
	name string
	visit
}

const (
	// Runs that are under way together know nothing of one another. So they are few while
	// new words are being found, and otherwise enough to keep many cores busy.
	fewestUnderWay, mostUnderWay = 3, 256

	movesInARun = 10
	repeatEvery = 16 // runs
)

func newSearch(config *ExploreConfig) *search {
	s := &search{config: config, first: newPlayer(config), random: ecs.Rand(config.Seed), hold: 8, rollbacks: 1, shown: time.Now()}
	if config.Hold > 0 {
		s.hold = int(systems.Ticks(s.first.World(), config.Hold))
	}
	if config.OddValues {
		requireAllowedCommands(s.first.world)
	}
	s.places.init(config.Memory, config.DeadEnds)
	var r run
	if _, r.found = s.first.seek(nil, &finding{kind: unsaveable}); r.found == nil {
		r.found = s.arrive(s.first, &r, nil)
	}
	_ = s.first.Snapshot(&s.start) // its error is the finding
	s.takeIn(&r)
	return s
}

func (s *search) over() bool { return s.fault != nil || s.goal != nil && !s.config.DeadEnds }

func (s *search) run() {
	var workers sync.WaitGroup
	waiting, players := make(chan *run, mostUnderWay), []*player{s.first}
	for len(players) < min(runtime.GOMAXPROCS(0), mostUnderWay) {
		players = append(players, newPlayer(s.config))
	}
	for _, p := range players {
		workers.Go(func() {
			for r := range waiting {
				before := p.work
				r.found = s.carryOut(p, r)
				r.work = p.work - before
				close(r.done)
			}
		})
	}
	for underWay := []*run{}; !s.over(); underWay = underWay[1:] {
		for len(underWay) < min(fewestUnderWay+s.sinceNews/16, mostUnderWay) && s.planned < s.config.Ticks && len(s.places.all) > 0 {
			underWay = append(underWay, s.plan())
			waiting <- underWay[len(underWay)-1]
		}
		if len(underWay) == 0 {
			break
		}
		<-underWay[0].done
		s.takeIn(underWay[0])
		s.showProgress("%d of %d ticks, %d places, the latest %q", s.ticks, s.config.Ticks, len(s.places.all), s.places.all[len(s.places.all)-1].name)
	}
	s.stopped.Store(true)
	close(waiting)
	workers.Wait()
	s.stopped.Store(false)
}

func (s *search) showProgress(format string, args ...any) {
	if time.Since(s.shown) >= 10*time.Second {
		s.shown = time.Now()
		_, _ = fmt.Fprintf(s.config.Progress, "enginetest: "+format+"\n", args...) // the search is worth more than its log
	}
}

func (s *search) plan() *run {
	s.runs++
	from, longer := s.places.choose(&s.random)
	r := &run{place: from, from: from.best, random: ecs.Rand(s.random.Uint64()), done: make(chan struct{})}
	ticks := int64(movesInARun*s.hold) << longer
	left := s.config.Ticks - s.planned
	r.ticks = int(min(ticks, left, 1<<20))
	r.repeat = s.runs%repeatEvery == 1 && 2*int64(r.ticks) <= left
	s.planned += r.budget()
	return r
}

func (r *run) budget() int64 {
	if r.repeat {
		return 2 * int64(r.ticks)
	}
	return int64(r.ticks)
}

func (s *search) carryOut(p *player, r *run) (found *finding) {
	way := r.from.trail
	defer func() {
		if found != nil {
			found.trail = way
		}
	}()
	defer p.catch(misused, &found)
	p.restore(r.from.state)
	var moves []move
	for r.used < int64(r.ticks) && found == nil && !s.stopped.Load() {
		m := s.chooseMove(p, &r.random)
		m.ticks = min(m.ticks, r.ticks-int(r.used))
		m, found = p.play(m)
		way, moves, r.used = way.then(m), append(moves, m), r.used+int64(m.ticks)
		if found == nil {
			found = s.arrive(p, r, way)
		}
		if found == nil && r.visits[len(r.visits)-1].setback && r.random.IntN(2) == 0 {
			break
		}
	}
	if found == nil {
		found = p.saveTo(nil)
	}
	if found != nil || !r.repeat {
		return found
	}
	r.used *= 2
	var first engine.Snapshot
	want, _ := p.Checksum(), p.snapshot(&first) // it has just been saved
	p.restore(r.from.state)
	if found = p.saveTo(p); found != nil {
		way = r.from.trail
		return found
	}
	if p.playAll(moves); p.Checksum() != want {
		return p.differenceFrom(&first, false)
	}
	return nil
}

func (s *search) chooseMove(p *player, random *ecs.Rand) move {
	m := move{s.config.Play(p.World(), random), (s.hold+1)/2 + random.IntN(s.hold+1)}
	m.commands = append(m.commands[:0:0], m.commands...) // Play may use its slice again
	if s.config.OddValues && random.IntN(3) == 0 {
		m.commands = withOddCommand(p.World(), m.commands, random)
	}
	return m
}

// arrive notes where the game is, with its state if that may be worth keeping.
func (s *search) arrive(p *player, r *run, way *trail) (found *finding) {
	defer p.catch(misused, &found)
	w := p.World()
	v := namedVisit{s.config.Place(w), visit{trail: way, tick: w.Tick()}}
	if s.config.Score != nil {
		v.score = s.config.Score(w)
		v.setback = way != nil && v.score < r.from.score
	}
	improves := s.places.wants(v.name, v.visit)
	for i := range r.visits {
		improves = improves && (r.visits[i].name != v.name || v.betterThan(r.visits[i].visit))
	}
	if improves {
		v.state = new(engine.Snapshot)
		found = p.snapshot(v.state)
	}
	r.visits = append(r.visits, v)
	return found
}

func (s *search) takeIn(r *run) {
	s.ticks, s.work = s.ticks+r.used, s.work+r.work
	s.planned -= r.budget() - r.used
	last, words := r.place, len(s.places.words)
	for _, v := range r.visits {
		last = s.places.add(v.name, v.visit, last)
	}
	if s.sinceNews++; len(s.places.words) > words {
		s.sinceNews = 0
	}
	switch {
	case r.found == nil:
	case r.found.kind != reachedGoal:
		s.fault = r.found
	default:
		s.places.win(last)
		if s.goal == nil {
			s.goal = r.found
		}
	}
}
