package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"

	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

type tileset struct {
	source.Place
	UID, TileGridSize, Spacing, Padding, PxWid source.Int
	Identifier, RelPath                        string
	EnumTags                                   []source.Element[enumTag]
	CustomData                                 []source.Element[customData]

	image *level.Image // nil for LDtk's own icons, which are no part of a project
	tags  map[int][]string
	data  map[int]string
}

type enumTag struct {
	EnumValueID string
	TileIDs     []source.Int
}

type customData struct {
	TileID source.Int
	Data   string
}

// tileRect is a part of a tileset, in pixels.
type tileRect struct {
	TilesetUID, X, Y, W, H source.Int
}

type tileKey struct {
	set  *tileset
	part image.Rectangle
}

// image returns the picture at a path, which even in a level's own file is from the project's.
func (p *project) image(path string) *level.Image { return p.Image(p.file.Path(path), color.NRGBA{}) }

func (p *project) prepare(set *tileset) *tileset {
	set.CheckPixels(1, set.TileGridSize)
	set.CheckPixels(0, set.Spacing, set.Padding)
	set.tags, set.data = map[int][]string{}, map[int]string{}
	if set.RelPath != "" {
		set.image = p.image(set.RelPath)
	}
	for tag := range source.All(set.Place, set.EnumTags) {
		set.Check(p.Items.Spend(len(tag.TileIDs)))
		for _, id := range tag.TileIDs {
			set.tags[int(id)] = append(set.tags[int(id)], tag.EnumValueID)
		}
	}
	for data := range source.All(set.Place, set.CustomData) {
		set.data[int(data.TileID)] = data.Data
	}
	return set
}

// tile returns the index in Level.Tiles of a part of a tileset.
func (r *reader) tile(at source.Place, set *tileset, part image.Rectangle) int {
	if index, made := r.made[tileKey{set, part}]; made {
		return index
	}
	if part.Empty() || !part.In(image.Rect(0, 0, level.MaxImageSize, level.MaxImageSize)) {
		at.Failf("a tile is cut from %v of tileset %.40q; want pixels from 0 to %d", part, set.Identifier, level.MaxImageSize)
	}
	name, pitch, padding := set.Identifier, int(set.TileGridSize+set.Spacing), int(set.Padding)
	columns := min(max((int(set.PxWid)-2*padding+pitch-1)/pitch, 1), level.MaxImageSize)
	id := max(part.Min.Y-padding, 0)/pitch*columns + max(part.Min.X-padding, 0)/pitch
	t := &level.Tile{Tileset: name, ID: id, Image: set.image, Source: part, Tags: set.tags[id]}
	if data, has := set.data[id]; has {
		t.Properties = level.Properties{{Name: "data", Type: "string", Value: data}}
	}
	if set.image == nil {
		t.Missing, t.Image = true, level.NewImage(name, color.NRGBA{}, func() (io.ReadCloser, error) {
			return nil, fmt.Errorf("the tileset has no image file: %w", fs.ErrNotExist)
		})
	}
	index, err := r.AddTile(t, level.VecOf(part.Size()), level.Fitting{})
	at.Check(cmp.Or(err, r.Work.Spend(len(t.Tags))))
	r.made[tileKey{set, part}] = index
	return index
}
