package ldtk

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/nav"
)

type layerDef struct {
	source.Place
	UID                                source.Int
	ParallaxFactorX, ParallaxFactorY   source.Float
	ParallaxScaling                    bool
	TilePivotX, TilePivotY             source.Float
	IntGridValues, IntGridValuesGroups []source.Element[valueDef]
}

// valueDef is an IntGrid's value, or a group of them.
type valueDef struct {
	source.Place
	UID, Value, GroupUID source.Int
	Identifier           string
	Colour               string `json:"color"`
}

type layer struct {
	source.Place
	Identifier                            string        `json:"__identifier"`
	Type                                  source.Raw    `json:"__type"`
	GridSize                              source.Int    `json:"__gridSize"`
	Width                                 source.Int    `json:"__cWid"`
	Height                                source.Int    `json:"__cHei"`
	Opacity                               *source.Float `json:"__opacity"`
	OffsetX                               source.Float  `json:"__pxTotalOffsetX"`
	OffsetY                               source.Float  `json:"__pxTotalOffsetY"`
	Tileset                               *source.Int   `json:"__tilesetDefUid"`
	LayerDefUID                           source.Int
	Visible                               *bool
	EntityInstances                       []source.Element[entity]
	IntGridCsv, GridTiles, AutoLayerTiles source.Raw

	kind string // Type, decoded
}

type placedTile struct {
	Px  source.Raw `json:"px"`
	Src source.Raw `json:"src"`
	F   float64    `json:"f"`
	A   float64    `json:"a"`
}

// pair returns an array of two numbers. A level has many, for which reflection is too slow.
func pair(at source.Place, name string, array source.Raw) geom.Vec {
	first, second, _ := bytes.Cut(bytes.Trim(array, "[]"), []byte(","))
	x, errX := strconv.ParseFloat(string(bytes.TrimSpace(first)), 64)
	y, errY := strconv.ParseFloat(string(bytes.TrimSpace(second)), 64)
	if errX != nil || errY != nil || max(math.Abs(x), math.Abs(y)) > level.MaxCoordinate {
		at.Failf("%q is %.40q; want two numbers within the limit of %g", name, array, level.MaxCoordinate)
	}
	return geom.V(x, y)
}

type backgroundPlace struct {
	source.Place
	TopLeftPx, Scale source.Raw
	CropRect         [4]source.Float
}

func fraction[T source.Float | float64](v T) float64 { return min(max(float64(v), 0), 1) }

func (r *reader) bounds() geom.Rect { return geom.Rect{Max: r.InCells(level.VecOf(r.size))} }

// background makes the level's picture, if it has one, its bottom layer.
func (r *reader) background(n *levelData) {
	if n.BgRelPath == "" || n.BgPlace == nil {
		return
	}
	b := n.BgPlace.Read(n.Place)
	corner, scale := pair(b.Place, "topLeftPx", b.TopLeftPx), pair(b.Place, "scale", b.Scale)
	from, size := geom.V(float64(b.CropRect[0]), float64(b.CropRect[1])), geom.V(float64(b.CropRect[2]), float64(b.CropRect[3]))
	l := r.NewLayer("background")
	l.Kind, l.Image = level.ImageLayer, r.image(n.BgRelPath)
	if n.BgPos == "Repeat" {
		l.RepeatX, l.RepeatY, l.Offset, l.Clip = true, true, r.InCells(corner.Sub(from)), r.bounds()
	} else {
		l.Offset, l.Size = r.InCells(corner), r.InCells(geom.V(size.X*scale.X, size.Y*scale.Y))
		l.Source = image.Rect(int(math.Round(from.X)), int(math.Round(from.Y)), int(math.Round(from.X+size.X)), int(math.Round(from.Y+size.Y)))
	}
	r.Level.Layers = append(r.Level.Layers, l)
}

func (r *reader) layer(n *layer) {
	def := r.layers[n.LayerDefUID]
	if def == nil {
		n.Failf("layer %.40q has no definition; in LDtk, open the project and save it", n.Identifier)
	}
	l, side := r.NewLayer(n.Identifier), float64(n.GridSize)
	l.Visible, l.Opacity = source.Or(true, n.Visible), fraction(source.Or(1, n.Opacity))
	l.Offset, l.CellSize = r.InCells(geom.V(float64(n.OffsetX), float64(n.OffsetY))), r.InCells(geom.V(side, side))
	l.Parallax, l.ParallaxScaling = geom.V(1-float64(def.ParallaxFactorX), 1-float64(def.ParallaxFactorY)), def.ParallaxScaling
	r.MarkLayer(l)
	r.Level.Layers = append(r.Level.Layers, l)
	switch n.kind {
	case "Entities":
		l.Kind = level.ObjectLayer
		for e := range source.All(n.Place, n.EntityInstances) {
			r.entity(e, l, side)
		}
	case "IntGrid":
		r.intGrid(n, def, l)
		r.placeTiles(n, def, l, n.AutoLayerTiles)
		if n.Tileset == nil {
			l.Kind = level.IntGridLayer
		}
	case "AutoLayer":
		r.placeTiles(n, def, l, n.AutoLayerTiles)
	case "Tiles":
		r.placeTiles(n, def, l, n.GridTiles)
	default:
		n.Failf("layer %.40q has the type %.40q; want IntGrid, Entities, Tiles or AutoLayer", n.Identifier, n.kind)
	}
}

