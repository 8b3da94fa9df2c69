// Package ldtk reads LDtk's projects. The structs hold the members of its JSON that are used.
package ldtk

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/nav"
)

// File is a project.
type File struct {
	Defs *struct {
		Layers   []source.Element[layerDef]
		Entities []source.Element[entityDef]
		Tilesets []source.Element[tileset]
	}
	DefaultGridSize *source.Int
	world
	Worlds []source.Element[world]
}

type world struct {
	Identifier, WorldLayout string
	Levels                  []source.Element[levelData]
}

type levelData struct {
	source.Place
	Identifier, IID, ExternalRelPath string
	UID                              source.Raw // in place of IID, before LDtk 1.0
	PxWid, PxHei                     source.Int
	WorldX, WorldY, WorldDepth       source.Int
	Background                       string `json:"__bgColor"`
	BgRelPath, BgPos                 string
	BgPlace                          *source.Element[backgroundPlace] `json:"__bgPos"`
	Neighbours                       []source.Element[neighbour]      `json:"__neighbours"`
	FieldInstances                   []source.Element[field]
	// Layers hold most of the text, which Elements would read twice more. The array bounds their number.
	LayerInstances *[maxLayers + 1]*layer
}

const maxLayers = 1000

type neighbour struct {
	LevelIID, Dir string
	LevelUID      source.Raw
}

// project is what the levels of a project share.
type project struct {
	*source.Call
	file      source.Place
	gridSize  source.Int
	cellLayer string
	// The definitions, by uid.
	layers   map[source.Int]*layerDef
	entities map[source.Int]*entityDef
	tilesets map[source.Int]*tileset

	levels  source.Levels
	byIID   map[string]*level.Level
	objects map[string]*level.Object
	placed  map[*level.Level]*levelData // those whose neighbours the file gives
}

// Read returns the levels of a project. cellLayer names the layer whose grid is the level's, or is "".
func Read(call *source.Call, file source.Place, f *File, cellLayer string) *source.Levels {
	p := &project{
		Call: call, file: file, gridSize: source.Or(16, f.DefaultGridSize), cellLayer: cellLayer,
		layers: map[source.Int]*layerDef{}, entities: map[source.Int]*entityDef{}, tilesets: map[source.Int]*tileset{},
		byIID: map[string]*level.Level{}, objects: map[string]*level.Object{}, placed: map[*level.Level]*levelData{},
	}
	file.Check(p.Items.Spend(len(f.Defs.Layers) + len(f.Defs.Entities) + len(f.Defs.Tilesets)))
	for def := range source.All(file, f.Defs.Layers) {
		p.layers[def.UID] = def
	}
	for def := range source.All(file, f.Defs.Entities) {
		p.entities[def.UID] = def
	}
	for set := range source.All(file, f.Defs.Tilesets) {
		p.tilesets[set.UID] = p.prepare(set)
	}
	f.Identifier = ""
	p.readWorld(&f.world)
	for w := range source.All(file, f.Worlds) {
		p.readWorld(w)
	}
	p.levels.Finish(file, "the project has no levels; in LDtk, add one")
	for _, l := range p.levels.Read {
		entry := cmp.Or(p.placed[l], &levelData{})
		for n := range source.All(entry.Place, entry.Neighbours) {
			if other := p.byIID[cmp.Or(n.LevelIID, string(n.LevelUID))]; other != nil {
				l.Neighbors = append(l.Neighbors, level.Neighbor{Level: other, Side: n.Dir})
			}
		}
	}
	return &p.levels
}

