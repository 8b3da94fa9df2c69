package view

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

// overhead is the name of a level's layer that units pass under.
const overhead = "treetops"

// terrain draws a level, and lends the village's tiles to one that has no layers.
type terrain struct {
	level                        *level.Level
	tilemap                      *host.Tilemap
	ground, wall, thicket, water host.Sprite
}

func newTerrain(l *level.Level) (*terrain, error) {
	// The village's art is seen from above, so it also stands in for a level that is not.
	if l.Orientation != level.Orthogonal {
		l = &level.Level{Width: l.Width, Height: l.Height, TileSize: image.Pt(texels, texels), Grid: l.Grid}
	}
	tilemap, err := host.NewTilemap(l, host.TilemapConfig{Omit: village.Spawns})
	if err != nil {
		return nil, err
	}
	tiles, err := loadImage(assets.FS(), "terrain.png")
	if err != nil {
		return nil, err
	}
	sheet := host.Sheet{Image: ebiten.NewImageFromImage(tiles), FrameSize: image.Pt(texels, texels)}
	return &terrain{l, tilemap, sheet.Sprite(0), sheet.Sprite(1), sheet.Sprite(2), sheet.Sprite(3)}, nil
}

func (t *terrain) draw(f *host.Frame) {
	if len(t.level.Layers) == 0 && f.Camera.Zoom() >= 1 { // from farther off, plain colours are clearer
		t.addTiles(f)
		return
	}
	f.Rect(t.level.Bounds(), layerTiles, bare) // shows the level's extent where it has no tiles
	f.Draw(f.Screen)
	f.Begin(f.Camera)
	t.tilemap.DrawBackground(f.Screen, f.Camera)
	for _, layer := range t.level.Layers {
		if layer.Name == overhead {
			t.tilemap.AddLayer(&f.Batch, layer, layerOverhead, f.Time)
		} else {
			t.tilemap.DrawLayer(f.Screen, f.Camera, layer, f.Time)
		}
	}
}

func (t *terrain) addTiles(f *host.Frame) {
	lo, hi := t.level.Bounds().Clamp(f.Camera.Visible().Min), t.level.Bounds().Clamp(f.Camera.Visible().Max)
	for y := math.Floor(lo.Y); y < hi.Y; y++ {
		for x := math.Floor(lo.X); x < hi.X; x++ {
			f.Add(t.tile(nav.CellAt(geom.V(x, y))), host.Placement{Pos: geom.V(x, y), Layer: layerTiles})
		}
	}
}

func (t *terrain) tile(c nav.Cell) host.Sprite {
	switch terrain := t.level.Terrain(c); {
	case terrain == 'T':
		return t.thicket
	case terrain == 'W':
		return t.water
	case t.level.Grid.Blocked(c):
		return t.wall
	}
	return t.ground
}