func (r *reader) intGrid(n *layer, def *layerDef, l *level.Layer) {
	g := &level.IntGrid{Width: int(n.Width), Height: int(n.Height), Side: int(n.GridSize), Palette: []level.Value{{}}}
	if g.Width < 1 || g.Height < 1 || g.Width > nav.MaxSize || g.Height > nav.MaxSize {
		n.Failf("layer %.40q is %d by %d cells; want 1 to the limit of %d a side", l.Name, g.Width, g.Height, nav.MaxSize)
	}
	n.Check(r.Cells.Spend(g.Width * g.Height))
	n.Check(r.Work.Spend(4 * (len(def.IntGridValues) + len(def.IntGridValuesGroups))))
	groups, indexes := map[source.Int]string{}, map[uint32]uint32{0: 0}
	add := func(v level.Value) {
		indexes[uint32(v.Number)], g.Palette = uint32(len(g.Palette)), append(g.Palette, v)
	}
	for group := range source.All(def.Place, def.IntGridValuesGroups) {
		groups[group.UID] = group.Identifier
	}
	for v := range source.All(def.Place, def.IntGridValues) {
		if v.Value != 0 {
			add(level.Value{Number: int(v.Value), Name: v.Identifier, Group: groups[v.GroupUID], Color: v.Color(v.Colour, color.NRGBA{})})
		}
	}
	g.Cells = source.Numbers(n.Place, n.IntGridCsv, g.Width*g.Height)
	if len(g.Cells) != g.Width*g.Height {
		n.At(n.IntGridCsv).Failf("layer %.40q has %d values but is %d by %d cells", l.Name, len(g.Cells), g.Width, g.Height)
	}
	for i, number := range g.Cells {
		if _, known := indexes[number]; !known { // its definition was removed
			n.Check(r.Items.Spend(1))
			add(level.Value{Number: int(number)})
		}
		g.Cells[i] = indexes[number]
	}
	r.SetValues(l, g)
}

func (r *reader) placeTiles(n *layer, def *layerDef, l *level.Layer, list source.Raw) {
	l.Clip = r.bounds()
	set, cell := r.tilesets[source.Or(-1, n.Tileset)], float64(n.GridSize)
	// The editor shifts a tile by the pivot of its cell, mirrors it there about the cell's
	// far edge, and sets a painted tile's own pivot on that point. For a painted tile it
	// takes the cell's pivot from x on both axes. The artist went by that, so we do too.
	ofCell, ofTile := geom.V(float64(def.TilePivotX), float64(def.TilePivotY)), geom.Vec{}
	if n.kind == "Tiles" {
		ofCell.Y, ofTile = ofCell.X, ofCell
	}
	start := func(px, ofCell, ofTile float64, mirrored bool) float64 {
		if mirrored {
			ofCell, ofTile = ofCell+1, 1-ofTile
		}
		return px + float64(ofCell*cell) - float64(ofTile*float64(set.TileGridSize))
	}
	for at, t := range source.Stream(n.Place, list, placedTile{A: 1}) {
		if set == nil {
			n.Failf("layer %.40q has tiles but no tileset; in LDtk, choose one in the layer's settings", l.Name)
		}
		size := image.Pt(int(set.TileGridSize), int(set.TileGridSize))
		index := r.tile(at, set, image.Rectangle{Max: size}.Add(image.Point(nav.CellAt(pair(at, "src", t.Src)))))
		bits := int(min(max(t.F, 0), 3))
		flip := [4]level.Flip{0, level.FlipX, level.FlipY, level.FlipX | level.FlipY}[bits]
		px := pair(at, "px", t.Px)
		lo := geom.V(start(px.X, ofCell.X, ofTile.X, bits&1 != 0), start(px.Y, ofCell.Y, ofTile.Y, bits&2 != 0))
		box := geom.Rect{Min: r.InCells(lo), Max: r.InCells(lo.Add(level.VecOf(size)))}
		at.Check(r.AddLoose(l, box, level.PackCell(index, flip), fraction(t.A)))
	}
}
