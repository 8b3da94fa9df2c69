package orders

import (
	"fmt"
	"strings"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// tour takes the hero's start, a cell to walk to and a site for a hut.
const tour = `
1 run wait 1s
1 run countdown 3s
1 run rollcall
30 walk %[2]s
90 steer 0 1          # keys take over
100 walk %[1]s        # and win over a click
120 steer 0 0
130 walk %[1]s
270 build hut
300 confirm -1 -1     # fails: off the map
330 build hut
345 aim %[3]s
390 confirm %[3]s
500 cancel            # the wood comes back
560 build hut
575 aim %[3]s
620 confirm %[3]s     # this one is finished
`

// Tour returns a script that shows every behaviour, laid out around the hero of a
// new village. It depends only on the level.
func Tour(w *ecs.World) (Script, error) {
	hero := village.Hero(w)
	start := nav.CellAt(village.StateOf(w).Start)
	stroll := firstAround(nav.Cell{X: start.X - 6, Y: start.Y}, func(c nav.Cell) bool {
		return systems.Grid.Get(w).CanWalk(start.Center(), c.Center(), 0.5)
	})
	site := firstAround(nav.Cell{X: start.X + 3, Y: start.Y - 3}, func(c nav.Cell) bool {
		reason := behaviors.CheckSite(w, hero, "hut", c)
		return (reason == "" || reason == behaviors.ReasonUnaffordable) && systems.Grid.Get(w).CanWalk(start.Center(), c.Center(), 0.5)
	})
	words := func(c nav.Cell) string { return fmt.Sprintf("%d %d", c.X, c.Y) }
	return Parse(w, "tour", strings.NewReader(fmt.Sprintf(tour, words(start), words(stroll), words(site))))
}

// firstAround searches ever wider squares about center, and settles for center.
func firstAround(center nav.Cell, good func(nav.Cell) bool) nav.Cell {
	for reach := range 10 {
		for y := center.Y - reach; y <= center.Y+reach; y++ {
			for x := center.X - reach; x <= center.X+reach; x++ {
				if c := (nav.Cell{X: x, Y: y}); good(c) {
					return c
				}
			}
		}
	}
	return center
}
