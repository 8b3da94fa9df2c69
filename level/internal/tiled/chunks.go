package tiled

import (
	"image"
	"slices"

	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
	"github.com/tickwork/tickwork/nav"
)

// chunk is a part of an infinite map's layer, in Tiled's cells.
type chunk struct {
	*block
	area image.Rectangle
	gids []uint32
}

// readChunks decodes an infinite map's layers, and fits the level round their
// tiles. With no tiles it keeps the size that the map states.
func (r *reader) readChunks(l *level.Level, layers []*layer) {
	r.chunks = map[*layer][]chunk{}
	for _, n := range layers {
		for _, b := range blocksOf(n) {
			if b.Width < 1 || b.Height < 1 || b.Width > nav.MaxSize || b.Height > nav.MaxSize {
				b.Failf("a chunk is %d by %d cells; want 1 to the limit of %d a side", b.Width, b.Height, nav.MaxSize)
			}
			b.Check(r.ChunkCells.Spend(int(b.Width * b.Height)))
			r.chunks[n] = append(r.chunks[n], chunk{block: b, area: image.Rectangle{Max: point(b.Width, b.Height)}.Add(point(b.X, b.Y))})
		}
	}
	var used image.Rectangle
	for _, n := range layers {
		data := n.data()
		for i := range r.chunks[n] {
			c := &r.chunks[n][i]
			c.gids = r.decodeCells(n.Name, data, c.block, int(c.Width*c.Height))
			c.each(func(p image.Point, _ uint32) {
				if !p.In(used) {
					used = used.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
				}
			})
			if used.Dx() > nav.MaxSize || used.Dy() > nav.MaxSize {
				c.Failf("layer %.40q: with the chunk at %d,%d the tiles span %d by %d cells, over the limit of %d a side; "+mendSize,
					n.Name, c.X, c.Y, used.Dx(), used.Dy(), nav.MaxSize)
			}
		}
	}
	if !used.Empty() {
		l.Origin, l.Width, l.Height = nav.Cell(used.Min), used.Dx(), used.Dy()
	}
}

// blocksOf returns a layer's chunks, or else its data if that has cells of its own.
func blocksOf(n *layer) []*block {
	data := n.data()
	if len(data.Chunks) > 0 || data.empty() {
		return slices.Collect(source.All(data.Place, data.Chunks))
	}
	data.X, data.Y, data.Width, data.Height = source.Int(n.X), source.Int(n.Y), source.Or(0, n.Width), source.Or(0, n.Height)
	return []*block{data}
}

// each visits the cells that have a tile.
func (c *chunk) each(visit func(image.Point, uint32)) {
	for i, gid := range c.gids {
		if gid&idMask != 0 {
			visit(c.area.Min.Add(image.Pt(i%c.area.Dx(), i/c.area.Dx())), gid)
		}
	}
}

// joinChunks returns the global tile ids of a layer over the whole level.
func (r *reader) joinChunks(n *layer) []uint32 {
	l := r.Level
	gids := make([]uint32, l.Width*l.Height)
	for _, c := range r.chunks[n] {
		c.each(func(p image.Point, gid uint32) { gids[(p.Y-l.Origin.Y)*l.Width+p.X-l.Origin.X] = gid })
	}
	delete(r.chunks, n)
	return gids
}
