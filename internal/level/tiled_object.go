package level

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// template is an object that others start from. Its tile ids are its own.
type template struct {
	object     *xmltree.Node
	tilesets   tilesets
	properties Properties
	figure     figure
}

// figure is what the element inside an <object> says.
type figure struct {
	shape  Shape
	points []geom.Vec // pixels from the object's position
	text   string
}

var shapes = map[string]Shape{
	"ellipse": Ellipse, "capsule": Capsule, "point": Point, "polygon": Polygon, "polyline": Polyline, "text": Text,
}

// anchors says where a tile object's position lies in its box, by the tileset's alignment.
var anchors = map[string]geom.Vec{
	"topleft": {}, "top": {X: .5}, "topright": {X: 1},
	"left": {Y: .5}, "center": {X: .5, Y: .5}, "right": {X: 1, Y: .5},
	"bottomleft": {Y: 1}, "bottom": {X: .5, Y: 1}, "bottomright": {X: 1, Y: 1},
	"unspecified": {Y: 1}, "": {Y: 1},
}

type objectAttrs struct {
	ID       uint32  `xml:"id,attr"`
	GID      uint32  `xml:"gid,attr"`
	Name     string  `xml:"name,attr"`
	X        float64 `xml:"x,attr"`
	Y        float64 `xml:"y,attr"`
	Width    float64 `xml:"width,attr"`
	Height   float64 `xml:"height,attr"`
	Rotation float64 `xml:"rotation,attr"`
	Opacity  float32 `xml:"opacity,attr"`
	Visible  bool    `xml:"visible,attr"`
}

// classOf reads the attribute that Tiled 1.9 called class, and others call type.
func classOf(n *xmltree.Node) string { return cmp.Or(n.Attr("class"), n.Attr("type")) }

func (r *tiledReader) objectLayer(n *xmltree.Node, l *Layer) error {
	l.Kind = ObjectLayer
	depth := map[*Object]float64{}
	for _, child := range n.Children {
		if child.Name == "properties" {
			continue
		}
		if child.Name != "object" {
			return child.Errorf("unknown element <%.40s> among the objects", child.Name)
		}
		o, place, err := r.object(child, placement{level: r.level, plane: r.objectPlane, layer: l})
		if err != nil {
			return err
		}
		depth[o] = place.origin.Y
		err = r.addObject(o, func() []geom.Vec {
			if o.Shape.round() {
				return mapped(roundOutline(o.Shape, o.pixels, o.fineSteps()), place.onMap)
			}
			return o.Points
		})
		if err != nil {
			return at(child, err)
		}
	}
	if !is(n.Attr("draworder"), "index") {
		slices.SortStableFunc(l.Objects, func(a, b *Object) int { return cmp.Compare(depth[a], depth[b]) })
	}
	return nil
}

// object reads an object of a layer or, where place has none, a tile's shape. It
// returns place with the object's position and rotation.
func (r *tiledReader) object(n *xmltree.Node, place placement) (*Object, placement, error) {
	base, err := r.template(n)
	if err != nil {
		return nil, place, err
	}
	a := objectAttrs{Opacity: 1, Visible: true}
	merged := n.Over(base.object)
	fig, err := readFigure(n, base.figure)
	err = firstError(err, merged.Decode(&a), checkFinite(n, a.X, a.Y, a.Width, a.Height, a.Rotation, float64(a.Opacity)),
		at(n, r.work.spend(copyCost*len(fig.points))), at(n, r.items.spend(1)))
	if err != nil {
		return nil, place, err
	}
	o := &Object{
		ID: int(a.ID), Name: a.Name, Class: cmp.Or(classOf(n), classOf(merged)), Layer: place.layer,
		Shape: fig.shape, Text: fig.text, Rotation: a.Rotation * math.Pi / 180,
		Visible: a.Visible, Opacity: min(max(float64(a.Opacity), 0), 1), pixels: geom.V(a.Width, a.Height),
	}
	place.moveTo(geom.V(a.X, a.Y), o.Rotation)
	o.Anchor = place.onMap(geom.Vec{})
	inherited := base.properties
	switch {
	case a.GID&idMask != 0 && o.Layer != nil:
		sets := base.tilesets
		if n.Has("gid") {
			sets = r.tilesets
		}
		if err := r.attachTile(o, place, sets, a.GID); err != nil {
			return nil, place, n.Errorf("object %d: %w", o.ID, err)
		}
		inherited = o.Tile.own.overlaid(inherited)
	case o.Shape == Point:
		o.setPoints([]geom.Vec{o.Anchor})
	case o.Shape == Polygon || o.Shape == Polyline:
		o.setPoints(mapped(fig.points, place.onMap))
	case o.Shape == Text:
		o.setPoints(mapped(corners(geom.Rect{Max: o.pixels}), place.uprightOnMap))
	default:
		o.setPoints(mapped(corners(geom.Rect{Max: o.pixels}), place.onMap))
	}
	o.Properties, err = r.classProperties(n, o.Class, nil, inherited)
	return o, place, err
}

