package bench

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
)

// BenchmarkBuffs flips 100 of 1,000 units' 20 tags at random in each tick, so
// nearly every flip gives a set of components that no entity has had.
func BenchmarkBuffs(b *testing.B) {
	const units, kinds, flips, ticks = 1000, 20, 100, 600
	// run plays ten seconds in a new world. flip reports whether it added the tag.
	run := func(b *testing.B, fresh func() (flip func(unit, kind int) bool, endTick func())) {
		measure(b, flips*ticks, func() {
			flip, endTick := fresh()
			random := seeded()
			var has [units][kinds]bool
			for range ticks {
				for range flips {
					unit, kind := random.IntN(units), random.IntN(kinds)
					has[unit][kind] = !has[unit][kind]
					if flip(unit, kind) != has[unit][kind] {
						b.Fatal("a tag was lost")
					}
				}
				endTick()
			}
		})
	}
	tickwork := func(define func(string) ecs.Component[ecs.Tag]) func() (func(int, int) bool, func()) {
		return func() (func(int, int) bool, func()) {
			t := newTickwork(units, 0)
			var tags [kinds]ecs.Component[ecs.Tag]
			for i := range tags {
				tags[i] = define(fmt.Sprint("buff", i))
				t.Use(tags[i])
			}
			return func(unit, kind int) bool {
				e := t.entities[unit]
				return !tags[kind].Remove(t.World, e) && tags[kind].Add(t.World, e, ecs.Tag{})
			}, func() { t.game.Step() }
		}
	}
	b.Run("kind=ordinary/impl=tickwork", func(b *testing.B) { run(b, tickwork(ecs.NewComponent[ecs.Tag])) })
	b.Run("kind=loose/impl=tickwork", func(b *testing.B) { run(b, tickwork(ecs.NewLooseComponent[ecs.Tag])) })
}
