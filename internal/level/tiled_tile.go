package level

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

type tileAttrs struct {
	ID uint32 `xml:"id,attr"`
	cellArea
}

// tileIndex returns the index in Level.Tiles of the tile with a global id.
func (r *tiledReader) tileIndex(sets tilesets, gid uint32) (int, error) {
	set, id := sets.find(gid)
	if set == nil {
		return 0, fmt.Errorf("tile %d is in no tileset; in Tiled, add its tileset to the map", gid&idMask)
	}
	known := len(r.level.Tiles)
	index, err := r.tile(set, id)
	// Frames may add tiles that are animated in turn.
	for i := known; err == nil && i < len(r.level.Tiles); i++ {
		err = r.animate(set, r.level.Tiles[i])
	}
	return index, err
}

// tile returns the index of a tile, making all of it but its Frames if it is new.
func (r *tiledReader) tile(set *tileset, id uint32) (int, error) {
	if index, ok := set.made[id]; ok {
		return index, nil
	}
	t := &Tile{Tileset: set.Name, ID: int(id), TilesetProperties: set.properties, fitting: set.fitting}
	if set.sheet != nil {
		set.pickFromSheet(t, id)
	}
	if n := set.details[id]; n != nil {
		if err := firstError(r.describeTile(t, n), r.pickOwnPicture(t, n)); err != nil {
			return 0, err
		}
		r.warn(r.readShapes(t, n, set), "this shape of a tile")
	}
	if t.Image == nil {
		return 0, fmt.Errorf("tileset %.40q has no tile %d; restore the image that had it", set.Name, id)
	}
	index, err := r.addTile(t)
	set.made[id] = index
	return index, err
}

func (r *tiledReader) describeTile(t *Tile, n *xmltree.Node) (err error) {
	t.Class = classOf(n)
	t.own, err = r.properties(n, nil)
	if err != nil {
		return err
	}
	t.Properties, err = r.inherit(n, t.Class, nil, t.own)
	return err
}

// pickOwnPicture reads the picture of a tile in a collection of images.
func (r *tiledReader) pickOwnPicture(t *Tile, n *xmltree.Node) error {
	picture := n.Child("image")
	if picture == nil {
		return nil
	}
	var a cellArea
	img, stated, err := r.sizedImage(picture)
	err = firstError(err, n.Decode(&a), checkPixels(n, 0, a.X, a.Y, a.Width, a.Height))
	if err != nil {
		return err
	}
	size, present := img.measure()
	if !present {
		size = stated
	}
	t.Image, t.Missing = img, false
	t.Source = image.Rect(a.X, a.Y, a.X+cmp.Or(a.Width, size.X), a.Y+cmp.Or(a.Height, size.Y))
	t.stated = vecOf(image.Pt(cmp.Or(a.Width, stated.X), cmp.Or(a.Height, stated.Y)))
	if t.Source.Empty() {
		return n.Errorf("the image of tile %d has no pixels", t.ID)
	}
	return nil
}

// readShapes reads what was drawn in the collision editor. It leaves out
// damaged shapes, and returns what is wrong with the first.
func (r *tiledReader) readShapes(t *Tile, n *xmltree.Node, set *tileset) (damage error) {
	plane := flat
	if cell := set.shapeGrid; cell.Y > 0 {
		plane = isometricPlane(cell)
		plane.origin = geom.V(cell.X/2, t.stated.Y-cell.Y)
	}
	for group := range n.All("objectgroup") {
		for shape := range group.All("object") {
			t.Solid = t.Solid || among(shape.Attr("name"), r.solid.words) || among(classOf(shape), r.solid.words)
			o, _, err := r.object(shape, placement{level: r.level, plane: plane})
			if err != nil {
				damage = firstError(damage, err)
				continue
			}
			o.OneWay = r.oneWay.object(o, false)
			t.Solid = t.Solid || r.solid.chosen(o)
			t.Shapes = append(t.Shapes, o)
		}
	}
	return damage
}

func (r *tiledReader) animate(set *tileset, t *Tile) error {
	detail := set.details[uint32(t.ID)]
	if detail == nil || detail.Child("animation") == nil {
		return nil
	}
	for n := range detail.Child("animation").All("frame") {
		var a struct {
			TileID   uint32 `xml:"tileid,attr"`
			Duration uint32 `xml:"duration,attr"`
		}
		if err := firstError(n.Decode(&a), at(n, r.items.spend(1))); err != nil {
			return err
		}
		index, err := r.tile(set, a.TileID)
		if err != nil {
			return n.Errorf("animation frame: %w", err)
		}
		t.Frames = append(t.Frames, Frame{Tile: r.level.Tiles[index], Duration: time.Duration(a.Duration) * time.Millisecond})
	}
	return nil
}
