// Package tiled reads Tiled's maps and worlds.
//
// Each struct that embeds a [source.Place] is both an element of the XML form and an
// object of the JSON form, whose keys are its fields' names. A "-" marks a field that
// one form lacks.
package tiled

import (
	"encoding/xml"
	"fmt"
	"image"
	"strconv"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/nav"
)

type mapFile struct {
	source.Place
	XMLName xml.Name `json:"-"`
	header
	withProperties
	Tilesets       []source.Element[tilesetData] `xml:"tileset"`
	Layers         []source.Element[layer]       `xml:",any"`
	EditorSettings struct{}                      `xml:"editorsettings" json:"-"` // so that it is no layer
}

// A Loader reads the maps of one call, and each file that they share once.
type Loader struct {
	*source.Call
	project     string
	projectRead bool
	classes     map[string]*class
	roots       map[string]any // tilesets and templates, by kind and file
	inflater
}

// NewLoader returns one that takes classes from a project file, unless that is "".
func NewLoader(call *source.Call, project string) *Loader {
	return &Loader{Call: call, project: project, roots: map[string]any{}}
}

// reader reads one map.
type reader struct {
	*Loader
	*level.Builder
	file      *mapFile
	tilesets  tilesets
	external  map[string]*tileset
	templates map[string]*template
	chunks    map[*layer][]chunk // an infinite map's
	// objectPlane takes objects' coordinates to the level's pixels as drawn, and
	// pictureShift moves what Tiled places as drawn: images and the parallax origin.
	objectPlane  level.Affine
	pictureShift geom.Vec
}

// Map reads a map whose own 0,0 lies at a place in its world.
func (ld *Loader) Map(file source.Place, place image.Point) *level.Level {
	if file.IsXML() { // an oversized map is refused before the rest is decoded
		source.Head[mapFile](file).newLevel()
	}
	file.CheckElements(source.MaxElements)
	m := source.Root[mapFile](file)
	l := m.newLevel()
	r := &reader{Loader: ld, file: m, external: map[string]*tileset{}, templates: map[string]*template{"": {object: &object{}}}}
	layers := tileLayers(m.Place, m.Layers, nil)
	if m.Infinite {
		r.readChunks(l, layers)
	}
	for range max(len(layers), 1) { // with none, for the grid
		m.Check(r.Cells.Spend(l.Width * l.Height))
	}
	r.Builder = r.Build(l)
	r.orient()
	r.readProject(m.Place)
	l.Properties = r.inherit(m.Place, l.Class, nil, r.properties(m.Place, &m.withProperties))
	r.tilesets = r.readTilesets(m.Place, m.Tilesets)
	r.group(m.Place, m.Layers, r.NewLayer(""))
	byID := map[string]*level.Object{}
	for _, o := range l.Objects {
		if o.ID != 0 { // a property that refers to nothing has 0
			byID[strconv.Itoa(o.ID)] = o
		}
	}
	l.Place = place.Sub(image.Point(nav.CellAt(r.InPixels(r.pictureShift).Add(geom.V(.5, .5)))))
	return r.Finish(byID)
}

// warn notes damage, if any, to a part that the level can do without.
func (r *reader) warn(damage error, part string) {
	if damage != nil {
		r.Level.Warnings = append(r.Level.Warnings, fmt.Errorf("%w; the level is loaded without %s", damage, part))
	}
}

// fileKind is what tells Tiled's files apart.
type fileKind struct {
	source.Place
	XMLName                                                               xml.Name
	Layers, Orientation, Object, PropertyTypes, Folders, TileWidth, Tiles source.Raw `xml:"-"`
}

func (k *fileKind) name() string {
	switch {
	case k.IsXML():
		return k.XMLName.Local
	case k.Layers != nil || k.Orientation != nil:
		return "map"
	case k.Object != nil:
		return "template"
	case k.PropertyTypes != nil || k.Folders != nil:
		return "project"
	case k.TileWidth == nil && k.Tiles == nil:
		k.Failf("the JSON is none of Tiled's; in Tiled, open a tileset and save it as a .tsx or .tsj file, or a template and save it as a .tx or .tj file")
	}
	return "tileset"
}

// open returns the root of a tileset, template or project, as kind says.
func open[T any](ld *Loader, kind, name string) *T {
	if root, known := ld.roots[kind+name].(*T); known {
		return root
	}
	file := ld.Open(name)
	file.CheckElements(source.MaxElements)
	if found := source.Root[fileKind](file); found.name() != kind {
		found.Failf("want a Tiled <%s> but found <%.40s>", kind, found.name())
	}
	root := source.Root[T](file)
	ld.roots[kind+name] = root
	return root
}

func vec[T source.Float | source.Int](x, y T) geom.Vec { return geom.V(float64(x), float64(y)) }

func point(x, y source.Int) image.Point { return image.Pt(int(x), int(y)) }

// fraction returns an opacity as Tiled keeps it.
func fraction(v source.Float) float64 { return min(max(float64(float32(v)), 0), 1) }
