package sprite_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

var art = os.DirFS("testdata")

func Example() {
	hero, err := sprite.Load(art, "hero.json")
	if err != nil {
		log.Fatal(err)
	}
	game := engine.New(engine.Config{}, hero.DefineClips)
	w := game.World()
	player := w.Spawn()
	systems.PlayClip(w, player, "hero/run")

	systems.Marked.On(w, events.Default, func(w *ecs.World, e *events.Event[systems.Mark]) {
		fmt.Println("tick", w.Tick(), e.Data.Marker)
	})
	for range 7 {
		game.Step()
	}
	frame, _ := hero.Playing(w, player)
	fmt.Println("frame", frame, hero.Frames[frame].Source)
	// Output:
	// tick 6 step
	// frame 2 (26,0)-(42,16)
}

func ExampleSheet_Slice() {
	hero, err := sprite.Load(art, "hero.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, frame := range hero.Tag("slash").Frames {
		if blade, ok := hero.Slice("blade", frame); ok {
			fmt.Println("frame", frame, "hits", blade.Bounds)
		}
	}
	// Output: frame 2 hits (10,4)-(16,12)
}
