package ecs_test

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

var Team = ecs.NewComponent[string]("team")

// A roster counts the entities of each team. It is a cache, so it is not saved.
type roster struct {
	teams map[int]string // by slot
	sizes map[string]int
}

var (
	rosters = ecs.NewViewResource[roster]("roster")
	members = ecs.NewQuery1(Team)
)

func Teams(w *ecs.World) {
	w.Use(Team, rosters)
	r := rosters.Get(w)
	r.teams, r.sizes = map[int]string{}, map[string]int{}
	Team.OnStore(w, func(_ *ecs.World, e ecs.Entity, team *string) { r.add(e.Slot(), *team) })
	Team.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *string) { r.drop(e.Slot()) })
	w.OnReplace(func(w *ecs.World, replacement ecs.Replacement) {
		for slot, e := range replacement.Changed(Team) {
			r.drop(slot)
			if team := Team.Get(w, e); team != nil {
				r.add(slot, *team)
			}
		}
	})
}

func (r *roster) add(slot int, team string) {
	r.teams[slot] = team
	r.sizes[team]++
}

func (r *roster) drop(slot int) {
	if team, ok := r.teams[slot]; ok {
		delete(r.teams, slot)
		r.sizes[team]--
	}
}

func TeamSize(w *ecs.World, team string) int {
	ecs.DirectIn(w, Team).Flush()
	return rosters.Get(w).sizes[team]
}

func ExampleReplacement_Changed() {
	game := engine.New(engine.Config{}, Teams)
	w := game.World()
	scout := w.Spawn(Team.With("red"))
	var before engine.Snapshot
	fmt.Println(game.Snapshot(&before), TeamSize(w, "red"))
	*Team.Get(w, scout) = "blue"
	fmt.Println(TeamSize(w, "red"), TeamSize(w, "blue"))
	fmt.Println(game.Restore(&before), TeamSize(w, "red"))
	// Output:
	// <nil> 1
	// 0 1
	// <nil> 1
}

func ExampleEntity_Slot() {
	w := engine.New(engine.Config{}).World()
	first, second := w.Spawn(), w.Spawn()
	w.Despawn(first)
	fmt.Println(second.Slot(), w.Spawn().Slot())
	// Output: 1 0
}

func ExampleComponent_OnDrop() {
	texture := ecs.NewViewComponent[string]("texture")
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(texture) })
	w := game.World()
	texture.OnDrop(w, func(_ *ecs.World, _ ecs.Entity, name *string) { fmt.Println("free", *name) })

	var empty engine.Snapshot
	if err := game.Snapshot(&empty); err != nil {
		panic(err)
	}
	w.Despawn(w.Spawn(texture.With("goblin.png")))
	w.Spawn(texture.With("tree.png"))
	fmt.Println(game.Restore(&empty))
	// Output:
	// free goblin.png
	// free tree.png
	// <nil>
}

func ExampleWorld_Schedule() {
	game := engine.New(engine.Config{})
	w := game.World()
	says := func(word string) func(*ecs.World) { return func(*ecs.World) { fmt.Println(word) } }
	evenTick := func(w *ecs.World) bool { return w.Tick()%2 == 0 }

	w.AddSystem("move", says("move"))
	w.Schedule(ecs.System{Name: "think", Run: says("think"), Before: []string{"move"}, If: evenTick})
	game.Step()
	game.Step()
	// Output:
	// move
	// think
	// move
}

func ExampleComponent_OnAttach() {
	w := engine.New(engine.Config{}, Teams).World()
	cancel := Team.OnAttach(w, func(_ *ecs.World, _ ecs.Entity, team *string) { fmt.Println("joined", *team) })
	w.Spawn(Team.With("red"))
	cancel()
	w.Spawn(Team.With("blue"))
	// Output: joined red
}

func ExampleComponent_Replace() {
	w := engine.New(engine.Config{}, Teams).World()
	spy := w.Spawn(Team.With("red"))
	Team.OnDetach(w, func(*ecs.World, ecs.Entity, *string) { fmt.Println("deserter!") })
	Team.Replace(w, spy, "blue")
	fmt.Println(TeamSize(w, "blue"))
	// Output: 1
}

func ExampleComponent_In() {
	w := engine.New(engine.Config{}, Teams, Sickness).World()
	w.Spawn(Team.With("red"), Health.With(10), Poison.With(3))
	w.Spawn(Team.With("blue"), Health.With(7))

	health, poison := Health.In(w), Poison.In(w)
	members.With(Health).Each(w, func(e ecs.Entity, team *string) {
		// Health is required, so it is never nil. Poison is optional.
		fmt.Println(*team, *health.Get(e), poison.Get(e) != nil)
	})
	// Output:
	// red 10 true
	// blue 7 false
}
