package tiled

import (
	"cmp"
	"math"
	"slices"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

// object has nil for what it leaves to its template.
type object struct {
	source.Place
	Template string        `xml:"template,attr"`
	ID       *source.ID    `xml:"id,attr"`
	GID      *source.ID    `xml:"gid,attr"`
	Name     *string       `xml:"name,attr"`
	Class    *string       `xml:"class,attr"` // as Tiled 1.9 called it
	Type     *string       `xml:"type,attr"`
	X        *source.Float `xml:"x,attr"`
	Y        *source.Float `xml:"y,attr"`
	Width    *source.Float `xml:"width,attr"`
	Height   *source.Float `xml:"height,attr"`
	Rotation *source.Float `xml:"rotation,attr"`
	Opacity  *source.Float `xml:"opacity,attr"`
	Visible  *source.Bool  `xml:"visible,attr"`
	withProperties

	Figure                  *source.Element[figureElement] `xml:",any" json:"-"`
	Ellipse, Capsule, Point bool                           `xml:"-"`
	Text                    *struct{ Text string }         `xml:"-"`
	Polygon, Polyline       []source.Element[vertex]       `xml:"-"`
}

func (n *object) class() string { return cmp.Or(source.Or("", n.Class), source.Or("", n.Type)) }

func (r *reader) objectLayer(n *layer, l *level.Layer) {
	for other := range source.All(n.Place, n.Layers) {
		other.Failf("unknown element %.40q among the objects", other.kind())
	}
	l.Kind = level.ObjectLayer
	depth := map[*level.Object]float64{}
	for child := range source.All(n.Place, n.Objects) {
		place := placement{reader: r, plane: r.objectPlane, layer: l}
		o := r.object(child, &place)
		depth[o] = place.origin.Y
		child.Check(r.AddObject(o))
	}
	if !level.Is(n.DrawOrder, "index") {
		slices.SortStableFunc(l.Objects, func(a, b *level.Object) int { return cmp.Compare(depth[a], depth[b]) })
	}
}

// object reads an object of a layer or, where place has none, a tile's shape. It
// moves place to the object's position and rotation.
func (r *reader) object(n *object, place *placement) *level.Object {
	t := r.template(n)
	base, fig := t.object, n.figure(t.figure)
	n.Check(cmp.Or(r.Work.Spend(level.CopyCost*len(fig.points)), r.Items.Spend(1)))
	o := &level.Object{
		ID: int(source.Or(0, n.ID, base.ID)), Name: source.Or("", n.Name, base.Name), Layer: place.layer, Shape: fig.shape, Text: fig.text,
		Class:    cmp.Or(n.class(), source.Or("", n.Class, base.Class), source.Or("", n.Type, base.Type)),
		Rotation: float64(source.Or(0, n.Rotation, base.Rotation)) * math.Pi / 180,
		Visible:  bool(source.Or(true, n.Visible, base.Visible)), Opacity: fraction(source.Or(1, n.Opacity, base.Opacity)),
	}
	size, gid := vec(source.Or(0, n.Width, base.Width), source.Or(0, n.Height, base.Height)), uint32(source.Or(0, n.GID, base.GID))
	place.moveTo(vec(source.Or(0, n.X, base.X), source.Or(0, n.Y, base.Y)), o.Rotation)
	o.Anchor = place.onMap(geom.Vec{})
	inherited := t.properties
	switch {
	case gid&idMask != 0 && o.Layer != nil:
		sets := t.tilesets
		if n.GID != nil {
			sets = r.tilesets
		}
		shown, err := r.tileOf(sets, gid)
		if err != nil {
			n.Failf("object %d: %w", o.ID, err)
		}
		o.Tile, o.Flip, o.Shape, o.Class = shown.Tile, level.Flip(gid>>flipShift), level.Rectangle, cmp.Or(o.Class, shown.Class)
		level.PlaceTile(o, size, shown.set.anchor, place.upright)
		inherited = overlaid(shown.own, inherited)
	case o.Shape == level.Point:
		level.SetPoints(o, []geom.Vec{o.Anchor}, size)
	case o.Shape == level.Polygon || o.Shape == level.Polyline:
		level.SetPoints(o, level.Mapped(fig.points, place.onMap), size)
	case o.Shape == level.Text:
		level.SetPoints(o, level.Mapped(level.Corners(geom.Rect{Max: size}), place.uprightOnMap), size)
	default:
		level.SetPoints(o, level.Mapped(level.Corners(geom.Rect{Max: size}), place.onMap), size)
	}
	n.Check(r.Work.Spend(level.CopyCost * deepLen(inherited)))
	o.Properties = overlaid(r.inherit(n.Place, o.Class, nil, inherited), r.properties(n.Place, &n.withProperties))
	return o
}

type templateFile struct {
	source.Place
	Tilesets []source.Element[tilesetData] `xml:"tileset" json:"-"`
	Tileset  *source.Element[tilesetData]  `xml:"-"`
	Object   *source.Element[object]       `xml:"object"`
}

// template is an object that others start from. Its tile ids are its own.
type template struct {
	object     *object
	tilesets   tilesets
	properties level.Properties
	figure     figure
}

// template returns that of an object, which is empty if it has none.
func (r *reader) template(n *object) *template {
	name := n.Template
	if name != "" {
		name = n.Path(name)
	}
	if r.templates[name] != nil {
		return r.templates[name]
	}
	n.Within("template", func() {
		root := open[templateFile](r.Loader, "template", name)
		o, sets := root.Object.Read(root.Place), root.Tilesets
		if o == nil || o.Template != "" {
			root.Failf("a template must hold an object that has no template of its own")
		}
		if root.Tileset != nil {
			sets = append(sets, *root.Tileset)
		}
		r.templates[name] = &template{o, r.readTilesets(root.Place, sets), r.properties(o.Place, &o.withProperties), o.figure(figure{})}
	})
	return r.templates[name]
}

// placement takes an object's own pixels to cells. It turns before it scales,
// because cells need not be square.
type placement struct {
	*reader
	layer    *level.Layer // nil for a tile's shape, which stays in the tile's picture
	plane    level.Affine
	origin   geom.Vec // the object's position as drawn, in pixels
	sin, cos float64
}

func (p *placement) moveTo(position geom.Vec, rotation float64) {
	p.origin, p.sin, p.cos = p.plane.Apply(position), geom.Sin(rotation), geom.Cos(rotation)
}

// upright returns the projected point that is drawn v from the object's position, before rotation.
func (p *placement) upright(v geom.Vec) geom.Vec {
	cells := p.InCells(geom.V(
		p.origin.X+float64(v.X*p.cos)-float64(v.Y*p.sin),
		p.origin.Y+float64(v.X*p.sin)+float64(v.Y*p.cos)))
	if p.layer == nil {
		return cells
	}
	return cells.Add(p.layer.Offset)
}

func (p *placement) uprightOnMap(v geom.Vec) geom.Vec {
	if p.layer == nil {
		return p.upright(v)
	}
	return p.Level.Unproject(p.upright(v))
}

// onMap is uprightOnMap for a point of a shape, which lies flat on the ground.
func (p *placement) onMap(v geom.Vec) geom.Vec {
	return p.uprightOnMap(level.Affine{X: p.plane.X, Y: p.plane.Y}.Apply(v))
}
