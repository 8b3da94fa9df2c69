package systems_test

import (
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func TestAGroupOfTwoThousandFitsInACommand(t *testing.T) {
	w := engine.New(engine.Config{}).World()
	var units []ecs.Entity
	for i := range 100_000 {
		e := w.Spawn()
		if i%50 != 0 {
			continue
		}
		for range 100 { // a slot that has seen much use
			w.Despawn(e)
			e = w.Spawn()
		}
		units = append(units, e)
	}
	given := append(slices.Clone(units), units[7], ecs.None)
	slices.Reverse(given)
	group := systems.GroupOf(given...)
	assert.Equal(t, slices.Collect(group.All()), units)
	assert.Equal(t, len(group), 3*2000)
}

func FuzzAnyBytesAreAGroupInOrder(f *testing.F) {
	f.Add("\x01\x01\x00\x01")
	f.Add("\x01\x01\xff\xff\xff\xff\x0f\x01")
	f.Add("\x01\x01\x01")
	f.Fuzz(func(t *testing.T, packed string) {
		units := slices.Collect(systems.Group(packed).All())
		assert.Equal(t, slices.Collect(systems.GroupOf(units...).All()), units)
	})
}
