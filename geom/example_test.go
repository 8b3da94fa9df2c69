package geom_test

import (
	"fmt"
	"math"

	"github.com/tickwork/tickwork/geom"
)

func ExampleVec() {
	pos, target := geom.V(1, 1), geom.V(4, 5)
	fmt.Println(pos.Dist(target), target.Sub(pos).Unit(), pos.Toward(target, 2.5))
	fmt.Printf("%.1f\n", geom.V(2, 0).Rotate(math.Pi/2))
	// Output:
	// 5 {0.6 0.8} {2.5 3}
	// {0.0 2.0}
}

func ExampleRect() {
	room := geom.R(0, 0, 4, 2)
	door := geom.V(4, 1)
	fmt.Println(room.Center(), room.Contains(door), room.Grow(0.5).Contains(door))
	// Output: {2 1} false true
}
