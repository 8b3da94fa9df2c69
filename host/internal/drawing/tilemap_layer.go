package drawing

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
)

// quadSink takes a layer's quads to a painter or else to a batch. It is no
// interface or closure, so that the quads stay on the stack.
type quadSink struct {
	painter    *painter
	batch      *Batch
	batchLayer int
	blend      ebiten.Blend // for the batch; a painter has its own

	shiftY, scale float64   // take the layer's y to the world's
	clip          geom.Rect // in pixels; all outside it is cut off, unless it is empty
}

func (s *quadSink) put(q *quad, bottom float64) {
	if q.image == nil { // it could not be read
		return
	}
	if !s.clip.Empty() {
		cut := *q
		if !cut.clipTo(s.clip) {
			return
		}
		q = &cut
	}
	if s.painter != nil {
		s.painter.paint(q)
		return
	}
	added := s.batch.push(s.batchLayer, depthOf(bottom*s.scale+s.shiftY))
	*added = *q
	if s.blend != ebiten.BlendSourceOver {
		added.setBlend(s.blend)
	}
}

// clipTo cuts an upright quad that has no FlipDiagonal, and reports whether any is left.
func (q *quad) clipTo(r geom.Rect) bool {
	cut := func(lo, hi, from, to *float32, least, most float64, mirrored bool) bool {
		if mirrored {
			from, to = to, from
		}
		texels := (*to - *from) / (*hi - *lo)
		before, after := max(float32(least)-*lo, 0), max(*hi-float32(most), 0)
		*lo, *hi, *from, *to = *lo+before, *hi-after, *from+before*texels, *to-after*texels
		return *lo < *hi
	}
	left := cut(&q.x[0], &q.x[2], &q.source[0], &q.source[2], r.Min.X, r.Max.X, q.flip&level.FlipX != 0) &&
		cut(&q.y[0], &q.y[2], &q.source[1], &q.source[3], r.Min.Y, r.Max.Y, q.flip&level.FlipY != 0)
	q.x[1], q.x[3], q.y[1], q.y[3] = q.x[2], q.x[0], q.y[0], q.y[2]
	return left
}

// walk gives out the part of a layer that the view shows, in drawing order.
func (m *Tilemap) walk(layer *level.Layer, art *layerArt, view projection, elapsed time.Duration, out quadSink) {
	shift, scale := layer.Scroll(view.visible().Center())
	if !layer.Clip.Empty() {
		out.clip = geom.Rect{Min: view.pixel(shift.Add(layer.Clip.Min.Scale(scale))), Max: view.pixel(shift.Add(layer.Clip.Max.Scale(scale)))}
	}
	if layer.Kind != level.ObjectLayer {
		shift = shift.Add(layer.Offset.Scale(scale))
	}
	view.origin, view.cell, view.steps = view.pixel(shift), view.cell.Scale(scale), view.steps.Scale(scale)
	out.shiftY, out.scale = shift.Y, scale
	switch {
	case layer.Kind == level.ObjectLayer:
		m.walkObjects(art, &view, elapsed, &out)
	case layer.TileCount() > 0:
		m.walkTiles(layer, art, &view, elapsed, &out)
	case art.picture != nil:
		m.walkPicture(layer, art, &view, &out)
	}
}

func (m *Tilemap) walkTiles(layer *level.Layer, art *layerArt, view *projection, elapsed time.Duration, out *quadSink) {
	var q quad
	var frame *level.Tile
	opacity := -1.0
	for p := range layer.TilesIn(view.visible(), elapsed) {
		if p.Frame.Missing {
			continue
		}
		if p.Frame != frame {
			frame = p.Frame
			q.setSource(m.images[frame.Image], frame.Source)
		}
		if p.Opacity != opacity {
			opacity = p.Opacity
			art.fade(&q, opacity)
		}
		lo, hi := view.pixel(p.Box.Min), view.pixel(p.Box.Max)
		q.setBox(lo, hi)
		shows := view.shows(lo, hi)
		if angle := p.Flip.Angle(); angle != 0 {
			centre, corners := lo.Lerp(hi, .5), cornersOf(geom.Rect{Min: lo, Max: hi})
			for i, c := range corners {
				corners[i] = centre.Add(c.Sub(centre).Rotate(angle))
			}
			shows = q.setCorners(view, corners)
		}
		if shows {
			q.flip = p.Flip
			out.put(&q, p.Box.Max.Y)
		}
	}
}

