package engine

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A past is what a [History] keeps, and the count of its bytes.
type past struct {
	segments []*segment // oldest first
	spare    *segment   // a dropped one, kept for its buffers
	inputs   []input    // by rising tick; those after the present were rewound
	played   int64      // the last tick that the inputs describe
	texts    core.Texts // the strings in the snapshots
	size     int        // of all the above
}

// A segment is the ticks that can be reached from one snapshot, by commands alone.
type segment struct {
	start     core.Snapshot
	last      int64
	holdsEdit bool // the snapshot was taken after an edit, and not straight after its tick
}

// An input is what came from outside for one tick. Ticks with none are left out.
type input struct {
	tick      int64
	commands  []events.Command
	encoded   []byte
	afterEdit bool
	size      int
}

// newInput returns the input for the coming tick.
func (g *Game) newInput(commands []events.Command) input {
	const overhead = 64
	in := input{tick: g.world.Tick() + 1, size: overhead}
	if len(commands) > 0 {
		e := g.resetEncoder(forHash)
		plain.Encode(&e.Encoder, entryType, &entry{Commands: recordsOf(e, commands)})
		in.commands, in.encoded = slices.Clone(commands), bytes.Clone(e.Bytes)
		in.size += 2*len(e.Bytes) + int(e.Weight) // strings are in the bytes and in the commands
	}
	return in
}

func (in input) sameCommands(other input) bool { return bytes.Equal(in.encoded, other.encoded) }

// search returns the index of the first input at or after a tick.
func (p *past) search(tick int64) int {
	i, _ := slices.BinarySearchFunc(p.inputs, tick, func(in input, tick int64) int { return cmp.Compare(in.tick, tick) })
	return i
}

func (p *past) inputAt(tick int64) input {
	if i := p.search(tick); i < len(p.inputs) && p.inputs[i].tick == tick {
		return p.inputs[i]
	}
	return input{}
}

// add makes in's tick the last that was played.
func (p *past) add(in input) {
	p.played = in.tick
	p.dropInputs(p.search(in.tick), len(p.inputs))
	if len(in.commands) > 0 || in.afterEdit {
		p.inputs = append(p.inputs, in)
		p.size += in.size
	}
}

// repeatableFrom returns the last tick that the same commands bring about again
// from a segment: the one before the next edit, which nothing will repeat.
func (p *past) repeatableFrom(s *segment) int64 {
	first := s.start.Tick() + 1
	if s.holdsEdit {
		first++
	}
	for _, in := range p.inputs[p.search(first):] {
		if in.afterEdit {
			return in.tick - 1
		}
	}
	return p.played
}

func (p *past) newest() *segment { return p.segments[len(p.segments)-1] }

// segmentAt returns the last segment that starts at or before a tick.
func (p *past) segmentAt(tick int64) *segment {
	i := len(p.segments) - 1
	for p.segments[i].start.Tick() > tick {
		i--
	}
	return p.segments[i]
}

func (p *past) startSegment(g *Game) error {
	s := cmp.Or(p.spare, new(segment))
	p.dropSpare()
	if err := g.snapshot(&s.start); err != nil {
		return err
	}
	s.last, s.holdsEdit = g.world.Tick(), false
	p.segments = append(p.segments, s)
	p.size += s.start.Size() + p.texts.Add(&s.start)
	return nil
}

// cutSegmentsAt makes the ticks after now unreachable.
func (p *past) cutSegmentsAt(now int64) {
	for n := len(p.segments); n > 0 && p.newest().start.Tick() > now; n-- {
		p.dropSegments(n-1, n)
	}
	if len(p.segments) > 0 {
		p.newest().last = min(p.newest().last, now)
	}
}

// dropBefore drops what is not needed to reach a tick and those after it.
func (p *past) dropBefore(tick int64) {
	for len(p.segments) > 1 && p.segments[1].start.Tick() <= tick {
		p.dropSegments(0, 1)
	}
	p.dropUnreachableInputs()
}

// shrinkTo drops the oldest segments until the rest fits the budget. If even the
// newest does not, it returns the bytes that that needed.
func (p *past) shrinkTo(budget int) (needed int) {
	for p.size > budget {
		if p.spare != nil {
			p.dropSpare()
			continue
		}
		if len(p.segments) == 1 {
			needed = p.size
		}
		p.dropSegments(0, 1)
		p.dropUnreachableInputs()
	}
	return needed
}

func (p *past) clear() {
	p.dropSegments(0, len(p.segments))
	p.dropUnreachableInputs()
	p.played = 0
}

func (p *past) dropSegments(from, to int) {
	for _, s := range p.segments[from:to] {
		p.dropSpare()
		p.spare = s
	}
	p.segments = slices.Delete(p.segments, from, to)
}

func (p *past) dropSpare() {
	if p.spare != nil {
		p.size -= p.spare.start.Size() + p.texts.Remove(&p.spare.start)
		p.spare = nil
	}
}

func (p *past) dropUnreachableInputs() {
	unreachable := len(p.inputs)
	if len(p.segments) > 0 {
		unreachable = p.search(p.segments[0].start.Tick() + 1)
	}
	p.dropInputs(0, unreachable)
}

func (p *past) dropInputs(from, to int) {
	for _, in := range p.inputs[from:to] {
		p.size -= in.size
	}
	p.inputs = slices.Delete(p.inputs, from, to)
}
