package level

import (
	"image"
	"slices"

	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
	"github.com/tickwork/tickwork/nav"
)

// chunk is a block of an infinite map's layer, in Tiled's cells.
type chunk struct {
	node *xmltree.Node
	area image.Rectangle
	gids []uint32
}

// cellArea holds the attributes that place a <layer> or a <chunk>.
type cellArea struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
}

// readChunks decodes an infinite map's layers, and fits the level round their
// tiles. With no tiles it keeps the size that the map states.
func (r *tiledReader) readChunks(layers []*xmltree.Node) error {
	r.chunks = map[*xmltree.Node][]chunk{}
	unread := r.cells // chunks may overlap or be empty, so they are counted apart
	for _, layer := range layers {
		for _, n := range chunkNodes(layer) {
			c, err := placeChunk(layer, n)
			if err == nil {
				err = at(n, unread.spend(c.area.Dx()*c.area.Dy()))
			}
			if err != nil {
				return err
			}
			r.chunks[layer] = append(r.chunks[layer], c)
		}
	}
	var used image.Rectangle
	for _, layer := range layers {
		for i, c := range r.chunks[layer] {
			var err error
			c.gids, err = r.decodeCells(layer.Child("data"), c.node, layer.Attr("name"), c.area.Dx()*c.area.Dy())
			if err != nil {
				return err
			}
			r.chunks[layer][i] = c
			c.each(func(p image.Point, _ uint32) {
				if !p.In(used) {
					used = used.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
				}
			})
			if used.Dx() > nav.MaxSize || used.Dy() > nav.MaxSize {
				return c.node.Errorf("layer %.40q: with the chunk at %d,%d the tiles span %d by %d cells, over the limit of %d a side; "+mendSize,
					layer.Attr("name"), c.area.Min.X, c.area.Min.Y, used.Dx(), used.Dy(), nav.MaxSize)
			}
		}
	}
	if l := r.level; !used.Empty() {
		l.Origin, l.Width, l.Height = nav.Cell(used.Min), used.Dx(), used.Dy()
	}
	for _, layer := range layers {
		if err := r.spendLayer(layer); err != nil {
			return err
		}
	}
	r.cells.left = min(r.cells.left, unread.left)
	return nil
}

// chunkNodes returns a layer's chunks, or else its <data> if that has cells of its own.
func chunkNodes(layer *xmltree.Node) []*xmltree.Node {
	data := layer.Child("data")
	switch {
	case data == nil:
		return nil
	case data.Child("chunk") == nil && (len(data.GIDs) > 0 || firstByte(data.Text) != 0):
		return []*xmltree.Node{data}
	}
	return slices.Collect(data.All("chunk"))
}

func placeChunk(layer, n *xmltree.Node) (chunk, error) {
	placed := n
	if n.Name == "data" {
		placed = layer
	}
	var a cellArea
	if err := placed.Decode(&a); err != nil {
		return chunk{}, err
	}
	if err := checkFinite(placed, float64(a.X), float64(a.Y)); err != nil {
		return chunk{}, err
	}
	if a.Width < 1 || a.Height < 1 || a.Width > nav.MaxSize || a.Height > nav.MaxSize {
		return chunk{}, placed.Errorf("a chunk is %d by %d cells; want 1 to the limit of %d a side", a.Width, a.Height, nav.MaxSize)
	}
	return chunk{node: n, area: image.Rect(a.X, a.Y, a.X+a.Width, a.Y+a.Height)}, nil
}

// each visits the cells that have a tile.
func (c chunk) each(visit func(image.Point, uint32)) {
	for i, gid := range c.gids {
		if gid&idMask != 0 {
			visit(c.area.Min.Add(image.Pt(i%c.area.Dx(), i/c.area.Dx())), gid)
		}
	}
}

// joinChunks returns the global tile ids of a layer over the whole level.
func (r *tiledReader) joinChunks(layer *xmltree.Node) []uint32 {
	l := r.level
	gids := make([]uint32, l.Width*l.Height)
	for _, c := range r.chunks[layer] {
		c.each(func(p image.Point, gid uint32) { gids[(p.Y-l.Origin.Y)*l.Width+p.X-l.Origin.X] = gid })
	}
	delete(r.chunks, layer)
	return gids
}
