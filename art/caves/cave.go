package main

const cell = 16 // pixels

// A ground is what fills a cell.
type ground uint8

const (
	rock ground = iota
	air
	plank
	rising  // a slope that goes up to the right
	falling // and one that goes down
)

// A theme is a level's colours. deep is the inside of the rock, and moss goes from light to dark.
type theme struct {
	deep, rock, air, haze ink
	moss                  [3]ink
}

// A thing is a Tiled object, in cells.
type thing struct {
	class, name, text       string
	x, y, w, h, right, down float64
}

// A cave is a level, which starts as solid rock. A floor is the first row that stays solid.
type cave struct {
	theme
	name   string
	w, h   int
	cells  []ground
	things []thing
	flames [][2]int
}

func newCave(name string, w, h int, t theme) *cave {
	return &cave{theme: t, name: name, w: w, h: h, cells: make([]ground, w*h)}
}

func (c *cave) at(x, y int) ground {
	if x < 0 || y < 0 || x >= c.w || y >= c.h {
		return rock
	}
	return c.cells[y*c.w+x]
}

// solid reports whether a pixel is in the rock.
func (c *cave) solid(x, y int) bool {
	g := c.at(x/cell, y/cell)
	return g == rock || g == rising && x%cell+y%cell >= cell-1 || g == falling && y%cell >= x%cell
}

// hall digs the columns from left up to right. A high one gets an uneven ceiling.
func (c *cave) hall(left, right, top, floor int) {
	for x := left; x < right; x++ {
		ceiling := top
		if floor-top > 5 {
			ceiling -= noise(x/2, top, 1, 2)
		}
		for y := ceiling; y < floor; y++ {
			c.cells[y*c.w+x] = air
		}
	}
}

// slope is a hall whose floor goes down, or for -1 up, by a cell in each column.
func (c *cave) slope(left, right, top, floor, step int) {
	for x := left; x < right; x++ {
		y, shape := floor, falling
		if step < 0 {
			y, shape = floor-1, rising
		}
		c.hall(x, x+1, top, y)
		c.cells[y*c.w+x] = shape
		floor += step
	}
}

func (c *cave) pit(left, right, top, floor int) {
	c.hall(left, right, top, floor)
	for x := left; x < right; x++ {
		c.mark("spikes", x, floor-1)
	}
}

func (c *cave) plank(left, right, y int) {
	for x := left; x < right; x++ {
		c.cells[y*c.w+x] = plank
	}
}

func (c *cave) add(t thing) { c.things = append(c.things, t) }

func (c *cave) mark(class string, x, y int) {
	c.add(thing{class: class, x: float64(x), y: float64(y), w: 1, h: 1})
}

// marks takes x and y in turn, as does torches.
func (c *cave) marks(class string, places ...int) {
	for i := 0; i < len(places); i += 2 {
		c.mark(class, places[i], places[i+1])
	}
}

func (c *cave) torches(places ...int) {
	for i := 0; i < len(places); i += 2 {
		c.flames = append(c.flames, [2]int(places[i:]))
	}
}

func (c *cave) sign(x, y float64, text string) {
	c.add(thing{class: "sign", text: text, x: x - 5, y: y, w: 10, h: 1})
}

func (c *cave) door(x, floor float64) { c.add(thing{class: "door", x: x, y: floor - 3, w: 1, h: 3}) }

func (c *cave) lift(x, y, right, down float64) {
	c.add(thing{class: "lift", x: x, y: y, w: 3, h: .5, right: right, down: down})
}

func (c *cave) flier(x, y, right, down float64) {
	c.add(thing{class: "bat", x: x, y: y, w: 1, h: 1, right: right, down: down})
}
