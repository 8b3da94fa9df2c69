package level

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
	"github.com/tickwork/tickwork/nav"
)

// ldtkProject reads the levels of an LDtk project. As with all JSON here, the
// first fault is kept in its file's Err, where loops over items stop.
type ldtkProject struct {
	*source
	root jsonscan.Object
	// The definitions, by uid.
	layers, entities map[int]jsonscan.Object
	tilesets         map[int]*ldtkTileset

	levels     []*Level
	byIID      map[string]*Level
	objects    map[string]*Object
	neighbours map[*Level]jsonscan.Value
}

func (s *source) readLDtk(root jsonscan.Object) ([]*Level, error) {
	p := &ldtkProject{
		source: s, root: root, tilesets: map[int]*ldtkTileset{},
		byIID: map[string]*Level{}, objects: map[string]*Object{}, neighbours: map[*Level]jsonscan.Value{},
	}
	defs := root.Get("defs").Object()
	p.layers, p.entities = p.byUID(defs.Get("layers")), p.byUID(defs.Get("entities"))
	for o := range defs.Get("tilesets").Objects() {
		p.tilesets[o.Need("uid").Int()] = p.readTileset(o)
	}
	p.readWorld(root, "")
	for world := range root.Get("worlds").Objects() {
		p.readWorld(world, world.Get("identifier").Text())
	}
	if len(p.levels) == 0 {
		root.Failf("the project has no levels; in LDtk, add one")
	}
	for _, l := range p.levels {
		for o := range p.neighbours[l].Objects() {
			if other := p.byIID[ldtkID(o, "levelIid", "levelUid")]; other != nil {
				l.Neighbors = append(l.Neighbors, Neighbor{other, o.Get("dir").Text()})
			}
		}
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	return p.levels, nil
}

// ldtkID returns a level's iid or, as before LDtk 1.0, its uid.
func ldtkID(o jsonscan.Object, iid, uid string) string {
	return cmp.Or(o.Get(iid).Text(), string(o.Get(uid).Raw()))
}

// check notes an error of the builder or of a budget at a value, and reports whether there was none.
func check(v jsonscan.Value, err error) bool {
	if err != nil {
		v.Failf("%w", err)
	}
	return v.Err() == nil
}

// maxDefinition bounds the members that are searched for each layer and entity.
const maxDefinition = 200

func (p *ldtkProject) byUID(list jsonscan.Value) map[int]jsonscan.Object {
	defs := map[int]jsonscan.Object{}
	for o := range list.Objects() {
		if len(o.Members) > maxDefinition {
			o.Failf("a definition has more than the limit of %d members", maxDefinition)
		}
		check(o.Value, p.items.spend(len(o.Members)))
		defs[o.Need("uid").Int()] = o
	}
	return defs
}

func (p *ldtkProject) readWorld(world jsonscan.Object, name string) {
	// Levels in a row or a column have no place in the file, so they are put edge to edge.
	var along image.Point
	var before, after string
	switch world.Get("worldLayout").Text() {
	case "LinearHorizontal":
		along, before, after = image.Pt(1, 0), "w", "e"
	case "LinearVertical":
		along, before, after = image.Pt(0, 1), "n", "s"
	}
	var last *Level
	var next image.Point
	for entry := range world.Get("levels").Objects() {
		if len(p.levels) == maxLevels {
			entry.Failf("the project has more than the limit of %d levels", maxLevels)
			return
		}
		l, size := p.readLevel(entry)
		if l == nil {
			return
		}
		l.World = name
		p.levels, p.byIID[ldtkID(entry, "iid", "uid")] = append(p.levels, l), l
		if after == "" {
			l.Place = image.Pt(entry.Get("worldX").Int(), entry.Get("worldY").Int())
			p.neighbours[l] = entry.Get("__neighbours")
			continue
		}
		l.Place, next = next, next.Add(image.Pt(along.X*size.X, along.Y*size.Y))
		if last != nil {
			last.Neighbors, l.Neighbors = append(last.Neighbors, Neighbor{l, after}), []Neighbor{{last, before}}
		}
		last = l
	}
}

// readLevel returns a level and its size in pixels, or nil after a fault.
func (p *ldtkProject) readLevel(entry jsonscan.Object) (*Level, image.Point) {
	o := entry
	if !entry.Has("layerInstances") && entry.Has("externalRelPath") {
		name := p.files.resolve(entry.File(), pathIn(entry.Get("externalRelPath")))
		text, err := p.readText(name)
		if err == nil {
			o, err = jsonscan.Parse(name, text)
		}
		if err != nil {
			entry.Get("externalRelPath").Failf("level %w", err)
			return nil, image.Point{}
		}
	}
	r := &ldtkReader{ldtkProject: p, made: map[ldtkTileKey]int{}}
	size := r.read(o)
	if o.Err() != nil {
		entry.Get("externalRelPath").Failf("level %w", o.Err()) // adds nothing if o is entry
		return nil, size
	}
	return r.build.finish(), size
}

// ldtkReader reads one level.
type ldtkReader struct {
	*ldtkProject
	build builder
	made  map[ldtkTileKey]int // indexes into Level.Tiles
}

func (r *ldtkReader) read(o jsonscan.Object) (pixels image.Point) {
	var layers []jsonscan.Object
	for layer := range o.Need("layerInstances").Objects() {
		check(layer.Value, r.items.spend(len(layer.Members)))
		layers = append(layers, layer)
	}
	slices.Reverse(layers) // the file has the top one first
	pixels = image.Pt(o.Need("pxWid").Int(), o.Need("pxHei").Int())
	side := r.cellSide(o, layers)
	l := &Level{
		Name: o.Get("identifier").Text(), Width: (pixels.X + side - 1) / side, Height: (pixels.Y + side - 1) / side,
		TileSize: image.Pt(side, side), Depth: o.Get("worldDepth").Int(), Background: colorIn(o.Get("__bgColor")), byID: r.objects,
	}
	l.ParallaxOrigin = l.inCells(vecOf(pixels)).Scale(.5)
	switch {
	case pixels.X < 1 || pixels.Y < 1:
		o.Failf("level %.40q is %d by %d pixels; want at least 1", l.Name, pixels.X, pixels.Y)
	case l.Width > nav.MaxSize || l.Height > nav.MaxSize:
		o.Failf("level %.40q of %d by %d cells is over the limit of %d a side; in LDtk, divide it into several levels", l.Name, l.Width, l.Height, nav.MaxSize)
	default:
		check(o.Value, r.cells.spend(l.Width*l.Height))
	}
	if o.Err() != nil {
		return pixels
	}
	r.build = builder{source: r.source, level: l}
	r.build.start()
	l.Properties = r.fields(o, nil)
	r.background(o)
	for _, layer := range layers {
		if o.Err() == nil {
			r.layer(layer)
		}
	}
	return pixels
}

// cellSide returns the pixels to a side of the level's cell.
func (r *ldtkReader) cellSide(level jsonscan.Object, layers []jsonscan.Object) int {
	ranks := map[string]int{"IntGrid": 3, "Tiles": 2, "AutoLayer": 2, "Entities": 1}
	best, side := 0, sideIn(r.root.Get("defaultGridSize"))
	for _, layer := range layers {
		rank, size := ranks[layer.Get("__type").Text()], sideIn(layer.Need("__gridSize"))
		if r.loader.CellLayer != "" && is(layer.Get("__identifier").Text(), r.loader.CellLayer) {
			return size
		}
		if rank > best || rank == best && size < side {
			best, side = rank, size
		}
	}
	if r.loader.CellLayer != "" {
		level.Failf("the level has no layer %.40q, which Loader.CellLayer names", r.loader.CellLayer)
	}
	return side
}

// sideIn returns a size of grid, which is LDtk's default where the value is absent or bad.
func sideIn(v jsonscan.Value) int {
	side := v.Int()
	if side >= 1 && side <= maxImageSize {
		return side
	}
	if v.Kind() != jsonscan.Null {
		v.Want("1 to 16384 pixels")
	}
	return 16
}

func colorIn(v jsonscan.Value) color.NRGBA {
	c, ok := parseColor(v.Text(), color.NRGBA{})
	if !ok {
		v.Want("a colour as #RRGGBB")
	}
	return c
}
