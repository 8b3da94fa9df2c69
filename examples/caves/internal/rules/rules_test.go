package rules

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	spikePit  = geom.V(38.5, 19.5)
	grottoEnd = geom.V(102, 11.5)
	lairFloor = geom.V(61, 29.5)
)

func TestHealthAndTheWandGoOnToTheNextLevel(t *testing.T) {
	b, _ := newBot(t)
	b.start()
	systems.Teleport(b.w, b.hero(), spikePit)
	b.wait(func() bool { return b.life().Points == 4 })
	systems.Teleport(b.w, b.hero(), grottoEnd)
	b.wait(func() bool { return scene.CurrentLevel(b.w) == "depths" })
	assert.Equal(t, b.life().Points, 4)
	assert.Equal(t, b.at(), geom.V(5.5, 8.5))
	assert.Equal(t, scene.ParentOf(b.w, ecs.NewQuery1(Wand).First(b.w)), b.hero())
}

func TestTheDoorStopsAHeroWithoutTheKey(t *testing.T) {
	b, game := newBot(t)
	b.start()
	systems.Teleport(b.w, b.hero(), geom.V(54, 17.5))
	b.hold(Input{Run: 1})
	enginetest.Run(game, time.Second)
	assert.Equal(t, b.at().X < 55, true)
}

func TestDefeatEndsTheGameAndPlayTriesAgain(t *testing.T) {
	b, game := newBot(t)
	b.start()
	b.walk(19)
	assert.Equal(t, *Gems.Get(b.w), 2)
	systems.Teleport(b.w, b.hero(), spikePit)
	enginetest.RunUntil(t, game, 15*time.Second, scene.In(Lost))
	b.step(Play.For(events.Broadcast, ecs.Tag{}))
	assert.Equal(t, scene.CurrentState(b.w), Playing)
	assert.Equal(t, []int{b.life().Points, *Gems.Get(b.w)}, []int{5, 0})
	assert.Equal(t, b.at(), geom.V(5.5, 18.5))
}

func TestAFallenHeroGetsUpBesideAFriendAndBothOutlastARestart(t *testing.T) {
	b, game := newBot(t)
	b.start()
	b.step(netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 2}))
	systems.Teleport(b.w, b.hero(), spikePit)
	b.wait(func() bool { return b.life().Points == 0 })
	b.wait(func() bool { return b.life().Points == 2 })
	assert.Equal(t, b.at().Dist(place(b.w, netplay.OwnedBy(b.w, 2))) < .5, true)

	b.step(Quit.For(events.Broadcast, ecs.Tag{}))
	assert.Equal(t, Heroes.Count(b.w), 2)
	game.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: 2}))
	assert.Equal(t, []int{Heroes.Count(b.w), ecs.NewQuery1(Wand).Count(b.w)}, []int{1, 1})
}

func TestTheQueenFliesAndSpitsUntilAHitStaggersHer(t *testing.T) {
	b, game := newBot(t)
	b.start()
	scene.ChangeLevel(b.w, "depths")
	b.step()
	b.life().Points = 99
	systems.Teleport(b.w, b.hero(), lairFloor)
	spat := enginetest.Record(game, Spat)
	enginetest.Run(game, 3*time.Second)
	her := ecs.NewQuery1(Boss).First(b.w)
	moves := func() bool {
		before := place(b.w, her)
		enginetest.Run(game, time.Second)
		return place(b.w, her) != before
	}
	strike := func() { events.Send(b.w, hit.To(her, ecs.Tag{})); b.step() }

	strike()
	assert.Equal(t, clipOf(b.w, her), "queen/fly")
	assert.Equal(t, moves(), true)
	enginetest.RunUntil(t, game, 5*time.Second, func(w *ecs.World) bool { return clipOf(w, her) == "queen/glare" })
	strike()
	assert.Equal(t, clipOf(b.w, her), "queen/stagger")
	assert.Equal(t, moves(), false)
	assert.Equal(t, len(spat.Ticks()), 3)
	assert.Equal(t, Health.Get(b.w, her).Points, Health.Get(b.w, her).Full-2)
}
