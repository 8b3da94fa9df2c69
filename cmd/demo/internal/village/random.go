package village

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// RandomCommands plays the hero carelessly, with every command but [Demolish]. It
// returns those for the next tick, which depend only on the seed and the state.
func RandomCommands(w *ecs.World, seed uint64) []events.Command {
	return RandomCommandsFor(w, Hero(w), seed)
}

// RandomCommandsFor is [RandomCommands] for any hero.
func RandomCommandsFor(w *ecs.World, hero ecs.Entity, seed uint64) (commands []events.Command) {
	random := ecs.Rand(seed)
	random = ecs.Rand(random.Uint64() + uint64(w.Tick()))
	// Calm spells let buildings be finished, and frantic ones interrupt everything.
	odds := 150
	if w.Tick()%2000 >= 1700 {
		odds = 5
	}
	for ; random.IntN(odds) == 0; odds = 3 {
		commands = append(commands, RandomOrder(w, hero, &random)...)
	}
	return commands
}

// RandomOrder returns one order for hero, which may take several commands.
func RandomOrder(w *ecs.World, hero ecs.Entity, random *ecs.Rand) []events.Command {
	none := ecs.Tag{}
	near, far := randomCellNear(random, cellOf(w, hero), 4), randomCellNear(random, cellOf(w, hero), 40)
	kinds := []string{"hut", "hut", "well", "hall", "castle"}
	build := behaviors.Build.For(hero, behaviors.Plan{Kind: kinds[random.IntN(len(kinds))], Urgent: true, Restart: random.IntN(2) == 0})
	names := script.Names(w)
	run := script.Request{Name: names[random.IntN(len(names))], Duration: time.Duration(random.IntN(5000)) * time.Millisecond}
	gather := Gather.For(hero, Errand{Source: systems.Nearest(w, near.Center(), 12, Source.Has), Urgent: true})
	release := behaviors.Steer.For(hero, geom.Vec{})
	orders := [][]events.Command{
		{behaviors.Walk.For(hero, behaviors.ClickOrder(near.Center()))},
		{release, behaviors.Walk.For(hero, behaviors.ClickOrder(far.Center()))},
		{behaviors.Steer.For(hero, geom.V(float64(random.IntN(3)-1), float64(random.IntN(3)-1)))},
		{release},
		{Teleport.For(hero, far)},
		{build},
		{behaviors.Aim.For(hero, near)},
		{behaviors.Confirm.For(hero, far)},
		{build, behaviors.Confirm.For(hero, near)},
		{build, behaviors.Aim.For(hero, far), behaviors.Confirm.For(hero, near)},
		{behaviors.Cancel.For(hero, none)},
		{gather},
		{gather},
		{script.Start.For(hero, run)},
		{script.Stop.For(hero, run)},
		{Ring.For(hero, none)},
		{AcceptQuest.For(hero, none)},
	}
	return orders[random.IntN(len(orders))]
}
