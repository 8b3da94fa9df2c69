package nav_test

import (
	"fmt"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

func Example() {
	grid := nav.NewGrid(12, 8)
	grid.Fill(nav.Footprint{X: 5, Y: 0, W: 2, H: 5}, true)

	var finder nav.Finder
	from := geom.V(1.2, 1.7)
	path, result := finder.Search(grid, from, nav.To(nav.Cell{X: 10, Y: 1}), nil)
	waypoints := grid.Smooth(from, path, 0.3, nil)

	fmt.Printf("%v, %d cells, %.2f long\n", result.Reached, len(path), result.Length)
	fmt.Println(waypoints)
	// Output:
	// true, 12 cells, 13.49 long
	// [{4.5 5.5} {7.5 5.5} {10.5 1.5}]
}

func ExampleBeside() {
	grid := nav.NewGrid(12, 8)
	hut := nav.Footprint{X: 4, Y: 1, W: 2, H: 2}

	var finder nav.Finder
	path, _ := finder.Search(grid, geom.V(0.5, 1.5), nav.Beside(hut), nil)
	fmt.Println(path)
	// Output: [{0 1} {1 1} {2 1} {3 1}]
}

func ExampleGoal_OrNearest() {
	grid := nav.NewGrid(12, 8)
	grid.Fill(nav.Footprint{X: 3, Y: 0, W: 1, H: 8}, true) // a river
	farBank := nav.To(nav.Cell{X: 9, Y: 2})

	var finder nav.Finder
	from := geom.V(0.5, 2.5)
	fmt.Println(finder.Reachable(grid, from, farBank))
	path, result := finder.Search(grid, from, farBank.OrNearest(), nil)
	fmt.Println(path, result.Found, result.Reached)
	// Output:
	// false
	// [{0 2} {1 2} {2 2}] true false
}

func ExampleGrid_Slide() {
	grid := nav.NewGrid(12, 8)
	grid.Fill(nav.Footprint{X: 3, Y: 0, W: 1, H: 8}, true)

	pos := grid.Slide(geom.V(1.5, 1.5), geom.V(4, 2), 0.25)
	fmt.Println(pos)
	// Output: {2.75 3.5}
}

func ExampleGrid_Stamp() {
	grid := nav.NewGrid(12, 8)
	pos, waypoint := geom.V(1.5, 1.5), geom.V(9.5, 1.5)
	planned := grid.Stamp()

	grid.Set(nav.Cell{X: 5, Y: 1}, true)
	if grid.Stamp() != planned && !grid.CanWalk(pos, waypoint, 0.3) {
		fmt.Println("search again")
	}
	// Output: search again
}
