package tiled

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strconv"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

// tilesetData is a tileset, or a reference to the file of one.
type tilesetData struct {
	source.Place
	FirstGID        source.ID                `xml:"firstgid,attr"`
	Source          string                   `xml:"source,attr"`
	Name            string                   `xml:"name,attr"`
	Class           string                   `xml:"class,attr"`
	TileWidth       source.Int               `xml:"tilewidth,attr"`
	TileHeight      source.Int               `xml:"tileheight,attr"`
	Spacing         source.Int               `xml:"spacing,attr"`
	Margin          source.Int               `xml:"margin,attr"`
	ObjectAlignment string                   `xml:"objectalignment,attr"`
	FillMode        string                   `xml:"fillmode,attr"`
	TileRenderSize  string                   `xml:"tilerendersize,attr"`
	TileOffset      *source.Element[measure] `xml:"tileoffset"`
	Grid            *source.Element[measure] `xml:"grid"`
	withProperties
	withImage

	TileElements []source.Element[tileData] `xml:"tile" json:"-"`
	// Before Tiled 1.2 these were three objects, whose keys are tiles' ids.
	Tiles, TileProperties, TilePropertyTypes source.Raw `xml:"-"`

	details map[uint32]*tileData // nil until the first map needs them
}

type measure struct {
	source.Place
	area
	Orientation string `xml:"orientation,attr"`
}

// tileset makes a map's tiles when they are first used, so that a claimed count costs nothing.
type tileset struct {
	*tilesetData
	damage     error // why it has nothing else, if so
	fitting    level.Fitting
	anchor     geom.Vec // where a tile object's position lies in its box
	properties level.Properties
	shapeGrid  geom.Vec     // the cell's size, if tiles' shapes are drawn on an isometric one
	sheet      *level.Image // nil for a collection of images
	stated     image.Point  // the sheet's size when the tileset was saved
	made       map[uint32]*tile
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

// readTilesets reads those of a map or a template. A damaged one is a fault only if a tile is taken from it.
func (r *reader) readTilesets(in source.Place, list []source.Element[tilesetData]) (sets tilesets) {
	taken := map[source.ID]bool{0: true}
	for n := range source.All(in, list) {
		if taken[n.FirstGID] {
			n.Failf("the tileset's firstgid is %d; each needs its own, from 1 up", n.FirstGID)
		}
		taken[n.FirstGID] = true
		set := &tileset{}
		if err := source.Damage(func() { set = r.referencedTileset(n) }); err != nil {
			set.damage = err
			r.warn(err, "this tileset, which it does not use")
		}
		sets = append(sets, numberedTileset{uint32(n.FirstGID), set})
	}
	slices.SortFunc(sets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
	return sets
}

func (r *reader) referencedTileset(n *tilesetData) *tileset {
	if n.Source == "" {
		return r.readTileset(n)
	}
	name := n.Path(n.Source)
	if r.external[name] == nil {
		n.Within("tileset", func() { r.external[name] = r.readTileset(open[tilesetData](r.Loader, "tileset", name)) })
	}
	return r.external[name]
}

func (r *reader) readTileset(n *tilesetData) *tileset {
	alignment := cmp.Or(n.ObjectAlignment, "unspecified")
	if alignment == "unspecified" {
		alignment = "bottomleft"
		if r.Level.Orientation == level.Isometric {
			alignment = "bottom"
		}
	}
	i := choose(n.Place, "object alignment", alignment, "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright")
	set := &tileset{
		tilesetData: n, anchor: geom.V(float64(i%3)/2, float64(i/3)/2), made: map[uint32]*tile{},
		fitting: level.Fitting{KeepAspect: n.FillMode == "preserve-aspect-fit", ToCell: n.TileRenderSize == "grid"},
	}
	if offset := n.TileOffset.Read(n.Place); offset != nil {
		offset.CheckPixels(-level.MaxImageSize, offset.X, offset.Y)
		set.fitting.Offset = vec(offset.X, offset.Y)
	}
	r.warn(source.Damage(func() {
		if grid := n.Grid.Read(n.Place); grid != nil && grid.Orientation == "isometric" {
			grid.CheckPixels(1, grid.Width, grid.Height)
			set.shapeGrid = vec(grid.Width, grid.Height)
		}
	}), "the tileset's grid")
	r.warn(source.Damage(func() {
		set.properties = r.inherit(n.Place, n.Class, nil, r.properties(n.Place, &n.withProperties))
	}), "the tileset's properties")
	if n.details == nil {
		n.details = n.tilesByID()
		n.Check(r.Items.Spend(len(n.details)))
	}
	if sheet := n.picture(n.Place); sheet != nil {
		n.CheckPixels(1, n.TileWidth, n.TileHeight)
		n.CheckPixels(0, n.Margin, n.Spacing)
		set.sheet, set.stated = r.sizedImage(sheet)
	}
	return set
}

func (n *tilesetData) tilesByID() map[uint32]*tileData {
	byID := map[uint32]*tileData{}
	if !n.Tiles.Is('{') && n.TileProperties == nil {
		for t := range source.All(n.Place, append(n.TileElements, *source.Decode[[]source.Element[tileData]](n.Place, n.Tiles)...)) {
			if byID[uint32(t.ID)] != nil {
				t.Failf("tile %d is described twice", t.ID)
			}
			byID[uint32(t.ID)] = t
		}
		return byID
	}
	idOf := func(key string, value source.Raw) uint32 {
		id, err := strconv.ParseUint(key, 10, 32)
		if err != nil {
			n.At(value).Failf("%.40q is not a tile number", key)
		}
		return uint32(id)
	}
	for key, value := range source.Members(n.Place, n.Tiles) {
		byID[idOf(key, value)] = source.Decode[tileData](n.Place, value)
	}
	types := *source.Decode[map[string]source.Raw](n.Place, n.TilePropertyTypes)
	for key, value := range source.Members(n.Place, n.TileProperties) {
		t := cmp.Or(byID[idOf(key, value)], &tileData{Place: n.At(value)})
		byID[idOf(key, value)], t.Properties, t.PropertyTypes = t, value, types[key]
	}
	return byID
}
