package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

var (
	Health   = ecs.NewComponent[int]("health")
	Poison   = ecs.NewComponent[int]("poison")
	Immune   = ecs.NewComponent[ecs.Tag]("immune")
	poisoned = ecs.NewQuery2(Health, Poison).Without(Immune)
)

func Sickness(w *ecs.World) {
	w.Use(Health, Poison, Immune)
	w.AddSystem("poison", func(w *ecs.World) {
		poisoned.Each(w, func(e ecs.Entity, health, poison *int) {
			*health -= *poison
			if *health <= 0 {
				w.Despawn(e)
			}
		})
	})
}

func Example() {
	game := engine.New(engine.Config{}, Sickness)
	w := game.World()
	ogre := w.Spawn(Health.With(10), Poison.With(3))
	rat := w.Spawn(Health.With(2), Poison.With(3))
	game.Step()
	fmt.Println(*Health.Get(w, ogre), w.Alive(rat))
	// Output: 7 false
}

func ExampleWorld_Despawn() {
	w := engine.New(engine.Config{}, Sickness).World()
	old := w.Spawn(Health.With(1))
	w.Despawn(old)
	fresh := w.Spawn(Health.With(2))
	fmt.Println(old, Health.Get(w, old), w.Despawn(old))
	fmt.Println(fresh, *Health.Get(w, fresh))
	// Output:
	// 0v1 <nil> false
	// 0v2 2
}

func ExampleComponent_Get() {
	w := engine.New(engine.Config{}, Sickness).World()
	hero := w.Spawn(Health.With(10))
	health := Health.Get(w, hero)
	Poison.Add(w, hero, 1)
	w.Spawn(Health.With(5))
	*health = 20 // still the hero's
	fmt.Println(*Health.Get(w, hero))
	// Output: 20
}

func ExampleComponent_Add() {
	w := engine.New(engine.Config{}, Sickness).World()
	hero := w.Spawn()
	fmt.Println(Poison.Add(w, hero, 1), Poison.Add(w, hero, 2), *Poison.Get(w, hero))
	fmt.Println(Poison.Remove(w, hero), Poison.Remove(w, hero))
	// Output:
	// true false 1
	// true false
}

func ExampleComponent_OnDetach() {
	w := engine.New(engine.Config{}, Sickness).World()
	Health.OnDetach(w, func(_ *ecs.World, e ecs.Entity, health *int) {
		fmt.Println(e, "left with", *health)
	})
	w.Despawn(w.Spawn(Health.With(4)))
	// Output: 0v1 left with 4
}

func ExampleQuery1() {
	w := engine.New(engine.Config{}, Sickness).World()
	w.Spawn(Health.With(1))
	w.Spawn(Health.With(2), Immune.With(ecs.Tag{}))
	w.Spawn(Health.With(3), Immune.With(ecs.Tag{}))

	immune := ecs.NewQuery1(Health).With(Immune)
	fmt.Println(immune.Count(w))
	for e := range immune.Entities(w) {
		fmt.Println("first:", e)
		break
	}
	// Output:
	// 2
	// first: 1v1
}

func ExampleNewResource() {
	gold := ecs.NewResource[int]("gold")
	w := engine.New(engine.Config{}).World()
	w.Use(gold)
	*gold.Get(w) += 50
	fmt.Println(*gold.Get(w))
	// Output: 50
}

func ExampleNewViewComponent() {
	type picture struct{ pixels *[16]byte }
	Picture := ecs.NewViewComponent[picture]("picture")
	game := engine.New(engine.Config{}, Sickness)
	w := game.World()
	w.Use(Picture)
	w.Spawn(Health.With(1))
	before := game.Hash()

	for e := range ecs.NewQuery1(Health).Without(Picture).Entities(w) {
		Picture.Add(w, e, picture{new([16]byte)})
	}
	fmt.Println(game.Hash() == before)
	// Output: true
}

func ExampleWorld_Rand() {
	deal := func() []int {
		w := engine.New(engine.Config{Seed: 7}).World()
		return rand.New(w.Rand()).Perm(5)
	}
	first, second := deal(), deal()
	fmt.Println(slices.Equal(first, second))
	// Output: true
}

func ExampleWorld_Donburi() {
	w := engine.New(engine.Config{}, Sickness).World()
	w.Spawn(Health.With(7))

	health := Health.Donburi(w)
	donburi.NewQuery(filter.Contains(health)).Each(w.Donburi(), func(entry *donburi.Entry) {
		fmt.Println(w.FromDonburi(entry.Entity()), *donburi.Get[int](entry, health))
	})
	// Output: 0v1 7
}
