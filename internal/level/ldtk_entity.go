package level

import (
	"image"
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
)

// entity reads one of a layer whose cells have a side of so many pixels.
func (r *ldtkReader) entity(e jsonscan.Object, l *Layer, side float64) {
	level := r.build.level
	def, defined := r.entities[e.Get("defUid").Int()]
	if !defined {
		e.Failf("entity %.40q has no definition; in LDtk, open the project and save it", e.Get("__identifier").Text())
		return
	}
	o := &Object{
		ID: len(level.Objects) + 1, IID: e.Get("iid").Text(), Class: e.Need("__identifier").Text(), Layer: l,
		Visible: true, Opacity: 1, pixels: geom.V(e.Need("width").Float(), e.Need("height").Float()),
	}
	for tag := range e.Get("__tags").Items() {
		o.Tags = append(o.Tags, tag.Text())
	}
	if def.Get("renderMode").Text() == "Ellipse" {
		o.Shape = Ellipse
	}
	onMap := func(pixels geom.Vec) geom.Vec { return level.inCells(pixels).Add(l.Offset) }
	anchor, pivot := vecIn(e.Need("px")), vecIn(e.Need("__pivot"))
	corner := anchor.Sub(geom.V(pivot.X*o.pixels.X, pivot.Y*o.pixels.Y))
	o.Anchor = onMap(anchor)
	o.setPoints(mapped(corners(geom.Rect{Min: corner, Max: corner.Add(o.pixels)}), onMap))

	o.Properties = r.fields(e, func(cell geom.Vec) geom.Vec { return onMap(cell.Add(geom.V(.5, .5)).Scale(side)) })
	for _, p := range o.Properties {
		if is(p.Name, "name") && p.Type == "string" {
			o.Name = p.Value
		}
	}
	if o.IID != "" {
		r.objects[o.IID] = o
	}
	r.entityTile(o, e, def, pivot, func(p geom.Vec) geom.Vec { return onMap(corner.Add(p)) })
	if check(e.Value, r.items.spend(1+len(o.Tags))) {
		check(e.Value, r.build.addObject(o, func() []geom.Vec { return o.outline(o.fineSteps()) }))
	}
}

// entityTile gives an entity its Tile and Pictures, unless it shows nothing or one of LDtk's own icons.
func (r *ldtkReader) entityTile(o *Object, e, def jsonscan.Object, pivot geom.Vec, onMap func(geom.Vec) geom.Vec) {
	shown := e.Get("__tile").Object()
	set := r.tilesets[shown.Get("tilesetUid").Int()]
	if !shown.Has("w") || set == nil || set.image == nil {
		return
	}
	corner, size := image.Pt(shown.Get("x").Int(), shown.Get("y").Int()), image.Pt(shown.Get("w").Int(), shown.Get("h").Int())
	index, ok := r.tile(shown.Value, set, image.Rectangle{Min: corner, Max: corner.Add(size)})
	if !ok {
		return
	}
	o.Tile, o.Opacity = r.build.level.Tiles[index], opacityIn(def.Get("tileOpacity"))
	mode := def.Get("tileRenderMode").Text()
	var borders [4]float64 // top, right, bottom, left
	if mode == "NineSlice" && len(def.Get("nineSliceBorders").Raw()) > len("[ ]") {
		numbersIn(def.Get("nineSliceBorders"), borders[:])
	}
	scale := 1.0
	switch x, y := o.pixels.X/float64(size.X), o.pixels.Y/float64(size.Y); mode {
	case "FitInside":
		scale = min(x, y)
	case "Cover":
		scale = max(x, y)
	}
	columns := spans(mode, size.X, o.pixels.X, scale, pivot.X, int(borders[3]), int(borders[1]))
	rows := spans(mode, size.Y, o.pixels.Y, scale, pivot.Y, int(borders[0]), int(borders[2]))
	if !check(e.Value, r.items.spend(len(rows)*len(columns))) {
		return
	}
	for _, row := range rows {
		for _, column := range columns {
			index, ok := r.tile(shown.Value, set, image.Rect(column.first, row.first, column.end, row.end).Add(corner))
			if !ok {
				return
			}
			box := geom.R(column.from, row.from, column.to, row.to)
			o.Pictures = append(o.Pictures, Picture{r.build.level.Tiles[index], [4]geom.Vec(mapped(corners(box), onMap))})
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
