package tiled

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

// tileData is what a tileset says about one of its tiles.
type tileData struct {
	source.Place
	ID    source.ID `xml:"id,attr"`
	Class string    `xml:"class,attr"` // as Tiled 1.9 called it
	Type  string    `xml:"type,attr"`
	area
	withProperties
	withImage
	Animation   []source.Element[frame] `xml:"animation>frame"`
	ObjectGroup struct {
		Objects []source.Element[object] `xml:"object"`
	} `xml:"objectgroup"`
}

type frame struct {
	source.Place
	TileID   source.ID `xml:"tileid,attr"`
	Duration source.ID `xml:"duration,attr"`
}

// tile is one that the level uses.
type tile struct {
	*level.Tile
	index  int // in Level.Tiles
	set    *tileset
	stated geom.Vec         // its size in pixels by the file alone
	own    level.Properties // without its class's defaults
}

// tileOf returns the tile with a global id.
func (r *reader) tileOf(sets tilesets, gid uint32) (t *tile, err error) {
	set, id := sets.find(gid)
	if set == nil {
		return nil, fmt.Errorf("tile %d is in no tileset; in Tiled, add its tileset to the map", gid&idMask)
	}
	if set.damage != nil {
		source.Failf("%w", set.damage)
	}
	err = source.Try(func() {
		known := len(r.Level.Tiles)
		t = r.tile(set, id)
		for i := known; i < len(r.Level.Tiles); i++ { // frames may add tiles that are animated in turn
			r.animate(set, r.Level.Tiles[i])
		}
	})
	return t, err
}

// tile makes all of a tile but its Frames, if it is new.
func (r *reader) tile(set *tileset, id uint32) *tile {
	if set.made[id] != nil {
		return set.made[id]
	}
	t := &tile{Tile: &level.Tile{Tileset: set.Name, ID: int(id), TilesetProperties: set.properties}, set: set}
	if set.sheet != nil {
		set.pickFromSheet(t, id)
	}
	if n := set.details[id]; n != nil {
		t.Class, t.own = cmp.Or(n.Class, n.Type), r.properties(n.Place, &n.withProperties)
		t.Properties = r.inherit(n.Place, t.Class, nil, t.own)
		r.pickOwnPicture(t, n)
		r.readShapes(t, n)
	}
	if t.Image == nil {
		source.Failf("tileset %.40q has no tile %d; restore the image that had it", set.Name, id)
	}
	index, err := r.AddTile(t.Tile, t.stated, set.fitting)
	set.Check(err)
	t.index, set.made[id] = index, t
	return t
}

// cut returns where a tile lies in a sheet of this size, if it has the tile. As
// in Tiled, the size decides the columns and the count.
func (set *tileset) cut(id uint32, sheet image.Point) (part image.Rectangle, ok bool) {
	size, margin, spacing := point(set.TileWidth, set.TileHeight), int(set.Margin), int(set.Spacing)
	columns := max(sheet.X-margin+spacing, 0) / (size.X + spacing)
	rows := max(sheet.Y-margin+spacing, 0) / (size.Y + spacing)
	if id >= uint32(columns*rows) {
		return part, false
	}
	corner := image.Pt(margin+int(id)%columns*(size.X+spacing), margin+int(id)/columns*(size.Y+spacing))
	return image.Rectangle{Max: size}.Add(corner), true
}

// pickFromSheet gives t its picture, unless the sheet never had the tile.
func (set *tileset) pickFromSheet(t *tile, id uint32) {
	size, err := level.Measure(set.sheet)
	part, ok := set.cut(id, size)
	if !ok {
		part, ok = set.cut(id, set.stated)
		t.Missing = err == nil || !ok
	}
	if !ok && err != nil { // it may have grown, and the map must load all the same
		part = image.Rectangle{Max: point(set.TileWidth, set.TileHeight)}
		_, ok = set.cut(id, image.Pt(level.MaxImageSize, level.MaxImageSize))
	}
	if ok {
		t.Image, t.Source, t.stated = set.sheet, part, level.VecOf(part.Size())
	}
}

// pickOwnPicture reads the picture of a tile in a collection of images.
func (r *reader) pickOwnPicture(t *tile, n *tileData) {
	picture := n.picture(n.Place)
	if picture == nil {
		return
	}
	n.CheckPixels(0, n.X, n.Y, n.Width, n.Height)
	img, stated := r.sizedImage(picture)
	size, _ := level.Measure(img)
	part := func(whole image.Point) image.Point {
		return image.Pt(cmp.Or(int(n.Width), whole.X), cmp.Or(int(n.Height), whole.Y))
	}
	t.Image, t.Missing, t.stated = img, false, level.VecOf(part(stated))
	t.Source = image.Rectangle{Max: part(cmp.Or(size, stated))}.Add(point(n.X, n.Y))
}

// readShapes reads what was drawn in the collision editor. It leaves out damaged
// shapes, and warns of the first.
func (r *reader) readShapes(t *tile, n *tileData) {
	plane := flat
	if cell := t.set.shapeGrid; cell.Y > 0 {
		plane = isometricPlane(cell)
		plane.Origin = geom.V(cell.X/2, t.stated.Y-cell.Y)
	}
	var first error
	for i := range n.ObjectGroup.Objects {
		data, shape := &object{}, (*level.Object)(nil)
		first = cmp.Or(first, source.Damage(func() {
			data = n.ObjectGroup.Objects[i].Read(n.Place)
			shape = r.object(data, &placement{reader: r, plane: plane})
		}))
		r.MarkShape(t.Tile, source.Or("", data.Name), data.class(), shape)
	}
	r.warn(first, "this shape of a tile")
}

func (r *reader) animate(set *tileset, t *level.Tile) {
	if n := set.details[uint32(t.ID)]; n != nil {
		n.Check(r.Items.Spend(len(n.Animation)))
		for f := range source.All(n.Place, n.Animation) {
			f.Within("animation frame:", func() {
				t.Frames = append(t.Frames, level.Frame{Tile: r.tile(set, uint32(f.TileID)).Tile, Duration: time.Duration(f.Duration) * time.Millisecond})
			})
		}
	}
}