// fade gives q the layer's tint with an opacity of its own.
func (art *layerArt) fade(q *quad, opacity float64) {
	tint := art.tint
	tint.ScaleAlpha(float32(opacity))
	q.setTint(&tint)
}

func (m *Tilemap) walkObjects(art *layerArt, view *projection, elapsed time.Duration, out *quadSink) {
	visible := view.visible()
	for _, o := range art.objects {
		if !o.Visible || !visible.Overlaps(o.box) {
			continue
		}
		q := quad{flip: o.Flip}
		art.fade(&q, o.Opacity)
		for _, picture := range o.Pictures {
			frame, p := picture.Tile.FrameAt(elapsed), picture.Corners
			shows := q.setCorners(view, [4]geom.Vec{view.pixel(p[0]), view.pixel(p[1]), view.pixel(p[2]), view.pixel(p[3])})
			if shows && !frame.Missing {
				q.setSource(m.images[frame.Image], frame.Source)
				out.put(&q, o.box.Max.Y)
			}
		}
	}
}

func (m *Tilemap) walkPicture(layer *level.Layer, art *layerArt, view *projection, out *quadSink) {
	source, visible := art.picture.Bounds(), view.visible()
	size := geom.V(float64(source.Dx())/float64(m.level.TileSize.X), float64(source.Dy())/float64(m.level.TileSize.Y))
	if !layer.Source.Empty() {
		source, size = layer.Source.Intersect(source), layer.Size
	}
	left, columns := copies(layer.RepeatX, visible.Min.X/size.X, visible.Max.X/size.X)
	top, rows := copies(layer.RepeatY, visible.Min.Y/size.Y, visible.Max.Y/size.Y)
	var q quad
	q.setSource(art.picture, source)
	art.fade(&q, 1)
	for row := range rows {
		for column := range columns {
			x, y := left+float64(column), top+float64(row)
			if lo, hi := view.pixel(geom.V(x*size.X, y*size.Y)), view.pixel(geom.V((x+1)*size.X, (y+1)*size.Y)); view.shows(lo, hi) {
				q.setBox(lo, hi)
				out.put(&q, (y+1)*size.Y)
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

func cornersOf(r geom.Rect) [4]geom.Vec {
	return [4]geom.Vec{r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y)}
}

func boxAround(p [4]geom.Vec) geom.Rect {
	return geom.Rect{
		Min: geom.V(min(p[0].X, p[1].X, p[2].X, p[3].X), min(p[0].Y, p[1].Y, p[2].Y, p[3].Y)),
		Max: geom.V(max(p[0].X, p[1].X, p[2].X, p[3].X), max(p[0].Y, p[1].Y, p[2].Y, p[3].Y)),
	}
}

// cellsIn returns the box around the cells of the level that a projected area overlaps.
func (m *Tilemap) cellsIn(area geom.Rect) image.Rectangle {
	corners := cornersOf(area)
	for i, p := range corners {
		corners[i] = m.level.Unproject(p)
	}
	r := boxAround(corners)
	clip := func(v float64, size int) int { return int(min(max(v, 0), float64(size))) }
	return image.Rectangle{
		Min: image.Pt(clip(math.Floor(r.Min.X), m.level.Width), clip(math.Floor(r.Min.Y), m.level.Height)),
		Max: image.Pt(clip(math.Ceil(r.Max.X), m.level.Width), clip(math.Ceil(r.Max.Y), m.level.Height)),
	}
}
