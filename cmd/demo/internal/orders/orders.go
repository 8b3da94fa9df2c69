// Package orders reads the demo's scripts: one command for the hero on each line,
// as TICK COMMAND ARGUMENTS. docs/demo.md lists the commands.
package orders

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// Limits on a script.
const (
	MaxSize = 16 << 20
	MaxTick = 1_000_000_000
)

// A Script is commands in order of tick. The zero value has none.
type Script struct{ lines []line }

type line struct {
	tick  int64
	order order
}

// An order makes a line's command when its tick has come.
type order func(w *ecs.World, hero ecs.Entity) events.Command

// Parse reads a script for the village in w. Lines may come in any order, and
// those of one tick keep theirs. An error gives name, the line and the cause.
func Parse(w *ecs.World, name string, r io.Reader) (Script, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxSize+1))
	if err != nil {
		return Script{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > MaxSize {
		return Script{}, fmt.Errorf("%s: a script may have at most %d MiB", name, MaxSize>>20)
	}
	var s Script
	number := 0
	for text := range strings.Lines(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(data))) {
		number++
		text, _, _ = strings.Cut(text, "#")
		if words := strings.Fields(text); len(words) > 0 {
			l, err := parseLine(w, words)
			if err != nil {
				return Script{}, fmt.Errorf("%s:%d: %w", name, number, err)
			}
			s.lines = append(s.lines, l)
		}
	}
	slices.SortStableFunc(s.lines, func(a, b line) int { return cmp.Compare(a.tick, b.tick) })
	return s, nil
}

func parseLine(w *ecs.World, words []string) (line, error) {
	tick, err := strconv.ParseInt(words[0], 10, 64)
	if err != nil || tick < 1 || tick > MaxTick {
		return line{}, fmt.Errorf("a line starts with its tick, from 1 to %d, not with %.40q", MaxTick, words[0])
	}
	if len(words) == 1 {
		return line{}, errors.New("the command is missing; write TICK COMMAND ARGUMENTS")
	}
	o, err := parseOrder(w, words[1], words[2:])
	return line{tick, o}, err
}

// Next returns the commands for the tick after w's. It keeps no position, so it
// is right after a load or a rewind too.
func (s Script) Next(w *ecs.World) []events.Command {
	return s.Between(w, village.Hero(w), w.Tick()+1, w.Tick()+1)
}

// Between returns a hero's commands for the ticks from first to last.
func (s Script) Between(w *ecs.World, hero ecs.Entity, first, last int64) (commands []events.Command) {
	i, _ := slices.BinarySearchFunc(s.lines, first, func(l line, tick int64) int { return cmp.Compare(l.tick, tick) })
	for ; i < len(s.lines) && s.lines[i].tick <= last; i++ {
		commands = append(commands, s.lines[i].order(w, hero))
	}
	return commands
}

// End returns the tick of the last command, or 0 if there is none.
func (s Script) End() int64 {
	if len(s.lines) == 0 {
		return 0
	}
	return s.lines[len(s.lines)-1].tick
}
