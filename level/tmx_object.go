package level

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level/internal/xmltree"
	"github.com/tickwork/tickwork/nav"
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

func (r *tmxReader) objectLayer(n *xmltree.Node, l *Layer) error {
	l.Kind = ObjectLayer
	depth := map[*Object]float64{}
	for _, child := range n.Children {
		if child.Name == "properties" {
			continue
		}
		if child.Name != "object" {
			return child.Errorf("unknown element <%.40s> among the objects", child.Name)
		}
		o, at, err := r.object(child, l)
		if err != nil {
			return err
		}
		depth[o] = at.origin.Y
		l.Objects = append(l.Objects, o)
		r.level.Objects = append(r.level.Objects, o)
	}
	if !is(n.Attr("draworder"), "index") {
		slices.SortStableFunc(l.Objects, func(a, b *Object) int { return cmp.Compare(depth[a], depth[b]) })
	}
	return nil
}

func (r *tmxReader) object(n *xmltree.Node, l *Layer) (*Object, placement, error) {
	base, err := r.template(n)
	if err != nil {
		return nil, placement{}, err
	}
	var a tiled.Object
	fig, err := readFigure(n, base.figure)
	err = firstError(err, n.Over(base.object).Decode(&a))
	if err != nil {
		return nil, placement{}, err
	}
	if err := firstError(checkFinite(n, a.X, a.Y, a.Width, a.Height, a.Rotation, float64(a.Opacity)), r.spend(n, copyCost*len(fig.points))); err != nil {
		return nil, placement{}, err
	}
	o := &Object{
		ID: int(a.ID), Name: a.Name, Class: cmp.Or(n.Attr("class"), n.Attr("type"), a.Class), Layer: l,
		Shape: fig.shape, Text: fig.text, Rotation: a.Rotation * math.Pi / 180,
		Visible: a.Visible, Opacity: min(max(float64(a.Opacity), 0), 1),
	}
	at := r.placement(l, a.X, a.Y, o.Rotation)
	box := geom.Rect{Max: geom.Vec{X: a.Width, Y: a.Height}}
	inherited := base.properties
	if a.GID&idMask != 0 {
		sets := base.tilesets
		if n.Has("gid") {
			sets = r.tilesets
		}
		box, err = r.attachTile(o, sets, a.GID, box.Max)
		if err != nil {
			return nil, at, n.Errorf("object %d: %w", o.ID, err)
		}
		inherited = o.Tile.Properties.overlaid(inherited)
	}
	o.Properties, err = r.properties(n, inherited)
	if err != nil {
		return nil, at, err
	}
	switch o.Shape {
	case Point:
		o.setPoints(at.onMap([]geom.Vec{{}}))
	case Polygon, Polyline:
		o.setPoints(at.onMap(fig.points))
	default:
		o.setPoints(at.onMap(corners(box)))
	}
	if is(o.Class, "hero") || is(o.Class, "villager") {
		r.spawns = append(r.spawns, spawnSite{o, n})
		return o, at, nil
	}
	o.Solid = o.blocks()
	if o.Solid {
		err = r.block(n, o, at, box)
	}
	return o, at, err
}

// attachTile makes o a tile object and returns the box of its picture, in pixels from its position.
func (r *tmxReader) attachTile(o *Object, sets tilesets, gid uint32, size geom.Vec) (geom.Rect, error) {
	index, err := r.tileIndex(sets, gid)
	if err != nil {
		return geom.Rect{}, err
	}
	t := r.level.Tiles[index]
	o.Tile, o.Flip, o.Shape, o.Class = t, Flip(gid>>flipShift), Rectangle, cmp.Or(o.Class, t.Class)
	size = geom.Vec{X: cmp.Or(size.X, float64(t.Source.Dx())), Y: cmp.Or(size.Y, float64(t.Source.Dy()))}
	set, _ := sets.find(gid)
	anchor := anchors[set.ObjectAlignment]
	drawn, shift := set.fit(t, size)
	corner := geom.Vec{X: shift.X - float64(anchor.X*size.X), Y: shift.Y - float64(anchor.Y*size.Y)}
	return geom.Rect{Min: corner, Max: geom.Vec{X: corner.X + drawn.X, Y: corner.Y + drawn.Y}}, nil
}

func (o *Object) setPoints(points []geom.Vec) {
	lo, hi := points[0], points[0]
	for _, p := range points {
		lo, hi = geom.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, geom.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	o.Points, o.Pos, o.Size = points, lo, geom.Vec{X: hi.X - lo.X, Y: hi.Y - lo.Y}
}

// template returns the template of the object n, which is empty if it has none.
func (r *tmxReader) template(n *xmltree.Node) (*template, error) {
	if n.Attr("template") == "" {
		return &template{object: &xmltree.Node{}}, nil
	}
	name := r.files.resolve(n.File, n.Attr("template"))
	if t := r.templates[name]; t != nil {
		return t, nil
	}
	root, err := r.readReferenced(n, name, "template", ".tx")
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
	if err := firstError(errs[0], errs[1], errs[2], t.object.Decode(&tiled.Object{})); err != nil {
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

// spawnSite is a spawn point that waits for the grid to be complete.
type spawnSite struct {
	object *Object
	node   *xmltree.Node
}

func (r *tmxReader) placeSpawns() error {
	l := r.level
	for _, site := range r.spawns {
		o, p := site.object, site.object.Center()
		if p.X < 0 || p.Y < 0 || p.X >= float64(l.Width) || p.Y >= float64(l.Height) {
			return site.node.Errorf("%.40q object %d is off the map; in Tiled, move it onto a walkable cell", o.Class, o.ID)
		}
		if c := (nav.Cell{X: int(p.X), Y: int(p.Y)}); l.Grid.Blocked(c) {
			return site.node.Errorf("%.40q object %d is on the blocked cell %d,%d; in Tiled, move it onto a walkable cell", o.Class, o.ID, c.X, c.Y)
		}
		list := &l.Villagers
		if is(o.Class, "hero") {
			list = &l.Heroes
		}
		*list = append(*list, Spawn{Name: o.Name, Pos: p, Object: o})
	}
	return nil
}
