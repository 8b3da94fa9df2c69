package view

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

const (
	logTime     = 12 * time.Second
	keptEntries = 10_000
)

// A log tells the player what has happened. Each tick has the entries of its
// latest run, silent ones too, and only those up to the present show. So the log
// is right after a rewind, a seek or a rollback.
type log struct {
	game    *village.Game
	entries []entry // by tick
}

type entry struct {
	Tick int64
	Text string

	epoch uint64 // tells runs of one tick apart
}

func (l *log) follow(g *village.Game) {
	l.game = g
	w := g.World()
	w.Schedule(ecs.System{Name: "view.log", Run: l.dropEarlierRuns, WhileFrozen: true})
	noteOwn(l, village.Gathered, func(amount int) string { return "You gathered " + woodText(amount) })
	noteOwn(l, behaviors.Counted, func(c behaviors.Count) string { return fmt.Sprint(c.Seconds, "…") })
	noteOwn(l, script.Ended, runEnded)
	noteOwn(l, village.QuestChanged, questChanged)
	note(l, behaviors.Placed, func(who string, p behaviors.Placement) string { return who + " built a " + p.Kind })
	note(l, village.Demolished, func(who string, p behaviors.Placement) string { return who + " took down a " + p.Kind })
	note(l, behaviors.Announced, func(who string, a behaviors.Announcement) string {
		return fmt.Sprintf("%s rang the bell for %d names", who, a.Calls)
	})
	note(l, behaviors.Called, func(_ string, c behaviors.Call) string { return l.nameOf(c.Member) + " answered" })
	netplay.Joined.AfterEach(w, func(w *ecs.World, e *events.Event[netplay.Arrival]) {
		l.add(l.nameOf(village.HeroOf(w, e.Data.Player)) + " joined")
	})
	netplay.Left.AfterEach(w, func(w *ecs.World, e *events.Event[netplay.Departure]) {
		l.add(l.nameOf(village.HeroOf(w, e.Data.Player)) + " left")
	})
}

// note logs an event of any hero. It is no observer, which would miss the ticks of a seek.
func note[T any](l *log, event events.Type[T], describe func(who string, data T) string) {
	event.AfterEach(l.game.World(), func(w *ecs.World, e *events.Event[T]) {
		if village.IsHero(w, e.Target) {
			l.add(describe(l.nameOf(e.Target), e.Data))
		}
	})
}

// noteOwn is note for the player's own hero.
func noteOwn[T any](l *log, event events.Type[T], describe func(data T) string) {
	event.AfterEach(l.game.World(), func(_ *ecs.World, e *events.Event[T]) {
		if e.Target != ecs.None && e.Target == l.game.Hero() {
			l.add(describe(e.Data))
		}
	})
}

func (l *log) nameOf(e ecs.Entity) string {
	w := l.game.World()
	if person := village.Villager.Get(w, e); person != nil {
		return apart(person.Name)
	}
	if profile := village.Player.Get(w, e); profile != nil && e != l.game.Hero() {
		return apart(profile.Name)
	}
	return "You"
}

// apart keeps a name that is read from right to left from turning its sentence round.
func apart(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) }) {
		return "\u2068" + name + "\u2069"
	}
	return name
}

func runEnded(r script.Result) string {
	switch {
	case r.Script == behaviors.Wait.Name() && r.Outcome == script.Completed:
		return "The wait is over"
	case r.Script == behaviors.Countdown.Name() && r.Outcome == script.Completed:
		return "The countdown is over"
	case r.Script == behaviors.RollCall.Name() && r.Outcome == script.Failed:
		return "No one is here to answer"
	}
	return ""
}

func questChanged(stage village.QuestStage) string {
	switch stage {
	case village.QuestActive:
		return "You took the quest"
	case village.QuestWon:
		return "You won the quest, and " + woodText(village.QuestReward)
	}
	return "The quest's time ran out"
}

// after returns the index of the first entry that is later than a tick.
func (l *log) after(tick int64) int {
	i, _ := slices.BinarySearchFunc(l.entries, tick+1, func(e entry, tick int64) int { return cmp.Compare(e.Tick, tick) })
	return i
}

func (l *log) add(text string) {
	if w := l.game.World(); text != "" {
		entries := slices.Insert(l.entries, l.after(w.Tick()), entry{w.Tick(), text, w.Epoch()})
		l.entries = entries[max(len(entries)-keptEntries, 0):] //tickvet:ignore only the view reads the log
	}
}

func (l *log) dropEarlierRuns(w *ecs.World) {
	first := l.after(w.Tick() - 1)
	end := first
	for end < len(l.entries) && l.entries[end].Tick == w.Tick() && l.entries[end].epoch != w.Epoch() {
		end++
	}
	l.entries = slices.Delete(l.entries, first, end) //tickvet:ignore only the view reads the log
}

// recent returns the entries that are on show, oldest first.
func (l *log) recent() []entry {
	w := l.game.World()
	return l.entries[l.after(w.Tick()-systems.Ticks(w, logTime)):l.after(w.Tick())]
}

// encode returns the recent entries, for a save to keep.
func (l *log) encode() string {
	text, _ := json.Marshal(l.recent()) // they hold only numbers and strings
	return string(text)
}

// decode replaces all entries with those of a save, which may have none.
func (l *log) decode(text string) {
	l.entries = nil
	_ = json.Unmarshal([]byte(text), &l.entries) // the game is worth more than its log
	slices.SortStableFunc(l.entries, func(a, b entry) int { return cmp.Compare(a.Tick, b.Tick) })
}
