package enginetest

import (
	"slices"

	"github.com/tickwork/tickwork/engine"
)

// A shrinker shortens the way to a finding, for as long as it still leads to one of that kind.
type shrinker struct {
	*search
	want  *finding
	moves []move
	limit int64 // of work
	here  engine.Snapshot
}

// An edit yields shorter versions of the moves from some point to the end, the boldest first.
type edit func(rest []move, yield func([]move) bool)

func (s *search) shrink(moves []move, want *finding) []move {
	const leastWork = 4_000_000 // enough for a short way to get as short as it can
	k := shrinker{search: s, want: want, moves: moves, limit: max(s.work/8, leastWork)}
	switch want.kind {
	case reachedGoal:
	case reachedPlace:
		k.limit = max(s.work/20, leastWork)
	default:
		k.limit = max(s.work, 8*leastWork)
	}
	s.first.work = 0
	for changed := len(moves) > 0; changed && !k.spent(); {
		changed = false
		for size := len(k.moves); size > 0; size /= 2 {
			changed = k.pass(size, dropOrQuicken(size)) || changed
		}
		changed = changed || k.pass(1, trimOne) || k.pass(1, dropAnyTwo)
	}
	return k.moves
}

func (k *shrinker) spent() bool { return k.first.work >= k.limit }

// pass tries an edit at every stride moves, and reports whether it kept any.
func (k *shrinker) pass(stride int, e edit) (changed bool) {
	p := k.first
	p.restore(&k.start)
	for i := 0; i < len(k.moves) && !k.spent() && p.snapshot(&k.here) == nil; i += stride {
		k.showProgress("shrinking what it found, now %d moves", len(k.moves))
		for kept := true; kept && i < len(k.moves); changed = changed || kept {
			kept = false
			e(k.moves[i:], func(rest []move) bool {
				kept = k.try(i, rest)
				return !kept && !k.spent()
			})
		}
		p.restore(&k.here)
		p.playAll(k.moves[min(i, len(k.moves)):min(i+stride, len(k.moves))])
	}
	return changed
}

// try puts rest in place of the moves from i on, if that still leads to the finding.
func (k *shrinker) try(i int, rest []move) bool {
	var played []move
	var found *finding
	if k.want.kind == desynced {
		played, found = k.audit(slices.Concat(k.moves[:i], rest))
	} else {
		k.first.restore(&k.here)
		k.first.work += workPerTick
		played, found = k.first.seek(rest, k.want)
		played = slices.Concat(k.moves[:i], played)
	}
	if found == nil || found.kind != k.want.kind {
		return false
	}
	k.moves = played
	return true
}

// dropOrQuicken leaves out size moves, or only their commands, or only their waits.
func dropOrQuicken(size int) edit {
	return func(rest []move, yield func([]move) bool) {
		some, after := rest[:min(size, len(rest))], rest[min(size, len(rest)):]
		wait, quick, commands := move{}, slices.Clone(some), 0
		for i, m := range some {
			wait.ticks, quick[i].ticks, commands = wait.ticks+m.ticks, 1, commands+len(m.commands)
		}
		_ = yield(after) &&
			(commands == 0 && len(some) == 1 || yield(slices.Concat([]move{wait}, after))) &&
			(wait.ticks == len(some) || yield(slices.Concat(quick, after)))
	}
}

// trimOne takes from the first move one command, or some ticks, or joins it with the next.
func trimOne(rest []move, yield func([]move) bool) {
	m, after := rest[0], rest[1:]
	for i := range m.commands {
		if !yield(slices.Concat([]move{{slices.Concat(m.commands[:i], m.commands[i+1:]), m.ticks}}, after)) {
			return
		}
	}
	for less := m.ticks / 2; less > 0; less /= 2 {
		if !yield(slices.Concat([]move{{m.commands, m.ticks - less}}, after)) {
			return
		}
	}
	if len(after) == 0 {
		return
	}
	joined := slices.Concat(m.commands, after[0].commands)
	_ = yield(slices.Concat([]move{{joined, after[0].ticks}}, after[1:])) &&
		yield(slices.Concat([]move{{joined, m.ticks + after[0].ticks}}, after[1:]))
}

// dropAnyTwo leaves out a command of the first move together with a later one, which may undo it.
func dropAnyTwo(rest []move, yield func([]move) bool) {
	without := func(moves []move, at, command int) []move {
		moves = slices.Clone(moves)
		moves[at].commands = slices.Concat(moves[at].commands[:command], moves[at].commands[command+1:])
		return moves
	}
	for first := range rest[0].commands {
		fewer := without(rest, 0, first)
		for at, m := range fewer {
			for second := range m.commands {
				if !yield(without(fewer, at, second)) {
					return
				}
			}
		}
	}
}