// attachTile makes o a tile object.
func (r *tiledReader) attachTile(o *Object, place placement, sets tilesets, gid uint32) error {
	index, err := r.tileIndex(sets, gid)
	if err != nil {
		return err
	}
	l, t := r.level, r.level.Tiles[index]
	o.Tile, o.Flip, o.Shape, o.Class = t, Flip(gid>>flipShift), Rectangle, cmp.Or(o.Class, t.Class)
	set, _ := sets.find(gid)
	anchor := anchors[set.ObjectAlignment]
	if l.Orientation == Isometric && cmp.Or(set.ObjectAlignment, "unspecified") == "unspecified" {
		anchor = anchors["bottom"]
	}
	drawn := func(picture geom.Vec) [4]geom.Vec {
		box := geom.V(cmp.Or(o.pixels.X, picture.X), cmp.Or(o.pixels.Y, picture.Y))
		size, shift := t.fitting.fit(picture, box, false)
		corner := geom.V(shift.X-float64(anchor.X*box.X), shift.Y-float64(anchor.Y*box.Y))
		return [4]geom.Vec(mapped(corners(geom.Rect{Min: corner, Max: corner.Add(size)}), place.upright))
	}
	o.stated, o.Pictures = drawn(t.stated), []Picture{{t, drawn(t.pixels())}}
	if l.Orientation != Isometric {
		o.setPoints(mapped(o.stated[:], l.Unproject))
		return nil
	}
	front, side := l.Unproject(o.stated[2].Lerp(o.stated[3], .5)), boundsOf(o.stated[:]).Size().X
	o.setPoints(corners(geom.Rect{Min: front.Sub(geom.V(side, side)), Max: front}))
	return nil
}

// template returns the template of the object n, which is empty if it has none.
func (r *tiledReader) template(n *xmltree.Node) (*template, error) {
	if n.Attr("template") == "" {
		return &template{object: &xmltree.Node{}}, nil
	}
	name := r.files.resolve(n.File, n.Attr("template"))
	if t := r.templates[name]; t != nil {
		return t, nil
	}
	root, err := r.readReferenced(n, name, "template")
	if err != nil {
		return nil, err
	}
	t := &template{object: root.Child("object")}
	if t.object == nil || t.object.Has("template") {
		return nil, n.Errorf("template %w", root.Errorf("a template must hold an object that has no template of its own"))
	}
	var errs [3]error
	t.tilesets, errs[0] = r.readTilesets(root)
	t.properties, errs[1] = r.properties(t.object, nil)
	t.figure, errs[2] = readFigure(t.object, figure{})
	if err := firstError(errs[0], errs[1], errs[2], t.object.Decode(&objectAttrs{})); err != nil {
		return nil, n.Errorf("template %w", err)
	}
	r.templates[name] = t
	return t, nil
}

// readFigure returns the figure inside an <object>, or fig if there is none.
func readFigure(object *xmltree.Node, fig figure) (figure, error) {
	for _, n := range object.Children {
		if n.Name == "properties" {
			continue
		}
		shape, known := shapes[n.Name]
		if !known {
			return fig, n.Errorf("unknown object shape <%.40s>", n.Name)
		}
		fig = figure{shape: shape}
		if shape == Text {
			fig.text = string(n.Text)
		}
		if shape != Polygon && shape != Polyline {
			continue
		}
		for pair := range strings.FieldsSeq(n.Attr("points")) {
			first, second, _ := strings.Cut(pair, ",")
			x, errX := strconv.ParseFloat(first, 64)
			y, errY := strconv.ParseFloat(second, 64)
			if errX != nil || errY != nil {
				return fig, n.Errorf("%.40q is not a point; want x,y", pair)
			}
			if err := checkFinite(n, x, y); err != nil {
				return fig, err
			}
			fig.points = append(fig.points, geom.Vec{X: x, Y: y})
		}
		if len(fig.points) == 0 {
			return fig, n.Errorf("the %s has no points", n.Name)
		}
	}
	return fig, nil
}
