package village

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// The quest is to place a building of one kind in time, for a reward of wood.
const (
	QuestBuilding = "hut"
	QuestTime     = 30 * time.Second
	QuestReward   = 50
)

// A QuestStage is how far the quest has come.
type QuestStage uint8

// The stages. A quest that is won or lost can be accepted again.
const (
	QuestOffered QuestStage = iota
	QuestActive
	QuestWon
	QuestLost
)

// Quest is the state of one hero's quest.
type Quest struct {
	Stage QuestStage
	// SecondsLeft is what the countdown last reported.
	SecondsLeft int64
	// Since is the tick on which the stage began.
	Since     int64
	Countdown script.Handle
}

var (
	// AcceptQuest is the command that starts the quest, unless it is active.
	AcceptQuest = events.New[ecs.Tag]("village.quest.accept")
	// QuestChanged tells the hero of each new stage.
	QuestChanged = events.New[QuestStage]("village.quest.changed")
)

// QuestOf returns a hero's quest.
func QuestOf(w *ecs.World, hero ecs.Entity) Quest {
	if q := questOf(w, hero); q != nil {
		return *q
	}
	return Quest{}
}

// questOf returns nil for anyone but a hero.
func questOf(w *ecs.World, e ecs.Entity) *Quest {
	if s := state.Get(w); e == s.Hero {
		return &s.Quest
	}
	if profile := Player.Get(w, e); profile != nil {
		return &profile.Quest
	}
	return nil
}

// questTimedBy returns the quest whose countdown is run, with its hero, or else nil.
func questTimedBy(w *ecs.World, run script.Handle) (*Quest, ecs.Entity) {
	s := state.Get(w)
	if s.Quest.Countdown == run {
		return &s.Quest, s.Hero
	}
	for _, hero := range s.Seats {
		if q := questOf(w, hero); q != nil && q.Countdown == run {
			return q, hero
		}
	}
	return nil, ecs.None
}

func questRules(w *ecs.World) {
	w.Use(AcceptQuest, QuestChanged)
	AcceptQuest.On(w, events.Last, func(w *ecs.World, e *events.Event[ecs.Tag]) {
		if q := questOf(w, e.Target); q != nil && q.Stage != QuestActive {
			q.enter(w, e.Target, QuestActive)
			// The world runs it, so that stopping the hero's countdowns leaves it be.
			q.Countdown = behaviors.Countdown.Start(w, 0, behaviors.Span{Duration: QuestTime})
		}
	})
	behaviors.Counted.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Count]) {
		if q, _ := questTimedBy(w, e.Data.Run); q != nil {
			q.SecondsLeft = e.Data.Seconds
		}
	})
	behaviors.Expired.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Count]) {
		if q, hero := questTimedBy(w, e.Data.Run); q != nil {
			q.enter(w, hero, QuestLost)
		}
	})
	behaviors.Placed.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Placement]) {
		if q := questOf(w, e.Target); q != nil && e.Data.Kind == QuestBuilding && q.Countdown.Cancel(w) {
			supply(w, e.Target, QuestReward)
			q.enter(w, e.Target, QuestWon)
		}
	})
}

func (q *Quest) enter(w *ecs.World, hero ecs.Entity, stage QuestStage) {
	*q = Quest{Stage: stage, Since: w.Tick()}
	events.Send(w, QuestChanged.To(hero, stage))
}
