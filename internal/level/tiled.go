package level

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
	"github.com/tickwork/tickwork/internal/level/internal/tiledjson"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
	"github.com/tickwork/tickwork/nav"
)

// tiledReader reads a Tiled map. A JSON file comes to it as the elements of its XML form.
type tiledReader struct {
	builder
	header    mapHeader
	tilesets  tilesets
	external  map[string]*tileset
	templates map[string]*template
	chunks    map[*xmltree.Node][]chunk // an infinite map's, by tile layer
	// objectPlane takes objects' coordinates to the level's pixels as drawn, and
	// pictureShift moves what Tiled places as drawn: images and the parallax origin.
	objectPlane  affine
	pictureShift geom.Vec
}

// readTiledMap reads a map whose own 0,0 lies at a place in its world.
func (s *source) readTiledMap(name string, text []byte, place image.Point) (*Level, error) {
	l := &Level{Name: stem(name), byID: map[string]*Object{}}
	r := &tiledReader{builder: builder{source: s, level: l}, external: map[string]*tileset{}, templates: map[string]*template{}}
	var tileLayers []*xmltree.Node
	root, err := parseTiled(name, text, func(n *xmltree.Node) error {
		switch { // so that an oversized map is refused before the rest is parsed
		case l.Width == 0:
			return r.readHeader(n)
		case n.Name != "layer":
			return nil
		}
		tileLayers = append(tileLayers, n)
		if r.header.Infinite {
			return nil
		}
		return r.spendLayer(n)
	})
	if err == nil && r.header.Infinite {
		err = r.readChunks(tileLayers)
	}
	if err == nil && len(tileLayers) == 0 {
		err = r.spendLayer(root) // for the grid
	}
	if err != nil {
		return nil, err
	}
	if err := firstError(r.orient(root), r.readProject(root)); err != nil {
		return nil, err
	}
	r.start()
	l.Properties, err = r.classProperties(root, l.Class, nil, nil)
	if err != nil {
		return nil, err
	}
	r.tilesets, err = r.readTilesets(root)
	if err != nil {
		return nil, err
	}
	if err := r.group(root, r.newLayer("")); err != nil {
		return nil, err
	}
	for _, o := range l.Objects {
		if o.ID != 0 { // a property that refers to nothing has 0
			l.byID[strconv.Itoa(o.ID)] = o
		}
	}
	shift := l.inPixels(r.pictureShift)
	l.Place = place.Sub(image.Point(nav.CellAt(shift.Add(geom.V(.5, .5)))))
	return r.finish(), nil
}

func (r *tiledReader) spendLayer(n *xmltree.Node) error {
	return at(n, r.cells.spend(r.level.Width*r.level.Height))
}

// at gives an error, unless it is nil, an element's file and line.
func at(n *xmltree.Node, err error) error {
	if err == nil {
		return nil
	}
	return n.Errorf("%w", err)
}

// warn notes damage, if any, to a part that only some games use. Refusing the map
// for it would break the others.
func (r *tiledReader) warn(damage error, part string) {
	if damage != nil {
		r.level.Warnings = append(r.level.Warnings, fmt.Errorf("%w; the level is loaded without %s", damage, part))
	}
}

// parseTiled returns the root element of one of Tiled's files, in XML or JSON.
func parseTiled(name string, text []byte, admit func(*xmltree.Node) error) (*xmltree.Node, error) {
	if firstByte(text) != '{' {
		return xmltree.Parse(name, text, admit)
	}
	root, err := jsonscan.Parse(name, text)
	if err != nil {
		return nil, err
	}
	return tiledjson.Convert(root, admit)
}

// readReferenced parses the tileset, template or project, as kind says, that the element from needs.
func (r *tiledReader) readReferenced(from *xmltree.Node, name, kind string) (*xmltree.Node, error) {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return nil, from.Errorf("the path of %s %.80q has a control character", kind, name)
	}
	if r.trees[name] == nil {
		text, err := r.readText(name)
		if err == nil {
			r.trees[name], err = parseTiled(name, text, nil)
		}
		if err != nil {
			return nil, from.Errorf("%s %w", kind, err)
		}
	}
	root := r.trees[name]
	if root.Name != kind {
		return nil, from.Errorf("%s %w", kind, root.Errorf("want a Tiled <%s> but found <%.40s>", kind, root.Name))
	}
	return root, nil
}

func checkFinite(n *xmltree.Node, values ...float64) error {
	for _, v := range values {
		if math.IsNaN(v) || math.Abs(v) > maxCoordinate {
			return n.Errorf("<%s> has the number %g; want one within %g of zero", n.Name, v, maxCoordinate)
		}
	}
	return nil
}

func checkPixels(n *xmltree.Node, least int, values ...int) error {
	for _, v := range values {
		if v < least || v > maxImageSize {
			return n.Errorf("<%s> has a tile or image measure of %d pixels; want %d to %d", n.Name, v, least, maxImageSize)
		}
	}
	return nil
}

func colorAttr(n *xmltree.Node, name string, absent color.NRGBA) (color.NRGBA, error) {
	c, ok := parseColor(n.Attr(name), absent)
	if !ok {
		return absent, n.Errorf("%s is %.40q; want a colour as #RRGGBB or #AARRGGBB", name, strings.TrimSpace(n.Attr(name)))
	}
	return c, nil
}
