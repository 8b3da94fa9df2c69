package controls

import (
	"time"

	"github.com/tickwork/tickwork/nav"
)

const firstRepeat, laterRepeats = 250 * time.Millisecond, 125 * time.Millisecond

// A stepper repeats the one of the four ways that was pressed last.
type stepper struct {
	way  int
	wait time.Duration
	due  bool
}

// GridStep returns a step of one cell up, down, left or right, or else zero, for a game
// that moves in turns. It gives one for a press and, after a quarter of a second, eight a
// second while the key is held. Of several keys, the one that was pressed last counts.
func (in *Input) GridStep() nav.Cell {
	if way := ways[in.stepper.way]; in.stepper.due && in.Held(way.control) {
		return nav.CellAt(way.unit)
	}
	return nav.Cell{}
}

func (s *stepper) update(in *Input, elapsed time.Duration) {
	if s.wait -= elapsed; s.wait <= -laterRepeats { // a long frame owes no more than one step
		s.wait = 0
	}
	if s.due = s.wait <= 0; s.due {
		s.wait += laterRepeats
	}
	for i, way := range ways {
		switch {
		case in.Pressed(way.control):
			*s = stepper{way: i, wait: firstRepeat, due: true}
		case in.Held(way.control) && !in.Held(ways[s.way].control):
			*s = stepper{way: i, wait: firstRepeat}
		}
	}
}
