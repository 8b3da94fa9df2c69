package host

import (
	"image"
	"math"
	"time"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// quadSink takes a layer's quads to a painter or else to a batch. It is no
// interface or closure, so that the quads stay on the stack.
type quadSink struct {
	painter    *painter
	batch      *Batch
	batchLayer int
}

func (s quadSink) put(q *quad, bottom float64) {
	if s.painter != nil {
		s.painter.paint(q)
	} else {
		*s.batch.push(s.batchLayer, depthOf(bottom)) = *q
	}
}

// walk gives out the part of a layer that the view shows, in drawing order.
func (m *Tilemap) walk(layer *level.Layer, art *layerArt, view projection, elapsed time.Duration, out quadSink) {
	away := view.visible().Center().Sub(m.level.ParallaxOrigin)
	shift := geom.V(away.X*(1-layer.Parallax.X), away.Y*(1-layer.Parallax.Y))
	if layer.Kind != level.ObjectLayer {
		shift = shift.Add(layer.Offset)
	}
	view.origin = view.pixel(shift)
	switch {
	case layer.Kind == level.ObjectLayer:
		m.walkObjects(layer, art, &view, shift.Y, elapsed, out)
	case layer.TileCount() > 0:
		m.walkTiles(layer, art, &view, shift.Y, elapsed, out)
	case art.picture != nil:
		m.walkPicture(layer, art, &view, shift.Y, out)
	}
}

func (m *Tilemap) walkTiles(layer *level.Layer, art *layerArt, view *projection, shiftY float64, elapsed time.Duration, out quadSink) {
	visible := view.visible()
	cells := m.cellsIn(geom.Rect{Min: visible.Min.Sub(art.reach.Max).Add(geom.V(1, 1)), Max: visible.Max.Sub(art.reach.Min)})
	var q quad
	q.setTint(&art.tint)
	var last, frame *level.Tile
	for row := range cells.Dy() {
		for column := range cells.Dx() {
			c := nav.Cell{X: cells.Min.X + column, Y: cells.Min.Y + row}
			if m.level.RightToLeft {
				c.X = cells.Max.X - 1 - column
			}
			if m.level.BottomToTop {
				c.Y = cells.Max.Y - 1 - row
			}
			t, flip := layer.At(c)
			if t == nil {
				continue
			}
			if t != last {
				last, frame = t, t.FrameAt(elapsed)
				q.setSource(m.images[frame.Image], frame.Source)
			}
			box := tileBox(frame, flip, c)
			if lo, hi := view.pixel(box.Min), view.pixel(box.Max); view.shows(lo, hi) {
				q.setBox(lo, hi)
				q.flip = flip
				out.put(&q, box.Max.Y+shiftY)
			}
		}
	}
}

// tileBox returns where a tile in a cell is drawn. The offset is added last, so
// that neighbours get the same bits for the edge between them.
func tileBox(t *level.Tile, flip level.Flip, c nav.Cell) geom.Rect {
	size := t.Size
	if flip&level.FlipDiagonal != 0 {
		size = geom.V(size.Y, size.X)
	}
	left, bottom := float64(c.X), float64(c.Y+1)
	return geom.Rect{Min: geom.V(left, bottom-size.Y), Max: geom.V(left+size.X, bottom)}.Add(t.Offset)
}

func (m *Tilemap) walkObjects(layer *level.Layer, art *layerArt, view *projection, shiftY float64, elapsed time.Duration, out quadSink) {
	visible := view.visible()
	for _, o := range layer.Objects {
		if o.Tile == nil || !o.Visible || !visible.Overlaps(geom.Rect{Min: o.Pos, Max: o.Pos.Add(o.Size)}) {
			continue
		}
		q := quad{flip: o.Flip}
		if p := o.Points; q.setCorners(view, [4]geom.Vec{view.pixel(p[0]), view.pixel(p[1]), view.pixel(p[2]), view.pixel(p[3])}) {
			frame, tint := o.Tile.FrameAt(elapsed), art.tint
			tint.ScaleAlpha(float32(o.Opacity))
			q.setSource(m.images[frame.Image], frame.Source)
			q.setTint(&tint)
			out.put(&q, o.Pos.Y+o.Size.Y+shiftY)
		}
	}
}

func (m *Tilemap) walkPicture(layer *level.Layer, art *layerArt, view *projection, shiftY float64, out quadSink) {
	source, visible := art.picture.Bounds(), view.visible()
	size := geom.V(float64(source.Dx())/float64(m.level.TileSize.X), float64(source.Dy())/float64(m.level.TileSize.Y))
	left, columns := copies(layer.RepeatX, visible.Min.X/size.X, visible.Max.X/size.X)
	top, rows := copies(layer.RepeatY, visible.Min.Y/size.Y, visible.Max.Y/size.Y)
	var q quad
	q.setSource(art.picture, source)
	q.setTint(&art.tint)
	for row := range rows {
		for column := range columns {
			x, y := left+float64(column), top+float64(row)
			if lo, hi := view.pixel(geom.V(x*size.X, y*size.Y)), view.pixel(geom.V((x+1)*size.X, (y+1)*size.Y)); view.shows(lo, hi) {
				q.setBox(lo, hi)
				out.put(&q, (y+1)*size.Y+shiftY)
			}
		}
	}
}

// copies returns which copies of a picture cover lo to hi, measured in pictures.
func copies(repeat bool, lo, hi float64) (first float64, count int) {
	if !repeat {
		return 0, 1
	}
	return math.Floor(lo), int(math.Ceil(hi) - math.Floor(lo))
}

// cellsIn returns the cells of the level that r overlaps.
func (m *Tilemap) cellsIn(r geom.Rect) image.Rectangle {
	clip := func(v float64, size int) int { return int(min(max(v, 0), float64(size))) }
	return image.Rectangle{
		Min: image.Pt(clip(math.Floor(r.Min.X), m.level.Width), clip(math.Floor(r.Min.Y), m.level.Height)),
		Max: image.Pt(clip(math.Ceil(r.Max.X), m.level.Width), clip(math.Ceil(r.Max.Y), m.level.Height)),
	}
}
