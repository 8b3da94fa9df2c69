package level

import (
	"cmp"
	"image/color"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level/internal/xmltree"
)

// group appends the layers inside a <map> or <group>, depth first.
func (r *tmxReader) group(group *xmltree.Node, parent *Layer) error {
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
func (r *tmxReader) layer(n *xmltree.Node, parent *Layer) (*Layer, error) {
	var a tiled.Group
	tint, err := colorAttr(n, "tintcolor", white)
	err = firstError(err, n.Decode(&a))
	if err != nil {
		return nil, err
	}
	properties, err := r.properties(n, parent.Properties)
	offset := r.toCells(a.OffsetX, a.OffsetY)
	l := &Layer{
		level: r.level, Name: a.Name, Class: a.Class, Properties: properties,
		Visible:  parent.Visible && a.Visible,
		Solid:    parent.Solid || properties.solid() || is(a.Name, "collision") || is(a.Class, "collision"),
		Opacity:  parent.Opacity * min(max(float64(a.Opacity), 0), 1),
		Tint:     multiply(parent.Tint, tint),
		Offset:   geom.Vec{X: parent.Offset.X + offset.X, Y: parent.Offset.Y + offset.Y},
		Parallax: geom.Vec{X: parent.Parallax.X * float64(a.ParallaxX), Y: parent.Parallax.Y * float64(a.ParallaxY)},
		Blend:    cmp.Or(a.Mode, "normal"),
	}
	if l.Blend == "normal" {
		l.Blend = parent.Blend
	}
	return l, firstError(err, checkFinite(n, a.OffsetX, a.OffsetY, l.Opacity, l.Parallax.X, l.Parallax.Y))
}

func multiply(a, b color.NRGBA) color.NRGBA {
	mul := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{R: mul(a.R, b.R), G: mul(a.G, b.G), B: mul(a.B, b.B), A: mul(a.A, b.A)}
}

func (r *tmxReader) imageLayer(n *xmltree.Node, l *Layer) error {
	var a tiled.ImageLayer
	if err := n.Decode(&a); err != nil {
		return err
	}
	if l.Solid {
		return n.Errorf("image layer %.40q is marked as solid or collision, but an image cannot block cells; in Tiled, mark a tile or object layer instead", l.Name)
	}
	shift := r.toCells(float64(a.X), float64(a.Y)) // how early versions of Tiled wrote the offset
	l.Offset = geom.Vec{X: l.Offset.X + shift.X, Y: l.Offset.Y + shift.Y}
	l.Kind, l.RepeatX, l.RepeatY = ImageLayer, a.RepeatX, a.RepeatY
	var err error
	if picture := n.Child("image"); picture != nil {
		l.Image, _, err = r.image(picture)
	}
	return err
}

func (r *tmxReader) tileLayer(n *xmltree.Node, l *Layer) error {
	width, height := r.level.Width, r.level.Height
	area := struct {
		X      int `xml:"x,attr"`
		Y      int `xml:"y,attr"`
		Width  int `xml:"width,attr"`
		Height int `xml:"height,attr"`
	}{Width: width, Height: height}
	if err := n.Decode(&area); err != nil {
		return err
	}
	if area.X != 0 || area.Y != 0 || area.Width != width || area.Height != height {
		return n.Errorf("layer %.40q is %d by %d cells at %d,%d but the map is %d by %d; in Tiled, use Map > Resize Map",
			l.Name, area.Width, area.Height, area.X, area.Y, width, height)
	}
	data := n.Child("data")
	if data == nil {
		return n.Errorf("layer %.40q has no <data>", l.Name)
	}
	cells, err := decodeCells(data, l.Name, width*height)
	if err != nil {
		return err
	}
	for i, gid := range cells {
		if gid&idMask == 0 {
			cells[i] = 0
			continue
		}
		index, err := r.tileIndex(r.tilesets, gid)
		if err != nil {
			return data.Errorf("layer %.40q, cell %d,%d: %w", l.Name, i%width, i/width, err)
		}
		cells[i] = gid>>flipShift<<flipShift | uint32(index+1)
		l.count++
		if l.Solid || r.level.Tiles[index].Solid {
			r.blocked.Square(float64(i%width)+l.Offset.X, float64(i/width)+l.Offset.Y)
		}
	}
	l.cells = cells
	return nil
}
