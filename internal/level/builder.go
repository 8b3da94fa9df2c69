package level

import (
	"image"
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/raster"
	"github.com/tickwork/tickwork/nav"
)

// Settings are what the levels of one call share.
type Settings struct {
	Limits
	solid, oneWay rule
	passable      []string
}

// NewSettings returns those for a game's marks and its classes of objects that never block.
func NewSettings(solid, oneWay Marks, passable []string) *Settings {
	return &Settings{newLimits(), solidRule(solid), oneWayRule(oneWay), passable}
}

// A Builder makes one level from what a reader finds. It decides what blocks, and
// keeps to the limits. Its errors have no place: the reader adds that.
type Builder struct {
	Level    *Level
	settings *Settings
	// blocked has one mask or, where lines of cells are staggered, one for the
	// unshifted lines and one for the shifted.
	blocked []*raster.Mask
	reaches map[uint32]geom.Rect // by packed cell
}

// Build starts on a level that has its size and orientation.
func (s *Settings) Build(l *Level) *Builder {
	b := &Builder{l, s, []*raster.Mask{raster.NewMask(l.Width, l.Height)}, map[uint32]geom.Rect{}}
	if l.staggered() {
		b.blocked = append(b.blocked, raster.NewMask(l.Width, l.Height))
	}
	return b
}

// InCells converts from pixels.
func (b *Builder) InCells(pixels geom.Vec) geom.Vec { return b.Level.inCells(pixels) }

// InPixels converts from cells.
func (b *Builder) InPixels(cells geom.Vec) geom.Vec { return b.Level.inPixels(cells) }

// White is the Tint of a layer that has none.
var White = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// NewLayer returns a plain layer that is not yet among the level's.
func (b *Builder) NewLayer(name string) *Layer {
	return &Layer{level: b.Level, Name: name, CellSize: geom.V(1, 1), Visible: true, Opacity: 1, Tint: White, Parallax: geom.V(1, 1), Blend: "normal"}
}

// MarkLayer adds the layer's own marks to those that it has inherited.
func (b *Builder) MarkLayer(l *Layer) {
	l.Solid, l.OneWay = l.Solid || b.settings.solid.layer(l), l.OneWay || b.settings.oneWay.layer(l)
}

// MarkShape notes what a collision shape with this name and class makes of its tile. The shape is nil if it is damaged.
func (b *Builder) MarkShape(t *Tile, name, class string, shape *Object) {
	solid := &b.settings.solid
	t.Solid = t.Solid || among(name, solid.words) || among(class, solid.words) || shape != nil && solid.chosen(shape)
	if shape != nil {
		shape.OneWay = b.settings.oneWay.object(shape, false)
		t.Shapes = append(t.Shapes, shape)
	}
}

// AddTile completes a tile that has its picture and its description, and returns its
// index in Level.Tiles. stated is its size in pixels by the file alone.
func (b *Builder) AddTile(t *Tile, stated geom.Vec, fitting Fitting) (int, error) {
	t.stated, t.fitting = stated, fitting
	t.checkPicture()
	fit := b.Level.fitInCell(fitting, t.pixels(), t.pixels(), false)
	t.Size, t.Offset = fit.size, fit.offset
	t.Solid, t.OneWay = t.Solid || b.settings.solid.tile(t), b.settings.oneWay.tile(t)
	b.Level.Tiles = append(b.Level.Tiles, t)
	return len(b.Level.Tiles) - 1, b.settings.Tiles.Spend(1)
}

// SetCells gives a layer its tiles, one to a cell as PackCell gives them.
func (b *Builder) SetCells(l *Layer, cells []uint32) {
	l.cells = cells
	var recent [256]uint32 // cells that are in l.reach already
	for i, cell := range cells {
		if cell == 0 {
			continue
		}
		l.count++
		t, flip := b.Level.unpackCell(cell)
		if recent[byte(cell)] != cell {
			recent[byte(cell)] = cell
			reach, known := b.reaches[cell]
			if !known {
				reach = b.Level.reachOf(t, flip)
				b.reaches[cell] = reach
			}
			l.reach = union(l.reach, reach)
		}
		if solid, _ := l.marksTile(t); solid {
			b.blockBox(l.groundOf(PlacedTile{Cell: nav.Cell{X: i % b.Level.Width, Y: i / b.Level.Width}}))
		}
	}
}

// AddLoose puts a tile on top of those that a layer has, anywhere on the map.
func (b *Builder) AddLoose(l *Layer, box geom.Rect, cell uint32, opacity float64) error {
	level, loose := b.Level, looseTile{box, cell, float32(opacity)}
	if l.count == 0 {
		if err := b.settings.Cells.Spend(level.Width * level.Height); err != nil {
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
	if err := b.settings.Work.Spend(max(right-left+1, 0) * max(bottom-top+1, 0)); err != nil {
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

// SetValues gives a layer its IntGrid.
func (b *Builder) SetValues(l *Layer, g *IntGrid) {
	for i := 1; i < len(g.Palette); i++ {
		v := &g.Palette[i]
		v.Solid, v.OneWay = l.Solid || b.settings.solid.value(l.Name, *v), l.OneWay || b.settings.oneWay.value(l.Name, *v)
	}
	l.values = g
	l.eachValue(func(v Value, box geom.Rect) {
		if v.Solid {
			b.blockBox(box)
		}
	})
}

func (b *Builder) blockBox(box geom.Rect) {
	for _, mask := range b.blocked {
		mask.Box(box)
	}
}

// AddObject appends an object to its layer and to the level.
func (b *Builder) AddObject(o *Object) error {
	o.Layer.Objects, b.Level.Objects = append(o.Layer.Objects, o), append(b.Level.Objects, o)
	o.passable = among(o.Class, b.settings.passable)
	if o.passable {
		return nil
	}
	o.Solid = o.Layer.Solid || b.settings.solid.object(o, o.Tile != nil && o.Tile.Solid)
	o.OneWay = o.Layer.OneWay || b.settings.oneWay.object(o, o.Tile != nil && o.Tile.OneWay)
	if !o.Solid {
		return nil
	}
	points := o.outline(o.fineSteps())
	if b.Level.staggered() && o.Shape == Point {
		points = []geom.Vec{b.Level.CellCenter(b.Level.CellAt(points[0]))}
	}
	for shifted, mask := range b.blocked {
		inLine := points
		if b.Level.staggered() {
			inLine = Mapped(points, func(p geom.Vec) geom.Vec { return p.Sub(b.Level.geometry.stagger(shifted)) })
		}
		if err := b.settings.Work.Spend(mask.Cost(inLine)); err != nil {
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

// Finish makes the grid. byID has the objects by the value of a property that refers to one.
func (b *Builder) Finish(byID map[string]*Object) *Level {
	l := b.Level
	l.byID = byID
	blocked := b.blocked[0].At
	if l.staggered() {
		blocked = func(i int) bool { return b.blocked[l.geometry.shifted(nav.Cell{X: i % l.Width, Y: i / l.Width})].At(i) }
	}
	l.Grid = gridOf(l.Width, l.Height, blocked)
	return l
}

// FromLetters returns the level of a .map, whose rows have so many letters each.
func FromLetters(name string, width int, letters []byte) *Level {
	l := &Level{Name: name, Width: width, Height: len(letters) / width, TileSize: image.Pt(16, 16), letters: letters}
	l.Grid = gridOf(l.Width, l.Height, func(i int) bool { return letters[i] != '.' && letters[i] != 'G' && letters[i] != 'S' })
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
