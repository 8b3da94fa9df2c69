package level

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"sort"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// tileset makes its tiles when they are first used, so that a claimed count costs nothing.
type tileset struct {
	tilesetAttrs
	fitting    fitting
	properties Properties
	shapeGrid  geom.Vec                 // the cell's size, if tiles' shapes are drawn on an isometric one
	sheet      *Image                   // nil for a collection of images
	stated     image.Point              // the sheet's size when the tileset was saved
	details    map[uint32]*xmltree.Node // the <tile> elements by id
	made       map[uint32]int           // indexes into Level.Tiles by id
}

type tilesetAttrs struct {
	FirstGID        uint32 `xml:"firstgid,attr"`
	Name            string `xml:"name,attr"`
	TileWidth       int    `xml:"tilewidth,attr"`
	TileHeight      int    `xml:"tileheight,attr"`
	Spacing         int    `xml:"spacing,attr"`
	Margin          int    `xml:"margin,attr"`
	ObjectAlignment string `xml:"objectalignment,attr"`
}

// tilesets gives a file's global tile ids their meaning. It is ordered by first.
type tilesets []numberedTileset

type numberedTileset struct {
	first uint32
	*tileset
}

// find returns the tileset that a global id falls in, or nil, and the id within it.
func (sets tilesets) find(gid uint32) (*tileset, uint32) {
	gid &= idMask
	i := sort.Search(len(sets), func(i int) bool { return sets[i].first > gid }) - 1
	if i < 0 {
		return nil, 0
	}
	return sets[i].tileset, gid - sets[i].first
}

