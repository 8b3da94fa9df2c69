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

// Quest is the state of the quest.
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

func questRules(w *ecs.World) {
	w.Use(AcceptQuest, QuestChanged)
	AcceptQuest.On(w, events.Last, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		if q := &state.Get(w).Quest; q.Stage != QuestActive {
			q.enter(w, QuestActive)
			// The world runs it, so that stopping the hero's countdowns leaves it be.
			q.Countdown = behaviors.Countdown.Start(w, 0, behaviors.Span{Duration: QuestTime})
		}
	})
	behaviors.Counted.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Count]) {
		if q := &state.Get(w).Quest; e.Data.Run == q.Countdown {
			q.SecondsLeft = e.Data.Seconds
		}
	})
	behaviors.Expired.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Count]) {
		if q := &state.Get(w).Quest; e.Data.Run == q.Countdown {
			q.enter(w, QuestLost)
		}
	})
	events.Handle(w, behaviors.Stock, behaviors.Placed, events.Default, rewardQuest)
}

func rewardQuest(w *ecs.World, e *events.Event[behaviors.Placement], stock *behaviors.Goods) {
	if s := state.Get(w); e.Target == s.Hero && e.Data.Kind == QuestBuilding && s.Quest.Countdown.Cancel(w) {
		stock.Add(wood, QuestReward)
		s.Supplied += QuestReward
		s.Quest.enter(w, QuestWon)
	}
}

func (q *Quest) enter(w *ecs.World, stage QuestStage) {
	*q = Quest{Stage: stage, Since: w.Tick()}
	events.Send(w, QuestChanged.To(Hero(w), stage))
}
