package recipes_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func newTitle() *engine.Game { return engine.New(engine.Config{}, recipes.Title) }

func TestMenusStartPauseAndQuitTheGame(t *testing.T) {
	now, devices := time.Now(), host.Devices{}
	config := recipes.Menus()
	config.Now = func() time.Time { return now }
	config.Devices = func() host.Devices { return devices }
	h, screen := host.New(newTitle(), config), ebiten.NewImage(800, 600)
	play := func(pressed ...input.Key) {
		devices.Pressed = pressed
		for range 4 {
			if err := h.Update(); err != nil {
				t.Fatal(err)
			}
			h.Draw(screen)
			now, devices.Pressed = now.Add(20*time.Millisecond), nil
		}
	}
	play()
	for i, step := range []struct {
		key   input.Key
		state string
		menu  bool
	}{
		{input.KeyEscape, "title", true},   // the title cannot be left
		{input.KeyEnter, "playing", false}, // Play
		{input.KeyEscape, "playing", true},
		{input.KeyEnter, "playing", false}, // Resume
		{input.KeyEscape, "playing", true},
		{input.KeyDown, "playing", true},
		{input.KeyEnter, "playing", true}, // Quit, which asks
		{input.KeyDown, "playing", true},
		{input.KeyEnter, "title", true},
		{input.KeyEnter, "playing", false},
	} {
		play(step.key)
		before := systems.Clock(h.World())
		play()
		state, runs := scene.CurrentState(h.World()), systems.Clock(h.World()) > before
		if state != step.state || h.InMenu() != step.menu || runs == step.menu {
			t.Fatalf("after press %d, %v: the state is %q, in a menu: %v, running: %v", i, step.key, state, h.InMenu(), runs)
		}
	}
}

func TestTheTitleStaysInSync(t *testing.T) {
	play, quit := recipes.Play.For(events.Broadcast, ecs.Tag{}), recipes.Quit.For(events.Broadcast, ecs.Tag{})
	checkSync(t, newTitle, map[int64]events.Command{30: play, 100: quit, 130: play})
}