// readTilesets reads the tilesets of a <map> or a <template>.
func (r *tiledReader) readTilesets(owner *xmltree.Node) (tilesets, error) {
	var sets tilesets
	taken := map[uint32]bool{}
	for n := range owner.All("tileset") {
		var ref tilesetAttrs
		if err := n.Decode(&ref); err != nil {
			return nil, err
		}
		if ref.FirstGID == 0 || taken[ref.FirstGID] {
			return nil, n.Errorf("the tileset's firstgid is %d; each needs its own, from 1 up", ref.FirstGID)
		}
		taken[ref.FirstGID] = true
		set, err := r.referencedTileset(n, n.Attr("source"))
		if err != nil {
			return nil, err
		}
		sets = append(sets, numberedTileset{ref.FirstGID, set})
	}
	slices.SortFunc(sets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func (r *tiledReader) referencedTileset(n *xmltree.Node, source string) (*tileset, error) {
	if source == "" {
		return r.readTileset(n)
	}
	name := r.files.resolve(n.File, source)
	if r.external[name] == nil {
		root, err := r.readReferenced(n, name, "tileset")
		if err != nil {
			return nil, err
		}
		r.external[name], err = r.readTileset(root)
		if err != nil {
			return nil, n.Errorf("tileset %w", err)
		}
	}
	return r.external[name], nil
}

func (r *tiledReader) readTileset(n *xmltree.Node) (*tileset, error) {
	set := &tileset{details: map[uint32]*xmltree.Node{}, made: map[uint32]int{}}
	if err := firstError(n.Decode(&set.tilesetAttrs), at(n, r.items.spend(len(n.Children)))); err != nil {
		return nil, err
	}
	if _, known := anchors[set.ObjectAlignment]; !known {
		return nil, n.Errorf("unknown object alignment %.40q", set.ObjectAlignment)
	}
	set.fitting = fitting{keepAspect: n.Attr("fillmode") == "preserve-aspect-fit", toCell: n.Attr("tilerendersize") == "grid"}
	var a cellArea
	if offset := n.Child("tileoffset"); offset != nil {
		if err := firstError(offset.Decode(&a), checkPixels(offset, -maxImageSize, a.X, a.Y)); err != nil {
			return nil, err
		}
		set.fitting.offset = vecOf(image.Pt(a.X, a.Y))
	}
	r.warn(set.readShapeGrid(n.Child("grid")), "the tileset's grid")
	properties, err := r.classProperties(n, n.Attr("class"), nil, nil)
	r.warn(err, "the tileset's properties")
	if err == nil {
		set.properties = properties
	}
	for detail := range n.All("tile") {
		var a tileAttrs
		if err := detail.Decode(&a); err != nil {
			return nil, err
		}
		if set.details[a.ID] != nil {
			return nil, detail.Errorf("tile %d is described twice", a.ID)
		}
		set.details[a.ID] = detail
	}
	picture := n.Child("image")
	if picture == nil {
		return set, nil
	}
	set.sheet, set.stated, err = r.sizedImage(picture)
	return set, firstError(checkPixels(n, 1, set.TileWidth, set.TileHeight), checkPixels(n, 0, set.Margin, set.Spacing), err)
}

// readShapeGrid reads a tileset's <grid>, which matters only if it is isometric.
func (set *tileset) readShapeGrid(grid *xmltree.Node) error {
	if grid == nil || grid.Attr("orientation") != "isometric" {
		return nil
	}
	var a cellArea
	if err := grid.Decode(&a); err != nil {
		return err
	}
	if err := checkPixels(grid, 1, a.Width, a.Height); err != nil {
		return err
	}
	set.shapeGrid = vecOf(image.Pt(a.Width, a.Height))
	return nil
}

// cut returns where a tile lies in a sheet of this size, if it has the tile. As
// in Tiled, the size decides the columns and the count.
func (set *tileset) cut(id uint32, sheet image.Point) (source image.Rectangle, ok bool) {
	columns := max(sheet.X-set.Margin+set.Spacing, 0) / (set.TileWidth + set.Spacing)
	rows := max(sheet.Y-set.Margin+set.Spacing, 0) / (set.TileHeight + set.Spacing)
	if id >= uint32(columns*rows) {
		return source, false
	}
	x := set.Margin + int(id)%columns*(set.TileWidth+set.Spacing)
	y := set.Margin + int(id)/columns*(set.TileHeight+set.Spacing)
	return image.Rect(x, y, x+set.TileWidth, y+set.TileHeight), true
}

// pickFromSheet gives t its picture, unless the sheet never had the tile.
func (set *tileset) pickFromSheet(t *Tile, id uint32) {
	size, present := set.sheet.measure()
	source, ok := set.cut(id, size)
	if !ok {
		source, ok = set.cut(id, set.stated)
		t.Missing = present || !ok
	}
	if !ok && !present { // it may have grown, and the map must load all the same
		source = image.Rect(0, 0, set.TileWidth, set.TileHeight)
		_, ok = set.cut(id, image.Pt(maxImageSize, maxImageSize))
	}
	if ok {
		t.Image, t.Source, t.stated = set.sheet, source, vecOf(source.Size())
	}
}

// image reads an <image> element and the size that it states, which may be zero.
// The Image is nil if the element names no picture.
func (r *tiledReader) image(n *xmltree.Node) (*Image, image.Point, error) {
	var a cellArea
	transparent, err := colorAttr(n, "trans", color.NRGBA{})
	err = firstError(err, n.Decode(&a), checkPixels(n, 0, a.Width, a.Height))
	size := image.Pt(a.Width, a.Height)
	switch data := n.Child("data"); {
	case err != nil:
		return nil, size, err
	case data != nil:
		return embeddedImage(fmt.Sprintf("%s:%d", n.File, n.Line), withoutSpace(data.Text), transparent), size, nil
	case n.Attr("source") == "":
		return nil, size, nil
	}
	return r.imageFile(r.files.resolve(n.File, n.Attr("source")), transparent), size, nil
}

// sizedImage is image for a tile's picture, whose size must be known: where the
// file leaves it out, the picture is needed.
func (r *tiledReader) sizedImage(n *xmltree.Node) (*Image, image.Point, error) {
	img, size, err := r.image(n)
	switch {
	case err != nil:
		return nil, size, err
	case img == nil:
		return nil, size, n.Errorf("the image has no source; choose one in the tileset's properties in Tiled")
	case size.X > 0 && size.Y > 0:
		return img, size, nil
	}
	size, present := img.measure()
	if !present {
		_, size, err = img.open()
	}
	if err != nil {
		return nil, size, n.Errorf("the image's size is not given and cannot be read: %w", err)
	}
	return img, size, nil
}
