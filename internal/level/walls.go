package level

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/raster"
	"github.com/tickwork/tickwork/nav"
)

// Walls is what stops a moving body, in finer form than [Level.Grid].
type Walls struct {
	// Cells are those that are solid all over.
	Cells *nav.Grid
	// Shapes are all the rest, from the bottom layer up.
	Shapes []Wall
}

// Wall is a shape on the map, with flips, rotation and offsets applied.
type Wall struct {
	// Shape is Rectangle for a box along the axes, or Polygon, Polyline, Ellipse or Capsule.
	Shape Shape
	// Points run clockwise round a closed shape, which may be concave. A Rectangle's
	// start at its top left. A round shape's are a polygon inside its outline.
	Points []geom.Vec
	// OneWay says that it stops only what comes from above.
	OneWay bool
	// Class and Properties are those of the tile's shape, or else of the object,
	// the tile or the IntGrid value.
	Class      string
	Properties Properties
	// Layer, Tile and Object are where it comes from. The last two may be nil.
	Layer  *Layer
	Tile   *Tile
	Object *Object
}

// Bounds returns the box around the wall.
func (w Wall) Bounds() geom.Rect { return boundsOf(w.Points) }

// wallSteps is the number of sides in a quarter of a round wall.
const wallSteps = 6

// Walls returns the level's walls. It makes them anew, in the same order and with
// the same bits on every platform, with or without the art.
//
// A tile or tile object with collision shapes gives those, whether or not it
// blocks the grid. Anything else that is solid or one-way gives its cell or outline.
func (l *Level) Walls() Walls {
	if len(l.Layers) == 0 {
		return Walls{Cells: l.Grid.Clone()}
	}
	w := Walls{Cells: nav.NewGrid(l.Width, l.Height)}
	for _, layer := range l.Layers {
		layer.eachValue(func(v Value, box geom.Rect) {
			if v.Solid || v.OneWay {
				w.addBox(Wall{OneWay: v.OneWay, Class: v.Name, Layer: layer}, box)
			}
		})
		for p := range layer.TilesIn(everywhere, 0) {
			w.addTile(layer, p)
		}
		for _, o := range layer.Objects {
			w.addObject(o)
		}
	}
	return w
}

func (w *Walls) addTile(layer *Layer, p PlacedTile) {
	l, t := layer.level, p.Tile
	solid, oneWay := layer.marksTile(t)
	wall := Wall{OneWay: oneWay, Class: t.Class, Properties: t.Properties, Layer: layer, Tile: t}
	switch {
	case len(t.Shapes) > 0:
		box := l.fitInCell(t.fitting, t.stated, t.stated, p.Flip&FlipDiagonal != 0).at(l.anchor(p.Cell))
		w.addShapes(wall, p.Flip, turned(Corners(box.Add(layer.Offset)), p.Flip, l))
	case solid || oneWay:
		w.addBox(wall, layer.groundOf(p))
	}
}

func (w *Walls) addObject(o *Object) {
	wall := Wall{Shape: o.Shape, OneWay: o.OneWay, Class: o.Class, Properties: o.Properties, Layer: o.Layer, Tile: o.Tile, Object: o}
	saysSolid := slices.ContainsFunc(o.Properties, func(p Property) bool { return Is(p.Name, "solid") })
	switch {
	case o.passable || saysSolid && !o.Solid && !o.OneWay:
	case o.Tile != nil && len(o.Tile.Shapes) > 0:
		w.addShapes(wall, o.Flip, o.stated[:])
	case o.Solid || o.OneWay:
		wall.Points = slices.Clone(o.outline(wallSteps))
		w.add(wall)
	}
}

// turned gives a picture's corners their Turn60 and Turn120.
func turned(corners []geom.Vec, flip Flip, l *Level) []geom.Vec {
	if flip.Angle() == 0 {
		return corners
	}
	centre := corners[0].Lerp(corners[2], .5)
	return Mapped(corners, func(p geom.Vec) geom.Vec {
		return centre.Add(l.inCells(l.inPixels(p.Sub(centre)).Rotate(flip.Angle())))
	})
}

// addShapes adds the shapes of a tile that is drawn between projected corners.
func (w *Walls) addShapes(from Wall, flip Flip, corners []geom.Vec) {
	l, picture := from.Layer.level, between(corners)
	size := l.inCells(from.Tile.stated)
	for _, shape := range from.Tile.Shapes {
		wall := from
		wall.Shape, wall.Class, wall.Properties, wall.OneWay = shape.Shape, shape.Class, shape.Properties, from.OneWay || shape.OneWay
		wall.Points = Mapped(shape.outline(wallSteps), func(p geom.Vec) geom.Vec {
			p = geom.V(p.X/size.X, p.Y/size.Y)
			if flip&FlipDiagonal != 0 {
				p = transpose(p)
			}
			if flip&FlipX != 0 {
				p.X = 1 - p.X
			}
			if flip&FlipY != 0 {
				p.Y = 1 - p.Y
			}
			return l.Unproject(picture.Apply(p))
		})
		w.add(wall)
	}
}

// add puts a wall, whose Points it may change, into the form that Wall promises.
func (w *Walls) add(wall Wall) {
	if !wall.Shape.round() {
		for i, p := range wall.Points {
			wall.Points[i] = geom.V(snap(p.X), snap(p.Y))
		}
	}
	points := slices.CompactFunc(wall.Points, samePoint)
	if wall.Shape != Polyline && len(points) > 1 && samePoint(points[0], points[len(points)-1]) {
		points = points[:len(points)-1]
	}
	if len(points) < 2 {
		return
	}
	var area float64
	for i, p := range points[1:] {
		area += points[i].Sub(points[0]).Cross(p.Sub(points[0])) / 2
	}
	box := boundsOf(points)
	switch {
	case wall.Shape == Polyline || math.Abs(area) < tiny:
		wall.Shape = Polyline
	case len(points) == 4 && math.Abs(area) > float64(box.Size().X*box.Size().Y)-tiny:
		w.addBox(wall, box)
		return
	case !wall.Shape.round():
		wall.Shape = Polygon
	}
	if wall.Shape != Polyline && area < 0 {
		slices.Reverse(points)
	}
	wall.Points = points
	w.Shapes = append(w.Shapes, wall)
}

// addBox adds a box, to Cells if it is whole cells of the map that no object owns.
func (w *Walls) addBox(wall Wall, box geom.Rect) {
	lo, hi := nav.CellAt(box.Min), nav.CellAt(box.Max)
	cells := nav.Footprint{X: lo.X, Y: lo.Y, W: hi.X - lo.X, H: hi.Y - lo.Y}
	onMap := w.Cells.Contains(lo) && w.Cells.Contains(nav.Cell{X: hi.X - 1, Y: hi.Y - 1})
	if onMap && cells.Rect() == box && !wall.OneWay && wall.Object == nil {
		w.Cells.Fill(cells, true)
		return
	}
	wall.Shape, wall.Points = Rectangle, Corners(box)
	w.Shapes = append(w.Shapes, wall)
}

// tiny is a length or an area, in cells, that only rounding makes.
const tiny = 1e-9

func samePoint(a, b geom.Vec) bool { return math.Abs(a.X-b.X) < tiny && math.Abs(a.Y-b.Y) < tiny }

// snap closes the seam between a wall and a grid line that it was meant to lie on.
func snap(v float64) float64 {
	if line := math.Round(v); math.Abs(v-line) < raster.Slack {
		return line
	}
	return v
}
