// Package report tells what happens in a village, as sentences and as JSON. It
// only observes, so it never changes the game.
package report

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// An Entry is one event of the hero, or of a behaviour that runs on the hero.
type Entry struct {
	Tick int64
	// Text is the event in a few words, on one line.
	Text string
	// Event is its name in JSON. It is empty for what only people are told.
	Event string

	fields []field
}

type field struct {
	name  string
	value any
}

// MarshalJSON gives the tick, the event and then its other fields.
func (e Entry) MarshalJSON() ([]byte, error) {
	line := fmt.Appendf(nil, `{"tick":%d,"event":%q`, e.Tick, e.Event)
	for _, f := range e.fields {
		value, err := json.Marshal(f.value)
		if err != nil {
			return nil, err
		}
		line = fmt.Appendf(line, ",%q:%s", f.name, value)
	}
	return append(line, '}'), nil
}

func entry(event, text string, fields ...field) Entry {
	return Entry{Event: event, Text: text, fields: fields}
}

// Follow calls tell with each entry, at the end of its tick. What a rewound game
// repeats is not told again.
func Follow(g *village.Game, tell func(Entry)) {
	w := g.World()
	observe(g, tell, action.Started, func(r action.Report) Entry {
		return entry("action.started", r.Action+" started", field{"action", r.Action})
	})
	observe(g, tell, action.Refused, func(r action.Report) Entry {
		return entry("action.refused", r.Action+" refused: "+r.Reason, field{"action", r.Action}, field{"reason", r.Reason})
	})
	observe(g, tell, action.Ended, actionEnded)
	observe(g, tell, systems.PathFound, func(p systems.Path) Entry {
		text := fmt.Sprintf("path found to %d,%d: %.1f cells", p.End.X, p.End.Y, p.GridLength)
		if p.Cost != p.GridLength {
			text += fmt.Sprintf(", which cost %.1f", p.Cost)
		}
		return entry("path.found", text, field{"grid_length", p.GridLength}, field{"cost", p.Cost})
	})
	observe(g, tell, behaviors.Placed, building("placed"))
	observe(g, tell, village.Demolished, building("demolished"))
	observe(g, tell, script.Ended, runEnded)
	observe(g, tell, behaviors.Counted, func(c behaviors.Count) Entry { return entry("", fmt.Sprintf("countdown: %d", c.Seconds)) })
	observe(g, tell, behaviors.Announced, func(a behaviors.Announcement) Entry {
		return entry("", fmt.Sprintf("roll-call: %d names will be called", a.Calls))
	})
	observe(g, tell, behaviors.Called, func(c behaviors.Call) Entry {
		var name string
		if person := village.Villager.Get(w, c.Member); person != nil {
			name = person.Name
		}
		return entry("rollcall.called", fmt.Sprintf("roll-call: %s, after %d s", name, c.Waited), field{"name", name}, field{"waited", c.Waited})
	})
	observe(g, tell, village.Gathered, func(amount int) Entry {
		return entry("wood.gathered", fmt.Sprintf("gathered %d wood", amount), field{"amount", amount})
	})
	observe(g, tell, village.QuestChanged, questChanged)
}

func observe[T any](g *village.Game, tell func(Entry), event events.Type[T], describe func(T) Entry) {
	event.Observe(g.World(), func(effect events.Effect[T]) {
		if effect.Repeat || effect.Target == ecs.None || effect.Target != g.Hero() {
			return
		}
		if e := describe(effect.Data); e.Text != "" {
			e.Tick, e.Text = effect.Tick, OneLine(e.Text)
			tell(e)
		}
	})
}

func building(fate string) func(behaviors.Placement) Entry {
	return func(p behaviors.Placement) Entry {
		x, y := p.Footprint.X, p.Footprint.Y
		return entry("building."+fate, fmt.Sprintf("%s %s at %d,%d", p.Kind, fate, x, y), field{"kind", p.Kind}, field{"x", x}, field{"y", y})
	}
}

func actionEnded(r action.Report) Entry {
	e := entry("action.ended", r.Action+" "+r.Outcome.String(), field{"action", r.Action}, field{"outcome", r.Outcome.String()})
	if r.Outcome == script.Failed {
		e.Text, e.fields = e.Text+": "+r.Reason, append(e.fields, field{"reason", r.Reason})
	}
	return e
}

func runEnded(r script.Result) Entry {
	rollCall := r.Script == behaviors.RollCall.Name()
	switch {
	case !rollCall && r.Script != behaviors.Wait.Name() && r.Script != behaviors.Countdown.Name():
		return Entry{}
	case r.Outcome == script.Failed:
		return entry(r.Script+".failed", r.Script+" failed: "+r.Reason, field{"reason", r.Reason})
	case r.Outcome == script.Interrupted:
		return entry("", r.Script+" stopped")
	case rollCall:
		return entry("", "roll-call done")
	}
	return entry(r.Script+".done", r.Script+" done")
}

func questChanged(stage village.QuestStage) Entry {
	switch stage {
	case village.QuestActive:
		return entry("quest.started", fmt.Sprintf("quest: build a %s within %.0f s", village.QuestBuilding, village.QuestTime.Seconds()))
	case village.QuestWon:
		return entry("quest.won", fmt.Sprintf("quest won: %d wood", village.QuestReward))
	}
	return entry("quest.lost", "quest lost: time ran out")
}

// OneLine escapes the control characters in text, so that a name from a file can
// neither break a line nor command a terminal.
func OneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}
