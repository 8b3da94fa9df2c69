package level

import (
	"image"
	"image/color"

	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
)

type ldtkTileset struct {
	name                            string
	image                           *Image // nil for LDtk's own icons, which are no part of a project
	side, spacing, padding, columns int
	tags                            map[int][]string
	data                            map[int]string
}

type ldtkTileKey struct {
	set    *ldtkTileset
	source image.Rectangle
}

// image returns the picture at a path, which even in a level's own file is from the project's.
func (p *ldtkProject) image(path jsonscan.Value) *Image {
	return p.imageFile(p.files.resolve(p.root.File(), pathIn(path)), color.NRGBA{})
}

func (p *ldtkProject) readTileset(o jsonscan.Object) *ldtkTileset {
	set := &ldtkTileset{
		name: o.Get("identifier").Text(), side: sideIn(o.Need("tileGridSize")),
		spacing: max(o.Get("spacing").Int(), 0), padding: max(o.Get("padding").Int(), 0),
		tags: map[int][]string{}, data: map[int]string{},
	}
	pitch := set.side + set.spacing
	set.columns = min(max((o.Get("pxWid").Int()-2*min(set.padding, maxImageSize)+pitch-1)/pitch, 1), maxImageSize)
	if o.Get("relPath").Text() != "" {
		set.image = p.image(o.Get("relPath"))
	}
	check(o.Value, p.items.spend(1))
	for tag := range o.Get("enumTags").Objects() {
		name := tag.Get("enumValueId").Text()
		for id := range tag.Get("tileIds").Items() {
			set.tags[id.Int()] = append(set.tags[id.Int()], name)
			check(id, p.items.spend(1))
		}
	}
	for data := range o.Get("customData").Objects() {
		set.data[data.Get("tileId").Int()] = data.Get("data").Text()
	}
	return set
}

// tile returns the index in Level.Tiles of a part of a tileset, unless there is a fault.
func (r *ldtkReader) tile(place jsonscan.Value, set *ldtkTileset, source image.Rectangle) (index int, ok bool) {
	key := ldtkTileKey{set, source}
	if index, made := r.made[key]; made {
		return index, true
	}
	if source.Empty() || !source.In(image.Rect(0, 0, maxImageSize, maxImageSize)) {
		place.Failf("a tile is cut from %v of tileset %.40q; want pixels from 0 to %d", source, set.name, maxImageSize)
		return 0, false
	}
	pitch := set.side + set.spacing
	id := max(source.Min.Y-set.padding, 0)/pitch*set.columns + max(source.Min.X-set.padding, 0)/pitch
	t := &Tile{Tileset: set.name, ID: id, Image: set.image, Source: source, Tags: set.tags[id], stated: vecOf(source.Size())}
	if data, has := set.data[id]; has {
		t.Properties = Properties{{Name: "data", Type: "string", Value: data}}
	}
	if set.image == nil {
		t.Image, t.Missing = absentImage(set.name), true
	}
	index, err := r.build.addTile(t)
	r.made[key] = index
	return index, check(place, firstError(err, r.work.spend(len(t.Tags))))
}
