package level

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
	"github.com/tickwork/tickwork/nav"
)

// mapHeader holds the attributes of a <map>.
type mapHeader struct {
	Class           string  `xml:"class,attr"`
	Orientation     string  `xml:"orientation,attr"`
	RenderOrder     string  `xml:"renderorder,attr"`
	Width           int     `xml:"width,attr"`
	Height          int     `xml:"height,attr"`
	TileWidth       int     `xml:"tilewidth,attr"`
	TileHeight      int     `xml:"tileheight,attr"`
	Infinite        bool    `xml:"infinite,attr"`
	HexSideLength   int     `xml:"hexsidelength,attr"`
	StaggerAxis     string  `xml:"staggeraxis,attr"`
	StaggerIndex    string  `xml:"staggerindex,attr"`
	ParallaxOriginX float64 `xml:"parallaxoriginx,attr"`
	ParallaxOriginY float64 `xml:"parallaxoriginy,attr"`
}

var orientations = []string{
	Orthogonal: "orthogonal", Isometric: "isometric", Staggered: "staggered", Hexagonal: "hexagonal", Oblique: "oblique",
}

const mendSize = "in Tiled, divide it into several maps of a world"

func (r *tiledReader) readHeader(n *xmltree.Node) error {
	if n.Name != "map" {
		return n.Errorf("want a Tiled <map> but found <%.40s>; give the .tmx file", n.Name)
	}
	m := &r.header
	m.RenderOrder = "right-down"
	background, err := colorAttr(n, "backgroundcolor", color.NRGBA{})
	err = firstError(err, n.Decode(m))
	if err != nil {
		return err
	}
	across, down, _ := strings.Cut(strings.ToLower(m.RenderOrder), "-")
	orientation := slices.IndexFunc(orientations, func(name string) bool { return is(m.Orientation, name) })
	switch {
	case orientation < 0:
		return n.Errorf("unknown orientation %.40q; want one of %s", m.Orientation, strings.Join(orientations, ", "))
	case !m.Infinite && (m.Width > nav.MaxSize || m.Height > nav.MaxSize):
		return n.Errorf("the map of %d by %d cells is over the limit of %d a side; "+mendSize, m.Width, m.Height, nav.MaxSize)
	case !m.Infinite && (m.Width < 1 || m.Height < 1):
		return n.Errorf("the map's width and height must be at least 1, not %d and %d", m.Width, m.Height)
	case across != "left" && across != "right" || down != "up" && down != "down":
		return n.Errorf("unknown render order %.40q; in Tiled, set Map > Map Properties > Tile Render Order", m.RenderOrder)
	}
	err = firstError(checkPixels(n, 1, m.TileWidth, m.TileHeight), checkFinite(n, m.ParallaxOriginX, m.ParallaxOriginY, float64(m.Height)))
	if err != nil {
		return err
	}
	l := r.level
	l.Width, l.Height = min(max(m.Width, 1), nav.MaxSize), min(max(m.Height, 1), nav.MaxSize)
	l.TileSize, l.Orientation = image.Pt(m.TileWidth, m.TileHeight), Orientation(orientation)
	l.Class, l.Background = m.Class, background
	if l.Orientation == Orthogonal || l.Orientation == Oblique { // Tiled draws the others in one order
		l.RightToLeft, l.BottomToTop = across == "left", down == "up"
	}
	return nil
}

// orient works out how the map is drawn, once it has its size and origin.
func (r *tiledReader) orient(n *xmltree.Node) error {
	l, cell := r.level, vecOf(r.level.TileSize)
	r.objectPlane = flat
	var tiledsOrigin geom.Vec // where Tiled draws position 0,0
	switch l.Orientation {
	case Isometric:
		l.geometry.projection = affine{geom.V(float64(l.Height)/2, 0), geom.V(.5, .5), geom.V(-.5, .5)}
		r.objectPlane = isometricPlane(cell)
		tiledsOrigin.X = float64(r.header.Height) / 2
	case Oblique:
		var skew struct {
			X int `xml:"skewx,attr"`
			Y int `xml:"skewy,attr"`
		}
		if err := n.Decode(&skew); err != nil {
			return err
		}
		if err := checkPixels(n, -maxImageSize, skew.X, skew.Y); err != nil {
			return err
		}
		if skew.X*skew.Y == l.TileSize.X*l.TileSize.Y {
			return n.Errorf("a skew of %d by %d draws the whole map on one line; in Tiled, change Map > Map Properties > Skew", skew.X, skew.Y)
		}
		x, y := float64(skew.X), float64(skew.Y)
		l.geometry.projection = affine{x: geom.V(1, y/cell.Y), y: geom.V(x/cell.X, 1)}
		r.objectPlane = affine{x: geom.V(1, y/cell.X), y: geom.V(x/cell.Y, 1)}
	case Staggered, Hexagonal:
		if err := r.stagger(n); err != nil {
			return err
		}
		tiledsOrigin = l.Project(geom.Vec{})
	}
	origin := l.Project(vecOf(image.Point{}.Sub(image.Point(l.Origin))))
	r.pictureShift = origin.Sub(tiledsOrigin)
	r.objectPlane.origin = l.inPixels(origin)
	if l.staggered() { // its objects are placed as drawn
		r.objectPlane.origin = l.inPixels(r.pictureShift)
	}
	l.ParallaxOrigin = l.inCells(geom.V(r.header.ParallaxOriginX, r.header.ParallaxOriginY)).Add(r.pictureShift)
	return nil
}

var flat = affine{x: geom.V(1, 0), y: geom.V(0, 1)}

// isometricPlane is for objects on cells of this size in pixels. Tiled counts a
// cell's height to each of its sides.
func isometricPlane(cell geom.Vec) affine {
	across := cell.X / cell.Y / 2
	return affine{x: geom.V(across, .5), y: geom.V(-across, .5)}
}

func (r *tiledReader) stagger(n *xmltree.Node) error {
	l, m, g := r.level, &r.header, &r.level.geometry
	side := 0
	if l.Orientation == Hexagonal {
		side = m.HexSideLength
	}
	switch {
	case m.StaggerAxis != "" && !among(m.StaggerAxis, []string{"x", "y"}):
		return n.Errorf("the stagger axis is %.40q; want x or y", m.StaggerAxis)
	case m.StaggerIndex != "" && !among(m.StaggerIndex, []string{"odd", "even"}):
		return n.Errorf("the stagger index is %.40q; want odd or even", m.StaggerIndex)
	}
	if err := firstError(checkPixels(n, 2, m.TileWidth, m.TileHeight), checkPixels(n, 0, side)); err != nil {
		return err
	}
	g.columns = is(m.StaggerAxis, "x")
	along, depth, firstLine := m.TileWidth, m.TileHeight, l.Origin.Y
	if g.columns {
		along, depth, firstLine = depth, along, l.Origin.X
	}
	g.shiftEven = is(m.StaggerIndex, "even") != (firstLine&1 == 1)
	tip := (depth - side) / 2 // Tiled draws on whole pixels
	g.pitch = tip + side
	along, depth = along&^1, max(depth&^1, g.pitch+tip)

	// A cell's centre is a quarter of a cell before or after that of the grid's square.
	g.box = image.Pt(along, depth)
	origin, step := geom.V(float64(along)/4, float64(depth-g.pitch)/2), geom.V(float64(along), float64(g.pitch))
	if g.columns {
		g.box, origin, step = image.Pt(depth, along), transpose(origin), transpose(step)
	}
	step = l.inCells(step)
	g.projection = affine{l.inCells(origin), geom.V(step.X, 0), geom.V(0, step.Y)}
	return nil
}
