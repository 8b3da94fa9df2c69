package drawing

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/nav"
)

// TilemapConfig sets up a Tilemap. A zero field takes its default.
type TilemapConfig struct {
	// CellColor colours the cells of a level that has no tile layers. By default
	// ground, swamp, trees, water and walls each have a colour.
	CellColor func(nav.Cell) color.NRGBA
	// Omit reports whether to leave an object out, such as one that the game
	// spawns and draws itself. It is asked once for each. By default none is left out.
	Omit func(*level.Object) bool
}

// Tilemap draws a level's visible tile layers, image layers and tile objects.
// It visits only the cells that the camera sees, and does not allocate once warm.
// On a map that is not orthogonal the camera works in projected points: see
// [level.Level.Project].
//
// Draw does it all. To put sprites among the layers, call DrawBackground and
// then DrawLayer or AddLayer for each layer instead. Their elapsed is the time
// by which tiles are animated.
type Tilemap struct {
	level     *level.Level
	cellColor func(nav.Cell) color.NRGBA // nil when there are tile layers
	images    map[*level.Image]*ebiten.Image
	layers    map[*level.Layer]*layerArt // nil for a hidden layer
	painter   painter
}

// layerArt is what is worked out once about a visible layer.
type layerArt struct {
	blend   ebiten.Blend
	tint    ebiten.ColorScale
	objects []drawnObject
	picture *ebiten.Image // an image layer's
}

// drawnObject is a tile object that shows, and the box around its pictures.
type drawnObject struct {
	*level.Object
	box geom.Rect
}

// NewTilemap decodes the images that the level's visible layers use. It fails
// if one cannot be read, or on a blend mode other than normal, add, multiply or screen.
// With that error it still returns a Tilemap, which draws all the rest.
func NewTilemap(l *level.Level, config TilemapConfig) (*Tilemap, error) {
	m := &Tilemap{level: l, images: map[*level.Image]*ebiten.Image{}, layers: map[*level.Layer]*layerArt{}}
	if !slices.ContainsFunc(l.Layers, func(layer *level.Layer) bool { return layer.Kind == level.TileLayer }) {
		m.cellColor = config.CellColor
		if m.cellColor == nil {
			m.cellColor = m.plainColor
		}
	}
	var fault error
	for _, layer := range l.Layers {
		m.layers[layer] = nil
		if layer.Visible && layer.Opacity > 0 {
			art, err := m.prepare(layer, config.Omit)
			m.layers[layer], fault = art, cmp.Or(fault, err)
		}
	}
	return m, fault
}

// Draw draws the background and then every layer.
func (m *Tilemap) Draw(dst *ebiten.Image, camera *Camera, elapsed time.Duration) {
	DrawTilemap(dst, m, camera, elapsed)
}

// DrawTilemap is [Tilemap.Draw] on any canvas.
func DrawTilemap(dst Canvas, m *Tilemap, camera *Camera, elapsed time.Duration) {
	m.drawBackground(dst, camera)
	for _, layer := range m.level.Layers {
		m.drawLayer(dst, camera, layer, elapsed)
	}
}

// DrawBackground draws what lies under all layers: the map's background colour
// and, if it has no tile layers, its cells in plain colours.
func (m *Tilemap) DrawBackground(dst *ebiten.Image, camera *Camera) { m.drawBackground(dst, camera) }

// DrawLayer draws one of the level's layers, unless it is hidden.
func (m *Tilemap) DrawLayer(dst *ebiten.Image, camera *Camera, layer *level.Layer, elapsed time.Duration) {
	m.drawLayer(dst, camera, layer, elapsed)
}

// AddLayer adds what DrawLayer would draw to a layer of a batch, each picture
// sorted by its bottom edge, so that units pass both before and behind trees.
func (m *Tilemap) AddLayer(b *Batch, layer *level.Layer, batchLayer int, elapsed time.Duration) {
	b.mustHaveBegun()
	if art := m.art(layer); art != nil {
		m.walk(layer, art, b.view, elapsed, quadSink{batch: b, batchLayer: batchLayer, blend: art.blend})
	}
}

func (m *Tilemap) drawLayer(dst Canvas, camera *Camera, layer *level.Layer, elapsed time.Duration) {
	if art := m.art(layer); art != nil {
		m.painter.begin(dst, art.blend)
		m.walk(layer, art, camera.projection(), elapsed, quadSink{painter: &m.painter})
		m.painter.end()
	}
}

func (m *Tilemap) art(layer *level.Layer) *layerArt {
	art, known := m.layers[layer]
	if !known {
		panic("host: the layer is not in this Tilemap's level; pass one of its Layers")
	}
	return art
}

func (m *Tilemap) drawBackground(dst Canvas, camera *Camera) {
	view, l := camera.projection(), m.level
	cells := m.cellsIn(view.visible())
	fill := func(r image.Rectangle, c color.NRGBA) {
		if c.A > 0 && !r.Empty() {
			q := flatQuad(c)
			corners := cornersOf(geom.Rect{Min: pointVec(r.Min), Max: pointVec(r.Max)})
			for i, p := range corners {
				corners[i] = view.pixel(l.Project(p))
			}
			q.setCorners(&view, corners)
			m.painter.paint(&q)
		}
	}
	m.painter.begin(dst, ebiten.BlendSourceOver)
	if l.Orientation == level.Orthogonal {
		fill(cells, l.Background)
	} else if box := l.ProjectedBounds(); l.Background.A > 0 {
		q := flatQuad(l.Background)
		q.setBox(view.pixel(box.Min), view.pixel(box.Max))
		m.painter.paint(&q)
	}
	for y := cells.Min.Y; m.cellColor != nil && y < cells.Max.Y; y++ {
		start, run := cells.Min.X, color.NRGBA{}
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if c := m.cellColor(nav.Cell{X: x, Y: y}); c != run {
				fill(image.Rect(start, y, x, y+1), run)
				start, run = x, c
			}
		}
		fill(image.Rect(start, y, cells.Max.X, y+1), run)
	}
	m.painter.end()
}

func (m *Tilemap) plainColor(c nav.Cell) color.NRGBA {
	switch terrain := m.level.Terrain(c); {
	case terrain == 'T':
		return color.NRGBA{R: 0x2c, G: 0x5a, B: 0x3a, A: 0xff}
	case terrain == 'W':
		return color.NRGBA{R: 0x3f, G: 0x7c, B: 0xb8, A: 0xff}
	case terrain == 'S':
		return color.NRGBA{R: 0x6b, G: 0x80, B: 0x55, A: 0xff}
	case terrain == '@' || terrain == 'O' || terrain == 0 && m.level.Grid.Blocked(c):
		return color.NRGBA{R: 0x3a, G: 0x3d, B: 0x4a, A: 0xff}
	case m.level.Background.A > 0:
		return color.NRGBA{}
	}
	return color.NRGBA{R: 0x7f, G: 0xb0, B: 0x5c, A: 0xff}
}