func (p *project) readWorld(w *world) {
	// Levels in a row or a column have no place in the file, so they are put edge to edge.
	var along, next image.Point
	var before, after string
	switch w.WorldLayout {
	case "LinearHorizontal":
		along, before, after = image.Pt(1, 0), "w", "e"
	case "LinearVertical":
		along, before, after = image.Pt(0, 1), "n", "s"
	}
	var last *level.Level
	for i := range w.Levels {
		entry := &levelData{}
		l := p.levels.Add(p.file, func() *level.Level {
			entry = w.Levels[i].Read(p.file)
			return p.readLevel(entry)
		})
		if l != nil {
			l.World, l.Place, p.byIID[cmp.Or(entry.IID, string(entry.UID))] = w.Identifier, next, l
			if after == "" {
				l.Place, p.placed[l] = image.Pt(int(entry.WorldX), int(entry.WorldY)), entry
			} else if last != nil {
				last.Neighbors, l.Neighbors = append(last.Neighbors, level.Neighbor{Level: l, Side: after}), []level.Neighbor{{Level: last, Side: before}}
			}
		}
		last, next = l, next.Add(image.Pt(along.X*int(entry.PxWid), along.Y*int(entry.PxHei)))
	}
}

func (p *project) readLevel(entry *levelData) (l *level.Level) {
	if entry.LayerInstances == nil && entry.ExternalRelPath != "" {
		name := entry.Path(entry.ExternalRelPath)
		entry.Within("level", func() {
			own := source.Root[levelData](p.Open(name))
			l, entry.PxWid, entry.PxHei = p.build(own), own.PxWid, own.PxHei
		})
		return l
	}
	return p.build(entry)
}

// reader reads one level.
type reader struct {
	*project
	*level.Builder
	size image.Point     // in pixels
	made map[tileKey]int // indexes into Level.Tiles
}

func (p *project) build(n *levelData) *level.Level {
	all := source.Need(n.Place, "layerInstances", n.LayerInstances)
	if all[maxLayers] != nil {
		n.Failf("level %.40q has more than the limit of %d layers", n.Identifier, maxLayers)
	}
	var layers []*layer
	for _, layer := range slices.Backward(all[:]) { // the file has the top one first
		if layer != nil {
			layer.Place, layer.kind = n.At(layer.Type), *source.Decode[string](n.Place, layer.Type)
			layers = append(layers, layer)
		}
	}
	n.Check(p.Items.Spend(level.CopyCost * len(layers)))
	size, side := image.Pt(int(n.PxWid), int(n.PxHei)), p.cellSide(n, layers)
	l := &level.Level{
		Name: n.Identifier, Width: (size.X + side - 1) / side, Height: (size.Y + side - 1) / side,
		TileSize: image.Pt(side, side), Depth: int(n.WorldDepth), Background: n.Color(n.Background, color.NRGBA{}),
	}
	switch {
	case size.X < 1 || size.Y < 1:
		n.Failf("level %.40q is %d by %d pixels; want at least 1", l.Name, size.X, size.Y)
	case l.Width > nav.MaxSize || l.Height > nav.MaxSize:
		n.Failf("level %.40q of %d by %d cells is over the limit of %d a side; in LDtk, divide it into several levels", l.Name, l.Width, l.Height, nav.MaxSize)
	}
	n.Check(p.Cells.Spend(l.Width * l.Height))
	r := &reader{p, p.Build(l), size, map[tileKey]int{}}
	l.ParallaxOrigin = r.InCells(level.VecOf(size)).Scale(.5)
	l.Properties = r.fields(n.Place, n.FieldInstances, nil)
	r.background(n)
	for _, layer := range layers {
		r.layer(layer)
	}
	for _, o := range l.Objects { // only now, so that none is found in a level that was left out
		if o.IID != "" {
			p.objects[o.IID] = o
		}
	}
	return r.Finish(p.objects)
}

// cellSide returns the pixels to a side of the level's cell.
func (p *project) cellSide(n *levelData, layers []*layer) int {
	ranks := map[string]int{"IntGrid": 3, "Tiles": 2, "AutoLayer": 2, "Entities": 1}
	best, side := 0, p.gridSize
	for _, layer := range layers {
		layer.CheckPixels(1, layer.GridSize)
		rank := ranks[layer.kind]
		if p.cellLayer != "" && level.Is(layer.Identifier, p.cellLayer) {
			rank = 4
		}
		if rank > best || rank == best && layer.GridSize < side {
			best, side = rank, layer.GridSize
		}
	}
	if p.cellLayer != "" && best < 4 {
		n.Failf("the level has no layer %.40q, which Loader.CellLayer names", p.cellLayer)
	}
	n.CheckPixels(1, side)
	return int(side)
}
