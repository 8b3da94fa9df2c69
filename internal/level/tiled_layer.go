package level

import (
	"cmp"
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// group appends the layers inside a <map> or <group>, depth first.
func (r *tiledReader) group(group *xmltree.Node, parent *Layer) error {
	for _, n := range group.Children {
		var read func(*xmltree.Node, *Layer) error
		switch n.Name {
		case "properties", "tileset", "editorsettings":
			continue
		case "group":
			read = r.group
		case "layer":
			read = r.tileLayer
		case "objectgroup":
			read = r.objectLayer
		case "imagelayer":
			read = r.imageLayer
		default:
			return n.Errorf("unknown element <%.40s> among the layers", n.Name)
		}
		layer, err := r.layer(n, parent)
		if err != nil {
			return err
		}
		if n.Name != "group" {
			r.level.Layers = append(r.level.Layers, layer)
		}
		if err := read(n, layer); err != nil {
			return err
		}
	}
	return nil
}

// layer reads what all kinds of layer have in common, combined with the parent's.
func (r *tiledReader) layer(n *xmltree.Node, parent *Layer) (*Layer, error) {
	a := struct {
		Name      string  `xml:"name,attr"`
		Class     string  `xml:"class,attr"`
		Mode      string  `xml:"mode,attr"`
		Visible   bool    `xml:"visible,attr"`
		Opacity   float32 `xml:"opacity,attr"`
		OffsetX   float64 `xml:"offsetx,attr"`
		OffsetY   float64 `xml:"offsety,attr"`
		ParallaxX float32 `xml:"parallaxx,attr"`
		ParallaxY float32 `xml:"parallaxy,attr"`
	}{Visible: true, Opacity: 1, ParallaxX: 1, ParallaxY: 1}
	tint, err := colorAttr(n, "tintcolor", white)
	err = firstError(err, n.Decode(&a), at(n, r.items.spend(1)))
	if err != nil {
		return nil, err
	}
	properties, err := r.classProperties(n, a.Class, parent.Properties, nil)
	l := &Layer{
		level: r.level, CellSize: parent.CellSize, Name: a.Name, Class: a.Class, Properties: properties, Solid: parent.Solid, OneWay: parent.OneWay,
		Visible:  parent.Visible && a.Visible,
		Opacity:  parent.Opacity * min(max(float64(a.Opacity), 0), 1),
		Tint:     multiply(parent.Tint, tint),
		Offset:   parent.Offset.Add(r.level.inCells(geom.V(a.OffsetX, a.OffsetY))),
		Parallax: geom.Vec{X: parent.Parallax.X * float64(a.ParallaxX), Y: parent.Parallax.Y * float64(a.ParallaxY)},
		Blend:    cmp.Or(a.Mode, "normal"),
	}
	r.markLayer(l)
	return l, firstError(err, checkFinite(n, a.OffsetX, a.OffsetY, l.Opacity, l.Parallax.X, l.Parallax.Y))
}

func multiply(a, b color.NRGBA) color.NRGBA {
	mul := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{R: mul(a.R, b.R), G: mul(a.G, b.G), B: mul(a.B, b.B), A: mul(a.A, b.A)}
}

func (r *tiledReader) imageLayer(n *xmltree.Node, l *Layer) error {
	var a struct {
		X       float64 `xml:"x,attr"` // how early versions of Tiled wrote the offset
		Y       float64 `xml:"y,attr"`
		RepeatX bool    `xml:"repeatx,attr"`
		RepeatY bool    `xml:"repeaty,attr"`
	}
	if err := n.Decode(&a); err != nil {
		return err
	}
	if l.Solid {
		return n.Errorf("image layer %.40q is marked as solid or collision, but an image cannot block cells; in Tiled, mark a tile or object layer instead", l.Name)
	}
	l.Offset = l.Offset.Add(r.level.inCells(geom.V(a.X, a.Y))).Add(r.pictureShift)
	l.Kind, l.RepeatX, l.RepeatY = ImageLayer, a.RepeatX, a.RepeatY
	err := checkFinite(n, a.X, a.Y)
	if picture := n.Child("image"); picture != nil && err == nil {
		l.Image, _, err = r.image(picture)
	}
	return err
}

// A global tile id has its Flip in the top three bits. The fourth is for Turn120.
const (
	flipShift = 29
	turnBit   = 1 << 28
	idMask    = turnBit - 1
)

func (r *tiledReader) flipOf(gid uint32) Flip {
	flip := Flip(gid >> flipShift)
	if r.level.Orientation != Hexagonal {
		return flip
	}
	if flip&FlipDiagonal != 0 {
		flip ^= FlipDiagonal | Turn60
	}
	if gid&turnBit != 0 {
		flip |= Turn120
	}
	return flip
}

func (r *tiledReader) tileLayer(n *xmltree.Node, l *Layer) error {
	cells, err := r.layerGIDs(n, l.Name)
	if err != nil {
		return err
	}
	var recent [256]struct{ gid, cell uint32 } // spares most cells the search for their tile
	for i, gid := range cells {
		known := &recent[byte(gid)]
		if gid != known.gid {
			known.gid, known.cell = gid, 0
			if gid&idMask != 0 {
				index, err := r.tileIndex(r.tilesets, gid)
				if err != nil {
					width, origin := r.level.Width, r.level.Origin
					return n.Child("data").Errorf("layer %.40q, cell %d,%d: %w", l.Name, origin.X+i%width, origin.Y+i/width, err)
				}
				known.cell = packCell(index, r.flipOf(gid))
			}
		}
		cells[i] = known.cell
	}
	r.setCells(l, cells)
	return nil
}

// layerGIDs returns a global tile id for each cell of the level.
func (r *tiledReader) layerGIDs(n *xmltree.Node, name string) ([]uint32, error) {
	if r.header.Infinite {
		return r.joinChunks(n), nil
	}
	whole := cellArea{Width: r.level.Width, Height: r.level.Height}
	area := whole
	if err := n.Decode(&area); err != nil {
		return nil, err
	}
	data := n.Child("data")
	switch {
	case data != nil && data.Child("chunk") != nil:
		return nil, data.Errorf(`layer %.40q has chunks, which only an Infinite map has; set infinite to 1 in the file`, name)
	case area != whole:
		return nil, n.Errorf("layer %.40q is %d by %d cells at %d,%d but the map is %d by %d; in Tiled, use Map > Resize Map to a size that holds both",
			name, area.Width, area.Height, area.X, area.Y, whole.Width, whole.Height)
	case data == nil:
		return nil, n.Errorf("layer %.40q has no <data>", name)
	}
	return r.decodeCells(data, data, name, whole.Width*whole.Height)
}
