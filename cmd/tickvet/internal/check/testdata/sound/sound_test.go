package sound

import (
	"testing"

	"github.com/tickwork/tickwork/ecs"
)

func TestATestMayCountInAVariable(t *testing.T) {
	game, _ := New()
	ticks := 0
	game.World().AddSystem("count", func(*ecs.World) { ticks++ })
	game.Step()
	if ticks != 1 {
		t.Fatal(ticks)
	}
}
