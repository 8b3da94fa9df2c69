package level

import (
	"image"
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
	"github.com/tickwork/tickwork/nav"
)

// numbersIn fills numbers from an array of as many.
func numbersIn(v jsonscan.Value, numbers []float64) {
	count := 0
	for item := range v.Items() {
		if count < len(numbers) {
			numbers[count] = item.Float()
		}
		count++
	}
	if count != len(numbers) {
		v.Failf("%q has %d numbers; want %d", v.Name, count, len(numbers))
	}
}

func vecIn(v jsonscan.Value) geom.Vec {
	var xy [2]float64
	numbersIn(v, xy[:])
	return geom.V(xy[0], xy[1])
}

// opacityIn returns a number from 0 to 1, which is 1 where the value is absent.
func opacityIn(v jsonscan.Value) float64 {
	if v.Kind() == jsonscan.Null {
		return 1
	}
	return min(max(v.Float(), 0), 1)
}

// background makes the level's picture, if it has one, its bottom layer.
func (r *ldtkReader) background(o jsonscan.Object) {
	if o.Get("bgRelPath").Text() == "" || !o.Has("__bgPos") {
		return
	}
	level, position := r.build.level, o.Get("__bgPos").Object()
	var crop [4]float64
	numbersIn(position.Need("cropRect"), crop[:])
	scale := vecIn(position.Need("scale"))
	l := r.build.newLayer("background")
	l.Kind, l.Image = ImageLayer, r.image(o.Get("bgRelPath"))
	l.Offset = level.inCells(vecIn(position.Need("topLeftPx")))
	l.Size = level.inCells(geom.V(crop[2]*scale.X, crop[3]*scale.Y))
	l.Source = image.Rect(int(math.Round(crop[0])), int(math.Round(crop[1])), int(math.Round(crop[0]+crop[2])), int(math.Round(crop[1]+crop[3])))
	if o.Get("bgPos").Text() == "Repeat" {
		l.RepeatX, l.RepeatY, l.Source, l.Size = true, true, image.Rectangle{}, geom.Vec{}
	}
	level.Layers = append(level.Layers, l)
}

func (r *ldtkReader) layer(o jsonscan.Object) {
	level := r.build.level
	def, defined := r.layers[o.Get("layerDefUid").Int()]
	if !defined {
		o.Failf("layer %.40q has no definition; in LDtk, open the project and save it", o.Get("__identifier").Text())
		return
	}
	l := r.build.newLayer(o.Get("__identifier").Text())
	l.Visible, l.Opacity = !o.Has("visible") || o.Get("visible").Bool(), opacityIn(o.Get("__opacity"))
	l.Offset = level.inCells(geom.V(o.Get("__pxTotalOffsetX").Float(), o.Get("__pxTotalOffsetY").Float()))
	side := sideIn(o.Get("__gridSize"))
	l.CellSize = level.inCells(vecOf(image.Pt(side, side)))
	l.Parallax = geom.V(1-def.Get("parallaxFactorX").Float(), 1-def.Get("parallaxFactorY").Float())
	r.build.markLayer(l)
	level.Layers = append(level.Layers, l)
	switch kind := o.Need("__type"); kind.Text() {
	case "Entities":
		l.Kind = ObjectLayer
		for entity := range o.Need("entityInstances").Objects() {
			r.entity(entity, l, float64(side))
		}
	case "IntGrid":
		r.intGrid(o, def, l)
		r.placeTiles(o, def, l, o.Get("autoLayerTiles"))
		if l.count == 0 && !o.Has("__tilesetDefUid") {
			l.Kind = IntGridLayer
		}
	case "AutoLayer":
		r.placeTiles(o, def, l, o.Need("autoLayerTiles"))
	case "Tiles":
		r.placeTiles(o, def, l, o.Need("gridTiles"))
	default:
		kind.Want("IntGrid, Entities, Tiles or AutoLayer")
	}
}

func (r *ldtkReader) intGrid(o, def jsonscan.Object, l *Layer) {
	g := &intGrid{width: o.Need("__cWid").Int(), height: o.Need("__cHei").Int(), side: sideIn(o.Get("__gridSize")), palette: []Value{{}}}
	values := o.Need("intGridCsv")
	if g.width < 1 || g.height < 1 || g.width > nav.MaxSize || g.height > nav.MaxSize {
		o.Failf("layer %.40q is %d by %d cells; want 1 to the limit of %d a side", l.Name, g.width, g.height, nav.MaxSize)
	}
	if o.Err() != nil || !check(o.Value, r.cells.spend(g.width*g.height)) {
		return
	}
	groups, indexes := map[int]string{}, map[int]uint32{0: 0}
	for group := range def.Get("intGridValuesGroups").Objects() {
		groups[group.Get("uid").Int()] = group.Get("identifier").Text()
	}
	for v := range def.Get("intGridValues").Objects() {
		if number := v.Get("value").Int(); number != 0 {
			indexes[number] = uint32(len(g.palette))
			g.palette = append(g.palette, Value{
				Number: number, Name: v.Get("identifier").Text(), Group: groups[v.Get("groupUid").Int()], Color: colorIn(v.Get("color")),
			})
		}
	}
	check(o.Value, r.work.spend(len(def.Raw())/copyCost))
	g.cells = make([]uint32, 0, min(g.width*g.height, len(values.Raw())/2))
	for v := range values.Items() {
		number := v.Int()
		index, known := indexes[number]
		if !known { // its definition was removed
			index = uint32(len(g.palette))
			indexes[number], g.palette = index, append(g.palette, Value{Number: number})
			check(v, r.items.spend(1))
		}
		g.cells = append(g.cells, index)
	}
	if len(g.cells) != g.width*g.height {
		values.Failf("layer %.40q has %d values but is %d by %d cells", l.Name, len(g.cells), g.width, g.height)
		return
	}
	r.build.setValues(l, g)
}

func (r *ldtkReader) placeTiles(o, def jsonscan.Object, l *Layer, list jsonscan.Value) {
	level, uid := r.build.level, o.Get("__tilesetDefUid")
	pivot, grid := geom.V(def.Get("tilePivotX").Float(), def.Get("tilePivotY").Float()), sideIn(o.Get("__gridSize"))
	set := r.tilesets[uid.Int()]
	var placed jsonscan.Object
	for item := range list.Items() {
		placed = item.ObjectIn(placed.Members)
		if set == nil {
			uid.Failf("layer %.40q has tiles but no tileset; in LDtk, choose one in the layer's settings", l.Name)
			return
		}
		corner := image.Point(nav.CellAt(vecIn(placed.Need("src"))))
		index, ok := r.tile(placed.Value, set, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(set.side, set.side))})
		if !ok {
			return
		}
		var flip Flip
		bits := placed.Get("f").Int()
		if bits&1 != 0 {
			flip |= FlipX
		}
		if bits&2 != 0 {
			flip |= FlipY
		}
		// The pivot places a tile that is larger or smaller than the layer's cell.
		lo := vecIn(placed.Need("px")).Add(pivot.Scale(float64(grid - set.side)))
		box := geom.Rect{Min: level.inCells(lo), Max: level.inCells(lo.Add(level.Tiles[index].stated))}
		check(placed.Value, r.build.addLoose(l, looseTile{box, packCell(index, flip), float32(opacityIn(placed.Get("a")))}))
	}
}
