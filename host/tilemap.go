package host

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// TilemapConfig sets up a Tilemap. A zero field takes its default.
type TilemapConfig struct {
	// CellColor colours the cells of a level that has no tile layers. By default
	// ground, swamp, trees, water and walls each have a colour.
	CellColor func(nav.Cell) color.NRGBA
}

// Tilemap draws a level's visible tile layers, image layers and tile objects.
// It visits only the cells that the camera sees, and does not allocate once warm.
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
	reach   geom.Rect     // the box around all of its tiles' pictures, from a cell's top left corner
	picture *ebiten.Image // an image layer's
}

// NewTilemap decodes the images that the level's visible layers use. It fails
// if one cannot be read, or on a blend mode other than normal, add, multiply or screen.
func NewTilemap(l *level.Level, config TilemapConfig) (*Tilemap, error) {
	m := &Tilemap{level: l, images: map[*level.Image]*ebiten.Image{}, layers: map[*level.Layer]*layerArt{}}
	if !slices.ContainsFunc(l.Layers, func(layer *level.Layer) bool { return layer.Kind == level.TileLayer }) {
		m.cellColor = config.CellColor
		if m.cellColor == nil {
			m.cellColor = m.plainColor
		}
	}
	for _, layer := range l.Layers {
		m.layers[layer] = nil
		if layer.Visible && layer.Opacity > 0 {
			var err error
			m.layers[layer], err = m.prepare(layer)
			if err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// Draw draws the background and then every layer.
func (m *Tilemap) Draw(dst *ebiten.Image, camera *Camera, elapsed time.Duration) {
	m.draw(dst, camera, elapsed)
}

func (m *Tilemap) draw(dst canvas, camera *Camera, elapsed time.Duration) {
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
// A batch has only the normal blend mode.
func (m *Tilemap) AddLayer(b *Batch, layer *level.Layer, batchLayer int, elapsed time.Duration) {
	b.mustHaveBegun()
	if art := m.art(layer); art != nil {
		m.walk(layer, art, b.view, elapsed, quadSink{batch: b, batchLayer: batchLayer})
	}
}

func (m *Tilemap) drawLayer(dst canvas, camera *Camera, layer *level.Layer, elapsed time.Duration) {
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

func (m *Tilemap) drawBackground(dst canvas, camera *Camera) {
	view := camera.projection()
	cells := m.cellsIn(view.visible())
	fill := func(r image.Rectangle, c color.NRGBA) {
		if c.A > 0 && !r.Empty() {
			q := flatQuad(c)
			q.setBox(view.pixel(pointVec(r.Min)), view.pixel(pointVec(r.Max)))
			m.painter.paint(&q)
		}
	}
	m.painter.begin(dst, ebiten.BlendSourceOver)
	fill(cells, m.level.Background)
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

var blendModes = map[string]ebiten.Blend{
	"normal":   ebiten.BlendSourceOver,
	"add":      ebiten.BlendLighter,
	"multiply": blendColors(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorOneMinusSourceAlpha),
	"screen":   blendColors(ebiten.BlendFactorOne, ebiten.BlendFactorOneMinusSourceColor),
}

func blendColors(source, destination ebiten.BlendFactor) ebiten.Blend {
	blend := ebiten.BlendSourceOver
	blend.BlendFactorSourceRGB, blend.BlendFactorDestinationRGB = source, destination
	return blend
}

func (m *Tilemap) prepare(layer *level.Layer) (*layerArt, error) {
	blend, known := blendModes[layer.Blend]
	if !known {
		return nil, fmt.Errorf("layer %q: blend mode %q cannot be drawn; in Tiled, set it to Normal, Add, Multiply or Screen", layer.Name, layer.Blend)
	}
	art := &layerArt{blend: blend, tint: Tint(layer.Tint)}
	art.tint.ScaleAlpha(float32(layer.Opacity))
	if layer.Image != nil {
		img, err := layer.Image.Decode()
		if err != nil {
			return nil, err
		}
		if !img.Bounds().Empty() {
			art.picture = ebiten.NewImageFromImage(repeated(img, layer.RepeatX, layer.RepeatY))
		}
	}
	for _, t := range m.tilesOf(layer) {
		for _, flip := range []level.Flip{0, level.FlipDiagonal} {
			box := tileBox(t, flip, nav.Cell{})
			art.reach = geom.R(min(art.reach.Min.X, box.Min.X), min(art.reach.Min.Y, box.Min.Y), max(art.reach.Max.X, box.Max.X), max(art.reach.Max.Y, box.Max.Y))
		}
		if m.images[t.Image] == nil {
			img, err := t.Image.Decode()
			if err != nil {
				return nil, err
			}
			m.images[t.Image] = ebiten.NewImageFromImage(img)
		}
	}
	return art, nil
}

// tilesOf returns the tiles that a layer can show, animation frames included.
func (m *Tilemap) tilesOf(layer *level.Layer) []*level.Tile {
	var tiles []*level.Tile
	seen := map[*level.Tile]bool{nil: true}
	use := func(t *level.Tile) {
		if !seen[t] {
			seen[t] = true
			tiles = append(tiles, t)
			for _, f := range t.Frames {
				tiles = append(tiles, f.Tile)
			}
		}
	}
	for _, o := range layer.Objects {
		if o.Visible {
			use(o.Tile)
		}
	}
	for y := 0; layer.TileCount() > 0 && y < m.level.Height; y++ {
		for x := range m.level.Width {
			t, _ := layer.At(nav.Cell{X: x, Y: y})
			use(t)
		}
	}
	return tiles
}

// repeated returns img, copied along the axes on which it repeats until it is
// large enough that a screen needs few of it.
func repeated(img image.Image, alongX, alongY bool) image.Image {
	const enough = 256
	size := img.Bounds().Size()
	total := size
	if alongX {
		total.X *= (enough + size.X - 1) / size.X
	}
	if alongY {
		total.Y *= (enough + size.Y - 1) / size.Y
	}
	if total == size {
		return img
	}
	large := image.NewRGBA(image.Rectangle{Max: total})
	for y := 0; y < total.Y; y += size.Y {
		for x := 0; x < total.X; x += size.X {
			draw.Draw(large, image.Rect(x, y, x+size.X, y+size.Y), img, img.Bounds().Min, draw.Src)
		}
	}
	return large
}
