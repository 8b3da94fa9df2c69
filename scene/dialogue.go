package scene

import (
	"time"
	"unicode/utf8"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// speech is what is being said. The field names are part of the save format.
type speech struct {
	Lines []string
	// The first line appears between these ticks.
	Began, Whole int64
}

var speeches = ecs.NewResource[speech]("tickwork.scene.dialogue")

// Continue is the command that shows the current line whole or, if it is, goes on to the
// next. It acts at [events.Last], so any earlier listener can veto it.
var Continue = events.New[ecs.Tag]("tickwork.scene.continue")

const (
	dialogueFreeze = "tickwork.dialogue"
	timeOfALetter  = 25 * time.Millisecond
)

// Dialogue is the plugin for [Say]. It calls [Plugin], and does nothing the second time.
func Dialogue(w *ecs.World) {
	if w.Uses(speeches) {
		return
	}
	Plugin(w)
	w.DefineName("freeze", dialogueFreeze) // DefineFreeze would make the game define all its own reasons
	w.Use(speeches, Continue)
	Continue.On(w, events.Last, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		if s := speeches.Get(w); w.Tick() < s.Whole {
			s.Whole = w.Tick()
		} else if len(s.Lines) > 0 {
			s.begin(w, s.Lines[1:])
		}
	})
}

// Say freezes the world until the player has read these lines, after any that still wait.
// Each appears at 40 letters a second, and stays until [Continue]. They outlast a change
// of level, but not a [Restart]. It needs [Dialogue].
func Say(w *ecs.World, lines ...string) {
	s := speechOf(w)
	waited := len(s.Lines) > 0
	if s.Lines = append(s.Lines, lines...); !waited {
		s.begin(w, s.Lines)
	}
}

func (s *speech) begin(w *ecs.World, lines []string) {
	if len(lines) == 0 {
		*s = speech{}
		Thaw(w, dialogueFreeze)
		return
	}
	takes := systems.Ticks(w, time.Duration(utf8.RuneCountInString(lines[0]))*timeOfALetter)
	*s = speech{Lines: lines, Began: w.Tick(), Whole: w.Tick() + takes}
	Freeze(w, dialogueFreeze)
}

// A Line is what the view shows of a dialogue.
type Line struct {
	Text string
	// Shown is the share of it that has appeared, from 0 to 1.
	Shown float64
}

// Letters returns how many runes of a wording to show, which is Text or its translation.
func (l Line) Letters(wording string) int {
	return int(l.Shown * float64(utf8.RuneCountInString(wording)))
}

// CurrentLine returns the line that is being said. ok is false if none is. It needs [Dialogue].
func CurrentLine(w *ecs.World) (l Line, ok bool) {
	s := speechOf(w)
	if len(s.Lines) == 0 {
		return Line{}, false
	}
	l = Line{Text: s.Lines[0], Shown: 1}
	if now := w.Tick(); s.Began <= now && now < s.Whole {
		l.Shown = float64(now-s.Began) / float64(s.Whole-s.Began)
	}
	return l, true
}

func speechOf(w *ecs.World) *speech {
	if !w.Uses(speeches) {
		panic("scene: the game has no dialogue; give scene.Dialogue to engine.New")
	}
	return speeches.Get(w)
}
