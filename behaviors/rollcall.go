package behaviors

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// Room lists those whom a [RollCall] on this entity can name. The game may change
// it during a roll-call, and need not remove members that are despawned.
var Room = ecs.NewComponent[[]ecs.Entity]("tickwork.room")

// ReasonEmptyRoom fails a [RollCall] that has no living member to name.
const ReasonEmptyRoom = "empty room"

// A Roll is the locals of [RollCall]. Each range includes both ends, a range
// that is all zero has its default, and a maximum below its minimum counts as it.
type Roll struct {
	// MinCalls and MaxCalls bound the number of calls: 2 to 3 by default.
	MinCalls, MaxCalls int
	// MinWait and MaxWait bound the seconds before each: 4 to 12 by default.
	MinWait, MaxWait int

	// These names are part of the save format.
	left, waiting int
}

// An Announcement opens a [RollCall].
type Announcement struct {
	Run   script.Handle
	Calls int
}

// A Call names a member of the room.
type Call struct {
	Run    script.Handle
	Member ecs.Entity
	// Waited is the whole seconds since the announcement or the last call.
	Waited int
	// Left is the number of calls that are still to come.
	Left int
}

// A [RollCall] sends these to its entity.
var (
	Announced = events.New[Announcement]("tickwork.rollcall.announced")
	Called    = events.New[Call]("tickwork.rollcall.called")
)

// RollCall announces a random number of calls. Before each it waits a random
// number of seconds, then names a random living member of its entity's [Room].
var RollCall = script.New("rollcall", func(s *script.Steps[Roll]) {
	s.Use(Room, Announced, Called)
	s.Require(func(r script.Run[Roll]) bool { return countMembers(r.World, r.Entity) > 0 }, ReasonEmptyRoom)
	s.Do(func(r script.Run[Roll]) {
		r.Locals.left = between(r.World, r.Locals.MinCalls, r.Locals.MaxCalls, 2, 3)
		events.Send(r.World, Announced.To(r.Entity, Announcement{r.Handle(), r.Locals.left}))
	})
	s.While(func(r script.Run[Roll]) bool { return r.Locals.left > 0 }, func() {
		s.SleepFor(func(r script.Run[Roll]) time.Duration {
			r.Locals.waiting = between(r.World, r.Locals.MinWait, r.Locals.MaxWait, 4, 12)
			return time.Duration(r.Locals.waiting) * time.Second
		}).Label("waiting")
		s.Do(callMember)
	})
})

func between(w *ecs.World, low, high, defaultLow, defaultHigh int) int {
	if low == 0 && high == 0 {
		low, high = defaultLow, defaultHigh
	}
	const limit = math.MaxInt32 - 1
	low = min(max(low, 0), limit)
	return low + w.Rand().IntN(min(max(high, low), limit)-low+1)
}

func countMembers(w *ecs.World, e ecs.Entity) (living int) {
	if room := Room.Get(w, e); room != nil {
		for _, member := range *room {
			if w.Alive(member) {
				living++
			}
		}
	}
	return living
}

func callMember(r script.Run[Roll]) {
	living := countMembers(r.World, r.Entity)
	if living == 0 {
		r.Fail(ReasonEmptyRoom)
		return
	}
	r.Locals.left--
	skip := r.World.Rand().IntN(living)
	for _, member := range *Room.Get(r.World, r.Entity) {
		if !r.World.Alive(member) {
			continue
		}
		skip--
		if skip < 0 {
			events.Send(r.World, Called.To(r.Entity, Call{r.Handle(), member, r.Locals.waiting, r.Locals.left}))
			return
		}
	}
}
