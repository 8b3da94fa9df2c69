package level

import (
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/raster"
	"github.com/tickwork/tickwork/nav"
)

// builder makes one level from what a reader finds. It decides what blocks, and
// keeps to the limits. Its errors have no place: the reader adds that.
type builder struct {
	*source
	level *Level
	// blocked has one mask or, where lines of cells are staggered, one for the
	// unshifted lines and one for the shifted.
	blocked []*raster.Mask
	reaches map[uint32]geom.Rect // by packed cell
}

// start makes room for the cells, once the level has its size and orientation.
func (b *builder) start() {
	l := b.level
	b.reaches = map[uint32]geom.Rect{}
	b.blocked = []*raster.Mask{raster.NewMask(l.Width, l.Height)}
	if l.staggered() {
		b.blocked = append(b.blocked, raster.NewMask(l.Width, l.Height))
	}
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// newLayer returns a plain layer that is not yet among the level's.
func (b *builder) newLayer(name string) *Layer {
	return &Layer{level: b.level, Name: name, CellSize: geom.V(1, 1), Visible: true, Opacity: 1, Tint: white, Parallax: geom.V(1, 1), Blend: "normal"}
}

// markLayer adds the layer's own marks to those that it has inherited.
func (b *builder) markLayer(l *Layer) {
	l.Solid, l.OneWay = l.Solid || b.solid.layer(l), l.OneWay || b.oneWay.layer(l)
}

// addTile completes a tile that has its picture and its description, and returns its index in Level.Tiles.
func (b *builder) addTile(t *Tile) (int, error) {
	if err := b.tiles.spend(1); err != nil {
		return 0, err
	}
	t.checkPicture()
	fit := b.level.fitInCell(t.fitting, t.pixels(), t.pixels(), false)
	t.Size, t.Offset = fit.size, fit.offset
	t.Solid, t.OneWay = t.Solid || b.solid.tile(t), b.oneWay.tile(t)
	b.level.Tiles = append(b.level.Tiles, t)
	return len(b.level.Tiles) - 1, nil
}

// setCells gives a layer its tiles, one to a cell as packCell gives them.
func (b *builder) setCells(l *Layer, cells []uint32) {
	l.cells = cells
	var recent [256]uint32 // cells that are in l.reach already
	for i, cell := range cells {
		if cell == 0 {
			continue
		}
		l.count++
		t, flip := b.level.unpackCell(cell)
		if recent[byte(cell)] != cell {
			recent[byte(cell)] = cell
			reach, known := b.reaches[cell]
			if !known {
				reach = b.level.reachOf(t, flip)
				b.reaches[cell] = reach
			}
			l.reach = union(l.reach, reach)
		}
		if solid, _ := l.marksTile(t); solid {
			b.blockBox(l.groundOf(PlacedTile{Cell: nav.Cell{X: i % b.level.Width, Y: i / b.level.Width}}))
		}
	}
}

// addLoose puts a tile on top of those that a layer has, anywhere on the map.
func (b *builder) addLoose(l *Layer, loose looseTile) error {
	level := b.level
	if l.count == 0 {
		if err := b.cells.spend(level.Width * level.Height); err != nil {
			return err
		}
		l.cells = make([]uint32, level.Width*level.Height)
	}
	if l.count%runLength == 0 {
		l.loose = append(l.loose, looseRun{box: loose.box, tiles: make([]looseTile, 0, runLength)})
	}
	l.count++
	run := &l.loose[len(l.loose)-1]
	run.box, run.tiles = union(run.box, loose.box), append(run.tiles, loose)

	// It is the top tile of the cell under its centre, and of each cell whose centre it covers.
	lo, hi := nav.CellAt(loose.box.Min.Add(geom.V(.5, .5))), nav.CellAt(loose.box.Max.Add(geom.V(-.5, -.5)))
	centre := nav.CellAt(loose.box.Center())
	left, right := max(min(lo.X, centre.X), 0), min(max(hi.X, centre.X), level.Width-1)
	top, bottom := max(min(lo.Y, centre.Y), 0), min(max(hi.Y, centre.Y), level.Height-1)
	if err := b.work.spend(max(right-left+1, 0) * max(bottom-top+1, 0)); err != nil {
		return err
	}
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			l.cells[y*level.Width+x] = loose.cell
		}
	}
	t, _ := level.unpackCell(loose.cell)
	if solid, _ := l.marksTile(t); solid {
		b.blockBox(l.groundOf(PlacedTile{Box: loose.box}))
	}
	return nil
}

// setValues gives a layer its IntGrid.
func (b *builder) setValues(l *Layer, g *intGrid) {
	for i := 1; i < len(g.palette); i++ {
		v := &g.palette[i]
		v.Solid, v.OneWay = l.Solid || b.solid.value(l.Name, *v), l.OneWay || b.oneWay.value(l.Name, *v)
	}
	l.values = g
	l.eachValue(func(v Value, box geom.Rect) {
		if v.Solid {
			b.blockBox(box)
		}
	})
}

func (b *builder) blockBox(box geom.Rect) {
	for _, mask := range b.blocked {
		mask.Box(box)
	}
}

// addObject appends an object to its layer and to the level. It calls outline
// only if the object blocks.
func (b *builder) addObject(o *Object, outline func() []geom.Vec) error {
	o.Layer.Objects, b.level.Objects = append(o.Layer.Objects, o), append(b.level.Objects, o)
	o.passable = among(o.Class, b.loader.Passable)
	if o.passable {
		return nil
	}
	o.Solid = o.Layer.Solid || b.solid.object(o, o.Tile != nil && o.Tile.Solid)
	o.OneWay = o.Layer.OneWay || b.oneWay.object(o, o.Tile != nil && o.Tile.OneWay)
	if !o.Solid {
		return nil
	}
	points := outline()
	if b.level.staggered() && o.Shape == Point {
		points = []geom.Vec{b.level.CellCenter(b.level.CellAt(points[0]))}
	}
	for shifted, mask := range b.blocked {
		inLine := points
		if b.level.staggered() {
			inLine = mapped(points, func(p geom.Vec) geom.Vec { return p.Sub(b.level.geometry.stagger(shifted)) })
		}
		if err := b.work.spend(mask.Cost(inLine)); err != nil {
			return err
		}
		if o.Shape == Polyline || o.Shape == Point {
			mask.Line(inLine)
		} else {
			mask.Polygon(inLine)
		}
	}
	return nil
}

// finish makes the grid.
func (b *builder) finish() *Level {
	l := b.level
	blocked := b.blocked[0].At
	if l.staggered() {
		blocked = func(i int) bool { return b.blocked[l.geometry.shifted(nav.Cell{X: i % l.Width, Y: i / l.Width})].At(i) }
	}
	l.Grid = gridOf(l.Width, l.Height, blocked)
	return l
}

// gridOf returns a grid that is blocked wherever blocked(index) is true.
func gridOf(width, height int, blocked func(i int) bool) *nav.Grid {
	grid := nav.NewGrid(width, height)
	for y := range height {
		for x := 0; x < width; x++ {
			start := x
			for x < width && blocked(y*width+x) {
				x++
			}
			if x > start {
				grid.Fill(nav.Footprint{X: start, Y: y, W: x - start, H: 1}, true)
			}
		}
	}
	return grid
}
