package tiled

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/nav"
)

// header holds the attributes of a map.
type header struct {
	Class           string       `xml:"class,attr"`
	Orientation     string       `xml:"orientation,attr"`
	RenderOrder     string       `xml:"renderorder,attr"`
	BackgroundColor string       `xml:"backgroundcolor,attr"`
	Width           source.Int   `xml:"width,attr"`
	Height          source.Int   `xml:"height,attr"`
	TileWidth       source.Int   `xml:"tilewidth,attr"`
	TileHeight      source.Int   `xml:"tileheight,attr"`
	Infinite        source.Bool  `xml:"infinite,attr"`
	SkewX           source.Int   `xml:"skewx,attr"`
	SkewY           source.Int   `xml:"skewy,attr"`
	HexSideLength   source.Int   `xml:"hexsidelength,attr"`
	StaggerAxis     string       `xml:"staggeraxis,attr"`
	StaggerIndex    string       `xml:"staggerindex,attr"`
	ParallaxOriginX source.Float `xml:"parallaxoriginx,attr"`
	ParallaxOriginY source.Float `xml:"parallaxoriginy,attr"`
}

const mendSize = "in Tiled, divide it into several maps of a world"

// choose returns the index of a word among those that are allowed.
func choose(at source.Place, what, word string, allowed ...string) int {
	i := slices.IndexFunc(allowed, func(a string) bool { return level.Is(word, a) })
	if i < 0 {
		at.Failf("unknown %s %.40q; want one of %s", what, word, strings.Join(allowed, ", "))
	}
	return i
}

// newLevel returns a level with what the header says.
func (m *mapFile) newLevel() *level.Level {
	switch {
	case m.IsXML() && m.XMLName.Local != "map":
		m.Failf("want a Tiled <map> but found <%.40s>; give the .tmx file", m.XMLName.Local)
	case !m.IsXML() && m.Orientation == "" && m.Layers == nil:
		m.Failf("the JSON is no Tiled map; in Tiled, open the map and choose File > Save As")
	case bool(m.Infinite):
	case m.Width > nav.MaxSize || m.Height > nav.MaxSize:
		m.Failf("the map of %d by %d cells is over the limit of %d a side; "+mendSize, m.Width, m.Height, nav.MaxSize)
	case m.Width < 1 || m.Height < 1:
		m.Failf("the map's width and height must be at least 1, not %d and %d", m.Width, m.Height)
	}
	m.CheckPixels(1, m.TileWidth, m.TileHeight)
	l := &level.Level{
		Name: source.Stem(m.FileName()), Class: m.Class, Background: m.Color(m.BackgroundColor, color.NRGBA{}),
		Width: min(max(int(m.Width), 1), nav.MaxSize), Height: min(max(int(m.Height), 1), nav.MaxSize), TileSize: point(m.TileWidth, m.TileHeight),
		Orientation: level.Orientation(choose(m.Place, "orientation", m.Orientation, "orthogonal", "isometric", "staggered", "hexagonal", "oblique")),
	}
	order := choose(m.Place, "render order", cmp.Or(m.RenderOrder, "right-down"), "right-down", "left-down", "right-up", "left-up")
	if l.Orientation == level.Orthogonal || l.Orientation == level.Oblique { // Tiled draws the others in one order
		l.RightToLeft, l.BottomToTop = order&1 != 0, order&2 != 0
	}
	return l
}

// orient works out how the map is drawn, once it has its size and origin.
func (r *reader) orient() {
	l, m, cell := r.Level, r.file, level.VecOf(r.Level.TileSize)
	staggered := l.Orientation == level.Staggered || l.Orientation == level.Hexagonal
	r.objectPlane = flat
	var tiledsOrigin geom.Vec // where Tiled draws position 0,0
	switch {
	case l.Orientation == level.Isometric:
		level.Slant(l, level.Affine{Origin: geom.V(float64(l.Height)/2, 0), X: geom.V(.5, .5), Y: geom.V(-.5, .5)})
		r.objectPlane = isometricPlane(cell)
		tiledsOrigin.X = float64(m.Height) / 2
	case l.Orientation == level.Oblique:
		m.CheckPixels(-level.MaxImageSize, m.SkewX, m.SkewY)
		if m.SkewX*m.SkewY == m.TileWidth*m.TileHeight {
			m.Failf("a skew of %d by %d draws the whole map on one line; in Tiled, change Map > Map Properties > Skew", m.SkewX, m.SkewY)
		}
		skew := vec(m.SkewX, m.SkewY)
		level.Slant(l, level.Affine{X: geom.V(1, skew.Y/cell.Y), Y: geom.V(skew.X/cell.X, 1)})
		r.objectPlane = level.Affine{X: geom.V(1, skew.Y/cell.X), Y: geom.V(skew.X/cell.Y, 1)}
	case staggered:
		side := m.HexSideLength
		if l.Orientation == level.Staggered {
			side = 0
		}
		m.CheckPixels(2, m.TileWidth, m.TileHeight)
		m.CheckPixels(0, side)
		level.Stagger(l, int(side), choose(m.Place, "stagger axis", cmp.Or(m.StaggerAxis, "y"), "x", "y") == 0,
			choose(m.Place, "stagger index", cmp.Or(m.StaggerIndex, "odd"), "even", "odd") == 0)
		tiledsOrigin = l.Project(geom.Vec{})
	}
	origin := l.Project(level.VecOf(image.Point{}.Sub(image.Point(l.Origin))))
	r.pictureShift = origin.Sub(tiledsOrigin)
	r.objectPlane.Origin = r.InPixels(origin)
	if staggered { // its objects are placed as drawn
		r.objectPlane.Origin = r.InPixels(r.pictureShift)
	}
	l.ParallaxOrigin = r.InCells(vec(m.ParallaxOriginX, m.ParallaxOriginY)).Add(r.pictureShift)
}

var flat = level.Affine{X: geom.V(1, 0), Y: geom.V(0, 1)}

// isometricPlane is for objects on cells of this size in pixels. Tiled counts a
// cell's height to each of its sides.
func isometricPlane(cell geom.Vec) level.Affine {
	across := cell.X / cell.Y / 2
	return level.Affine{X: geom.V(across, .5), Y: geom.V(-across, .5)}
}
