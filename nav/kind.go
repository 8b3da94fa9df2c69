package nav

import (
	"fmt"
	"maps"
	"slices"
)

// A Kind says how one kind of walker takes the terrain. The zero value goes
// wherever walkers may, at one speed.
type Kind struct {
	Name string
	// Costs says, by the name of a terrain, how many times as long it takes to cross
	// as plain ground, which has the name "". A cost is from 0.01 to 1000, or
	// [Impassable], and 1 for a terrain that is not listed. Listing a terrain that
	// stops walkers lets this kind in, as water does a boat.
	Costs map[string]float64
	// Only keeps it to the terrains that are listed.
	Only bool
	// Flies lets it cross walls and buildings. In a crowd it meets only others that fly.
	Flies bool
}

// Impassable is the cost of a terrain that a [Kind] cannot enter.
const Impassable = -1

const minCost, maxCost = 0.01, 1000

// Validate reports a cost that is out of range.
func (k Kind) Validate() error {
	for _, name := range slices.Sorted(maps.Keys(k.Costs)) {
		if cost := k.Costs[name]; cost != Impassable && !(cost >= minCost && cost <= maxCost) {
			return fmt.Errorf("nav: the cost of %q is %v; make it from %v to %v, or Impassable", name, cost, minCost, maxCost)
		}
	}
	return nil
}

// A passage is how a kind takes one terrain.
type passage struct {
	cost   float64
	closed bool // whatever the grid says
	opened bool // likewise
}

func (k *Kind) passage(t Terrain) passage {
	cost, listed := k.Costs[t.Name]
	switch {
	case cost == Impassable || k.Only && !listed:
		return passage{cost: 1, closed: true}
	case !listed:
		return passage{cost: 1, opened: k.Flies}
	}
	return passage{cost: cost, opened: k.Flies || t.Name != "" && t.Stops&Walkers != 0}
}
