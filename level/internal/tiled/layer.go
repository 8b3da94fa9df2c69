package tiled

import (
	"cmp"
	"encoding/xml"
	"image/color"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

// layer is any kind of layer, or a group.
type layer struct {
	source.Place
	XMLName   xml.Name      `json:"-"`
	Type      string        `xml:"-"`
	Name      string        `xml:"name,attr"`
	Class     string        `xml:"class,attr"`
	Mode      string        `xml:"mode,attr"`
	TintColor string        `xml:"tintcolor,attr"`
	Visible   *source.Bool  `xml:"visible,attr"`
	Opacity   *source.Float `xml:"opacity,attr"`
	OffsetX   source.Float  `xml:"offsetx,attr"`
	OffsetY   source.Float  `xml:"offsety,attr"`
	ParallaxX *source.Float `xml:"parallaxx,attr"`
	ParallaxY *source.Float `xml:"parallaxy,attr"`
	X         source.Float  `xml:"x,attr"` // how early versions wrote an image's offset
	Y         source.Float  `xml:"y,attr"`
	withProperties
	withCells

	DrawOrder string                   `xml:"draworder,attr"`
	Objects   []source.Element[object] `xml:"object"`

	RepeatX source.Bool `xml:"repeatx,attr"`
	RepeatY source.Bool `xml:"repeaty,attr"`
	withImage

	Layers []source.Element[layer] `xml:",any"`
}

// kind returns the name that JSON has for the layer's kind.
func (n *layer) kind() string {
	if n.XMLName.Local == "layer" {
		return "tilelayer"
	}
	return cmp.Or(n.XMLName.Local, strings.ToLower(n.Type))
}

// tileLayers appends those of a map or group to found.
func tileLayers(in source.Place, list []source.Element[layer], found []*layer) []*layer {
	for n := range source.All(in, list) {
		switch n.kind() {
		case "tilelayer":
			found = append(found, n)
		case "group":
			found = tileLayers(n.Place, n.Layers, found)
		}
	}
	return found
}

// group appends the layers of a map or group, depth first.
func (r *reader) group(in source.Place, list []source.Element[layer], parent *level.Layer) {
	for n := range source.All(in, list) {
		l := r.layer(n, parent)
		switch n.kind() {
		case "group":
			r.group(n.Place, n.Layers, l)
			continue
		case "tilelayer":
			r.tileLayer(n, l)
		case "objectgroup":
			r.objectLayer(n, l)
		case "imagelayer":
			r.imageLayer(n, l, parent)
		default:
			n.Failf("unknown kind of layer %.40q; want a tile layer, an object group, an image layer or a group", n.kind())
		}
		r.Level.Layers = append(r.Level.Layers, l)
	}
}

// layer reads what all kinds of layer have in common, combined with the parent's.
func (r *reader) layer(n *layer, parent *level.Layer) *level.Layer {
	n.Check(r.Items.Spend(1))
	l := r.NewLayer(n.Name)
	l.Class, l.Blend, l.Solid, l.OneWay = n.Class, cmp.Or(n.Mode, l.Blend), parent.Solid, parent.OneWay
	l.Properties = r.inherit(n.Place, n.Class, parent.Properties, r.properties(n.Place, &n.withProperties))
	l.Visible = parent.Visible && bool(source.Or(true, n.Visible))
	l.Opacity = parent.Opacity * fraction(source.Or(1, n.Opacity))
	l.Tint = multiply(parent.Tint, n.Color(n.TintColor, level.White))
	l.Offset = parent.Offset.Add(r.InCells(vec(n.OffsetX, n.OffsetY)))
	l.Parallax = geom.V(parent.Parallax.X*float64(float32(source.Or(1, n.ParallaxX))), parent.Parallax.Y*float64(float32(source.Or(1, n.ParallaxY))))
	if l.Parallax.Len() > level.MaxCoordinate {
		n.Failf("with its groups, the layer has a parallax of %v; want one within %g of zero", l.Parallax, level.MaxCoordinate)
	}
	r.MarkLayer(l)
	return l
}

func multiply(a, b color.NRGBA) color.NRGBA {
	mul := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{R: mul(a.R, b.R), G: mul(a.G, b.G), B: mul(a.B, b.B), A: mul(a.A, b.A)}
}

func (r *reader) imageLayer(n *layer, l, parent *level.Layer) {
	if l.Solid && !parent.Solid {
		n.Failf("image layer %.40q is marked as solid or collision, but an image cannot block cells; in Tiled, mark a tile or object layer instead", l.Name)
	}
	l.Kind, l.Solid, l.RepeatX, l.RepeatY = level.ImageLayer, false, bool(n.RepeatX), bool(n.RepeatY)
	l.Offset = l.Offset.Add(r.InCells(vec(n.X, n.Y))).Add(r.pictureShift)
	if picture := n.picture(n.Place); picture != nil {
		l.Image = r.image(picture)
	}
}

// A global tile id has its Flip in the top three bits. The fourth is for Turn120.
const (
	flipShift = 29
	turnBit   = 1 << 28
	idMask    = turnBit - 1
)

func (r *reader) flipOf(gid uint32) level.Flip {
	flip := level.Flip(gid >> flipShift)
	if r.Level.Orientation != level.Hexagonal {
		return flip
	}
	if flip&level.FlipDiagonal != 0 {
		flip ^= level.FlipDiagonal | level.Turn60
	}
	if gid&turnBit != 0 {
		flip |= level.Turn120
	}
	return flip
}

func (r *reader) tileLayer(n *layer, l *level.Layer) {
	cells := r.layerGIDs(n)
	var recent [256]struct{ gid, cell uint32 } // spares most cells the search for their tile
	for i, gid := range cells {
		known := &recent[byte(gid)]
		if gid != known.gid {
			known.gid, known.cell = gid, 0
			if gid&idMask != 0 {
				t, err := r.tileOf(r.tilesets, gid)
				if width, origin := r.Level.Width, r.Level.Origin; err != nil {
					n.data().Failf("layer %.40q, cell %d,%d: %w", n.Name, origin.X+i%width, origin.Y+i/width, err)
				}
				known.cell = level.PackCell(t.index, r.flipOf(gid))
			}
		}
		cells[i] = known.cell
	}
	r.SetCells(l, cells)
}

// layerGIDs returns a global tile id for each cell of the level.
func (r *reader) layerGIDs(n *layer) []uint32 {
	m, data := r.file, n.data()
	if m.Infinite {
		return r.joinChunks(n)
	}
	switch width, height := source.Or(m.Width, n.Width), source.Or(m.Height, n.Height); {
	case len(data.Chunks) > 0:
		data.Failf(`layer %.40q has chunks, which only an Infinite map has; set infinite to 1 in the file`, n.Name)
	case n.X != 0 || n.Y != 0 || width != m.Width || height != m.Height:
		n.Failf("layer %.40q is %d by %d cells at %g,%g but the map is %d by %d; in Tiled, use Map > Resize Map to a size that holds both",
			n.Name, width, height, n.X, n.Y, m.Width, m.Height)
	}
	return r.decodeCells(n.Name, data, data, int(m.Width*m.Height))
}
