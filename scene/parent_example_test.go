package scene_test

import (
	"fmt"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func ExampleSetParent() {
	w := engine.New(engine.Config{}, scene.Parents).World()
	player := w.Spawn(systems.Position.With(systems.At(geom.V(4, 2))))
	sword := w.Spawn()
	scene.SetParent(w, sword, player, geom.V(0.5, 0))

	systems.MoveTo(w, player, geom.V(7, 2))
	fmt.Println(systems.PointOf(w, sword))
	w.Despawn(player)
	fmt.Println(w.Alive(sword))
	// Output:
	// {7.5 2} true
	// false
}
