package ldtk

import (
	"image"
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

type entityDef struct {
	UID                        source.Int
	RenderMode, TileRenderMode string
	TileOpacity                *source.Float
	NineSliceBorders           [4]source.Int // top, right, bottom, left
}

type entity struct {
	source.Place
	Identifier     string     `json:"__identifier"`
	Tags           []string   `json:"__tags"`
	Pivot          source.Raw `json:"__pivot"`
	Tile           *tileRect  `json:"__tile"`
	IID            string
	DefUID         source.Int
	Px             source.Raw
	Width, Height  *source.Float
	FieldInstances []source.Element[field]
}

// entity reads one of a layer whose cells have a side of so many pixels.
func (r *reader) entity(e *entity, l *level.Layer, side float64) {
	def := r.entities[e.DefUID]
	if def == nil {
		e.Failf("entity %.40q has no definition; in LDtk, open the project and save it", e.Identifier)
	}
	e.Check(r.Items.Spend(1 + len(e.Tags)))
	o := &level.Object{ID: len(r.Level.Objects) + 1, IID: e.IID, Class: e.Identifier, Tags: append([]string(nil), e.Tags...), Layer: l, Visible: true, Opacity: 1}
	if def.RenderMode == "Ellipse" {
		o.Shape = level.Ellipse
	}
	onMap := func(pixels geom.Vec) geom.Vec { return r.InCells(pixels).Add(l.Offset) }
	size := geom.V(float64(source.Need(e.Place, "width", e.Width)), float64(source.Need(e.Place, "height", e.Height)))
	anchor, pivot := pair(e.Place, "px", e.Px), pair(e.Place, "__pivot", e.Pivot)
	corner := anchor.Sub(geom.V(float64(pivot.X*size.X), float64(pivot.Y*size.Y)))
	o.Anchor = onMap(anchor)
	level.SetPoints(o, level.Mapped(level.Corners(geom.Rect{Min: corner, Max: corner.Add(size)}), onMap), size)

	o.Properties = r.fields(e.Place, e.FieldInstances, func(cell geom.Vec) geom.Vec { return onMap(cell.Add(geom.V(.5, .5)).Scale(side)) })
	for _, p := range o.Properties {
		if level.Is(p.Name, "name") && p.Type == "string" {
			o.Name = p.Value
		}
	}
	if e.Tile != nil {
		r.entityTile(o, e, def, size, pivot, func(p geom.Vec) geom.Vec { return onMap(corner.Add(p)) })
	}
	e.Check(r.AddObject(o))
}

// entityTile gives an entity its Tile and Pictures, unless it shows one of LDtk's own icons.
func (r *reader) entityTile(o *level.Object, e *entity, def *entityDef, size, pivot geom.Vec, onMap func(geom.Vec) geom.Vec) {
	set := r.tilesets[e.Tile.TilesetUID]
	if set == nil || set.image == nil || e.Tile.W == 0 {
		return
	}
	corner, whole := image.Pt(int(e.Tile.X), int(e.Tile.Y)), image.Pt(int(e.Tile.W), int(e.Tile.H))
	tileAt := func(part image.Rectangle) *level.Tile {
		index := r.tile(e.Place, set, part.Add(corner))
		return r.Level.Tiles[index]
	}
	o.Tile, o.Opacity = tileAt(image.Rectangle{Max: whole}), fraction(source.Or(1, def.TileOpacity))
	mode, borders, scale := def.TileRenderMode, def.NineSliceBorders, 1.0
	switch x, y := size.X/float64(whole.X), size.Y/float64(whole.Y); mode {
	case "FitInside":
		scale = min(x, y)
	case "Cover":
		scale = max(x, y)
	}
	columns := spans(mode, whole.X, size.X, scale, pivot.X, int(borders[3]), int(borders[1]))
	rows := spans(mode, whole.Y, size.Y, scale, pivot.Y, int(borders[0]), int(borders[2]))
	e.Check(r.Items.Spend(len(rows) * len(columns)))
	for _, row := range rows {
		for _, column := range columns {
			o.Pictures = append(o.Pictures, level.Picture{
				Tile:    tileAt(image.Rect(column.first, row.first, column.end, row.end)),
				Corners: [4]geom.Vec(level.Mapped(level.Corners(geom.R(column.from, row.from, column.to, row.to)), onMap)),
			})
		}
	}
}

// span is, along one axis, some pixels of a tile and where in an entity they are drawn.
type span struct {
	first, end int
	from, to   float64
}

// maxRepeats bounds the copies of a tile along one side of an entity.
const maxRepeats = 1 << 14

// spans lays a tile along one side of an entity, as LDtk's render mode says.
func spans(mode string, tile int, room, scale, pivot float64, before, after int) []span {
	length := float64(float64(tile) * scale)
	switch {
	case room <= 0 || scale <= 0:
		return nil
	case mode == "FitInside" || mode == "FullSizeUncropped" || mode == "FullSizeCropped" && length <= room:
		from := float64((room - length) * pivot)
		return []span{{0, tile, from, from + length}}
	case mode == "Cover" || mode == "FullSizeCropped":
		shown := min(max(int(math.Round(room/scale)), 1), tile)
		first := int(float64(tile-shown) * min(max(pivot, 0), 1))
		return []span{{first, first + shown, 0, room}}
	case mode == "Repeat":
		return repeats(0, tile, 0, room)
	case mode == "NineSlice" && before >= 0 && after >= 0 && before+after < tile && float64(before+after) <= room:
		middle := repeats(before, tile-after, float64(before), room-float64(after))
		if before > 0 {
			middle = append(middle, span{0, before, 0, float64(before)})
		}
		if after > 0 {
			middle = append(middle, span{tile - after, tile, room - float64(after), room})
		}
		return middle
	}
	return []span{{0, tile, 0, room}}
}

func repeats(first, end int, from, to float64) []span {
	var all []span
	for ; from < to && len(all) < maxRepeats; from += float64(end - first) {
		shown := min(float64(end-first), to-from)
		all = append(all, span{first, first + int(math.Ceil(shown)), from, from + shown})
	}
	return all
}
