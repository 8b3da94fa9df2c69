package level

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sort"
	"time"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level/internal/xmltree"
)

// tileset makes its tiles when they are first used, so that a claimed count costs nothing.
type tileset struct {
	tiled.Tileset
	sheet   *Image // nil for a collection of images
	offset  tiled.TilesetTileOffset
	details map[uint32]*xmltree.Node // the <tile> elements by id
	made    map[uint32]int           // indexes into Level.Tiles by id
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
func (r *tmxReader) readTilesets(owner *xmltree.Node) (tilesets, error) {
	var sets tilesets
	taken := map[uint32]bool{}
	for n := range owner.All("tileset") {
		var ref tiled.Tileset
		if err := n.Decode(&ref); err != nil {
			return nil, err
		}
		if ref.FirstGID == 0 || taken[ref.FirstGID] {
			return nil, n.Errorf("the tileset's firstgid is %d; each needs its own, from 1 up", ref.FirstGID)
		}
		taken[ref.FirstGID] = true
		set, err := r.referencedTileset(n, ref.Source)
		if err != nil {
			return nil, err
		}
		sets = append(sets, numberedTileset{ref.FirstGID, set})
	}
	slices.SortFunc(sets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func (r *tmxReader) referencedTileset(n *xmltree.Node, source string) (*tileset, error) {
	if source == "" {
		return r.readTileset(n)
	}
	name := r.files.resolve(n.File, source)
	if r.external[name] == nil {
		root, err := r.readReferenced(n, name, "tileset", ".tsx")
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

func (r *tmxReader) readTileset(n *xmltree.Node) (*tileset, error) {
	set := &tileset{details: map[uint32]*xmltree.Node{}, made: map[uint32]int{}}
	if err := n.Decode(&set.Tileset); err != nil {
		return nil, err
	}
	if _, known := anchors[set.ObjectAlignment]; !known {
		return nil, n.Errorf("unknown object alignment %.40q", set.ObjectAlignment)
	}
	if offset := n.Child("tileoffset"); offset != nil {
		if err := offset.Decode(&set.offset); err != nil {
			return nil, err
		}
		if err := checkPixels(offset, -maxImageSize, set.offset.X, set.offset.Y); err != nil {
			return nil, err
		}
	}
	for detail := range n.All("tile") {
		var a tiled.TilesetTile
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
	sheet, size, err := r.sizedImage(picture)
	err = firstError(checkPixels(n, 1, set.TileWidth, set.TileHeight), checkPixels(n, 0, set.Margin, set.Spacing), err)
	if err != nil {
		return nil, err
	}
	// As in Tiled, the image decides the columns and the count.
	set.sheet = sheet
	set.Columns = max(size.X-set.Margin+set.Spacing, 0) / (set.TileWidth + set.Spacing)
	set.TileCount = set.Columns * (max(size.Y-set.Margin+set.Spacing, 0) / (set.TileHeight + set.Spacing))
	return set, nil
}

// tileIndex returns the index in Level.Tiles of the tile with a global id.
func (r *tmxReader) tileIndex(sets tilesets, gid uint32) (int, error) {
	set, id := sets.find(gid)
	if set == nil {
		return 0, fmt.Errorf("tile %d is in no tileset; in Tiled, erase it or add its tileset", gid&idMask)
	}
	known := len(r.level.Tiles)
	index, err := r.tile(set, id)
	// Frames may add tiles that are animated in turn.
	for i := known; err == nil && i < len(r.level.Tiles); i++ {
		err = r.animate(set, r.level.Tiles[i])
	}
	return index, err
}

// maxTiles bounds the distinct tiles in use.
const maxTiles = 1 << 20

// tile returns the index of a tile, making all of it but its Frames if it is new.
func (r *tmxReader) tile(set *tileset, id uint32) (int, error) {
	if index, ok := set.made[id]; ok {
		return index, nil
	}
	if len(r.level.Tiles) == maxTiles {
		return 0, fmt.Errorf("the map uses more than %d different tiles", maxTiles)
	}
	t := &Tile{Tileset: set.Name, ID: int(id)}
	if set.sheet != nil && id < uint32(set.TileCount) {
		x := set.Margin + t.ID%set.Columns*(set.TileWidth+set.Spacing)
		y := set.Margin + t.ID/set.Columns*(set.TileHeight+set.Spacing)
		t.Image, t.Source = set.sheet, image.Rect(x, y, x+set.TileWidth, y+set.TileHeight)
	}
	if n := set.details[id]; n != nil {
		if err := r.describeTile(t, n); err != nil {
			return 0, err
		}
	}
	if t.Image == nil {
		return 0, fmt.Errorf("tileset %.40q has no tile %d; in Tiled, erase it or restore the tileset's image", set.Name, id)
	}
	t.Image.needed = image.Pt(max(t.Image.needed.X, t.Source.Max.X), max(t.Image.needed.Y, t.Source.Max.Y))
	box := geom.Vec{X: float64(t.Source.Dx()), Y: float64(t.Source.Dy())}
	if set.TileRenderSize == "grid" {
		box = geom.Vec{X: float64(r.level.TileSize.X), Y: float64(r.level.TileSize.Y)}
	}
	size, shift := set.fit(t, box)
	t.Size = r.toCells(size.X, size.Y)
	t.Offset = r.toCells(shift.X, shift.Y+size.Y-box.Y)
	set.made[id] = len(r.level.Tiles)
	r.level.Tiles = append(r.level.Tiles, t)
	return set.made[id], nil
}

// fit returns the size at which t is drawn in a box, and how far its top left
// corner lies from the box's, all in pixels.
func (set *tileset) fit(t *Tile, box geom.Vec) (size, shift geom.Vec) {
	w, h := float64(t.Source.Dx()), float64(t.Source.Dy())
	size = box
	scaleX, scaleY := box.X/w, box.Y/h
	if set.FillMode == "preserve-aspect-fit" {
		scaleX = min(scaleX, scaleY)
		scaleY = scaleX
		size = geom.Vec{X: float64(w * scaleX), Y: float64(h * scaleY)}
	}
	return size, geom.Vec{
		X: float64((box.X-size.X)/2) + float64(float64(set.offset.X)*scaleX),
		Y: float64((box.Y-size.Y)/2) + float64(float64(set.offset.Y)*scaleY),
	}
}

func (r *tmxReader) describeTile(t *Tile, n *xmltree.Node) error {
	var a tiled.TilesetTile
	var err error
	t.Properties, err = r.properties(n, nil)
	err = firstError(err, n.Decode(&a))
	if err != nil {
		return err
	}
	t.Class = cmp.Or(a.Class, n.Attr("type"))
	t.Solid = t.Properties.solid() || is(t.Class, "collision")
	for shapes := range n.All("objectgroup") {
		for shape := range shapes.All("object") {
			t.Solid = t.Solid || is(shape.Attr("name"), "collision") || is(cmp.Or(shape.Attr("class"), shape.Attr("type")), "collision")
		}
	}
	picture := n.Child("image")
	if picture == nil {
		return nil
	}
	img, size, err := r.sizedImage(picture)
	err = firstError(err, checkPixels(n, 0, a.X, a.Y, a.Width, a.Height))
	if err != nil {
		return err
	}
	t.Image, t.Source = img, image.Rect(a.X, a.Y, a.X+cmp.Or(a.Width, size.X), a.Y+cmp.Or(a.Height, size.Y))
	if t.Source.Empty() {
		return n.Errorf("the image of tile %d has no pixels", t.ID)
	}
	return nil
}

func (r *tmxReader) animate(set *tileset, t *Tile) error {
	detail := set.details[uint32(t.ID)]
	if detail == nil || detail.Child("animation") == nil {
		return nil
	}
	for n := range detail.Child("animation").All("frame") {
		var a tiled.AnimationFrame
		if err := n.Decode(&a); err != nil {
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
