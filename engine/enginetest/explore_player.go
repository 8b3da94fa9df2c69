package enginetest

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/timers"
)

// A move is some commands, and the ticks from the one that applies them until the next move.
type move struct {
	commands []events.Command
	ticks    int
}

// A trail is the moves from the start, which it shares with the trails that it grew from.
// Nil is the start itself.
type trail struct {
	before *trail
	move
}

func (t *trail) moves() (all []move) {
	for ; t != nil; t = t.before {
		all = append(all, t.move)
	}
	slices.Reverse(all)
	return all
}

func (t *trail) then(moves ...move) *trail {
	for _, m := range moves {
		t = &trail{t, m}
	}
	return t
}

// A player runs moves in one game.
type player struct {
	*engine.Game
	config *ExploreConfig
	world  *core.World
	// work measures time in a way that is the same on every run: ticks by entities.
	work int64
	file bytes.Buffer
}

// What a tick with no entities costs, in the units of [player.work].
const workPerTick = 50

func newPlayer(config *ExploreConfig) *player {
	g := config.New()
	p := &player{Game: g, config: config, world: (*core.World)(g.World())}
	bus.Of(p.world).Muted = true
	return p
}

// play returns the move as far as it went, and what ended it early or at its last tick.
func (p *player) play(m move) (played move, found *finding) {
	defer p.catch(panicked, &found)
	commands := slices.Clone(m.commands)
	for i, c := range commands {
		if own := bus.Command(c); own.Def() != nil && own.In(p.world).Def() != nil {
			commands[i] = events.Command(own.In(p.world))
		}
	}
	for played.commands = m.commands; played.ticks < m.ticks && found == nil; commands = nil {
		played.ticks++
		p.work += workPerTick + int64(p.World().Len())
		p.Step(commands...)
		found = p.look()
	}
	return played, found
}

// playAll is play for moves in a row.
func (p *player) playAll(moves []move) (played []move, found *finding) {
	for i, m := range moves {
		if m, found = p.play(m); found != nil {
			return append(moves[:i:i], m), found
		}
	}
	return moves, nil
}

// look makes the checks that are cheap enough for every tick.
func (p *player) look() *finding {
	w := p.World()
	if p.config.Check != nil {
		if err := p.config.Check(w); err != nil {
			return p.fault(brokeRule, "a rule is broken", err)
		}
	}
	if err := cmp.Or(timers.Of(p.world).Unsaveable(), p.world.RewiringError()); err != nil {
		return p.unsaveable(err)
	}
	if p.config.Goal != nil && p.config.Goal(w) {
		return &finding{kind: reachedGoal}
	}
	return nil
}

// catch, when it is deferred, makes a finding of a panic.
func (p *player) catch(kind findingKind, found **finding) {
	if cause := recover(); cause != nil {
		crash := &engine.Crash{Tick: p.World().Tick(), Message: fmt.Sprint(cause), Stack: string(debug.Stack())}
		*found = &finding{kind: kind, err: fmt.Errorf("enginetest: %w\n%s", crash, crash.Stack)}
	}
}

// saveTo saves the game, and has another player load it unless that is nil. It may be p.
func (p *player) saveTo(other *player) (found *finding) {
	defer p.catch(unsaveable, &found)
	p.file.Reset()
	err := p.Save(&p.file)
	if err == nil && other != nil {
		err = other.Load(&p.file)
	}
	return p.unsaveable(err)
}

func (p *player) snapshot(s *engine.Snapshot) *finding { return p.unsaveable(p.Snapshot(s)) }

func (p *player) restore(s *engine.Snapshot) {
	if err := p.Restore(s); err != nil {
		panic(fmt.Sprintf("enginetest: New must make the same game each time: %v", err))
	}
}

// seek plays moves, and then makes the slower check that a finding of this kind needs.
func (p *player) seek(moves []move, want *finding) (played []move, found *finding) {
	if played, found = p.playAll(moves); found != nil {
		return played, found
	}
	defer p.catch(panicked, &found)
	switch {
	case want.kind == unsaveable:
		return played, cmp.Or(p.look(), p.saveTo(p))
	case want.kind == reachedPlace && p.config.Place(p.World()) == want.place:
		return played, want
	case len(moves) == 0:
		return played, p.look()
	}
	return played, nil
}

// record plays moves in a new game.
func (s *search) record(moves []move, want *finding) (recording []byte, found *finding) {
	var file bytes.Buffer
	p := newPlayer(s.config)
	recorder, err := p.Record(&file, engine.RecordConfig{})
	if err != nil {
		return nil, p.unsaveable(err)
	}
	// A recording that is closed after a panic would go on from it, and not end in it.
	if _, found = p.playAll(moves); found == nil || found.kind != panicked {
		_ = recorder.Close() // what was written plays, and a state that stops it is the finding
	}
	if found == nil {
		_, found = p.seek(nil, want)
	}
	return file.Bytes(), found
}
