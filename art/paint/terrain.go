package main

import "fmt"

const (
	walkable = false
	solid    = true

	grassVariants = 5
)

// newTerrain draws the tileset. The order of the first four tiles is documented in package assets.
func newTerrain() *tileset {
	t := &tileset{blocks: map[string]block{}}
	t.add("ground", walkable, grass(1))
	t.add("wall", solid, wall())
	t.add("thicket", solid, grass(0).draw(0, 0, bush().swapped("z", "3")))
	t.addAnimated("water", solid, waterFrames, func(frame int) *canvas { return water(surrounded, frame) })
	t.add("still-water", solid, filled(cell, cell, 'b'))
	for i := range grassVariants {
		t.add(fmt.Sprint("grass-", i), walkable, grass(i))
	}
	for i, petal := range []string{"x", "p", "y"} {
		t.add(fmt.Sprint("flowers-", 2*i), walkable, flowers(petal, 0))
		t.add(fmt.Sprint("flowers-", 2*i+1), walkable, flowers(petal, 1))
	}
	t.add("tall-grass", walkable, tallGrass())
	t.add("mushrooms", walkable, mushrooms())
	t.add("pebbles", walkable, pebbles())
	t.add("lily-pads", walkable, lilyPads())
	t.add("reeds", walkable, reeds())
	t.add("cabbage", solid, cabbage())
	t.add("pumpkin", solid, pumpkin())
	t.add("bush", solid, bush())
	t.add("berry-bush", solid, berryBush())
	t.add("rock", solid, rock())
	t.add("barrel", solid, barrel())
	t.add("hay", solid, haystack())
	t.add("signpost", solid, signpost())
	t.add("bench", solid, bench())
	t.add("blue-cottage", solid, cottage("NBb"))
	t.add("brown-cottage", solid, cottage("Wwo"))
	t.add("bridge", walkable, bridge())
	t.add("stall", solid, stall())
	t.add("pine", solid, pine())
	t.add("oak", solid, broadleaf("01123"))
	t.add("maple", solid, broadleaf("WRrqy"))
	t.add("cherry", solid, broadleaf("VuupU"))
	for _, m := range masks() {
		if m == m&sides {
			t.add(fmt.Sprint("fence-", m), solid, fence(m))
		}
	}
	t.addSurface("path", walkable, 1, dirt)
	t.addSurface("paving", walkable, 1, paving)
	t.classify("road", "path", "paving") // on which the village's people walk faster
	t.addSurface("meadow", walkable, 1, meadow)
	t.addSurface("forest floor", walkable, 1, forestFloor)
	t.addSurface("water", solid, waterFrames, water)
	return t
}
