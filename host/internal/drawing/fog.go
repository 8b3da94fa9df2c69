package drawing

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// A Fog is the picture of one team's, with a texel for each cell. The zero value is ready.
type Fog struct {
	image  *ebiten.Image
	pixels []byte
	stamps [2]uint64
}

// How much of the picture fog hides.
const unexplored, unseen = 0xff, 0x88

// DrawFog covers the cells of a map, but for those that are blocked in seen, and in part those in explored.
func DrawFog(screen *ebiten.Image, f *Fog, camera *Camera, m *nav.Map, seen, explored *nav.Grid) {
	cells := image.Rect(0, 0, m.Width(), m.Height())
	if cells.Empty() {
		return
	}
	if stamps := [2]uint64{seen.Stamp(), explored.Stamp()}; f.image == nil || f.image.Bounds() != cells.Inset(-1) || stamps != f.stamps {
		f.stamps = stamps
		f.paint(cells, seen, explored)
	}
	view := camera.projection()
	var corners [4]ebiten.Vertex
	for i, corner := range cornersOf(geom.Rect{Max: pointVec(cells.Max)}) {
		at := view.pixel(times(corner, m.CellSize()))
		corners[i] = ebiten.Vertex{DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(corner.X), SrcY: float32(corner.Y), ColorA: 1}
	}
	screen.DrawTriangles32(corners[:], []uint32{0, 1, 2, 0, 2, 3}, f.image, &ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true})
}

// paint repeats the edge's cells beyond it, for the filter that softens the fog.
func (f *Fog) paint(cells image.Rectangle, seen, explored *nav.Grid) {
	area := cells.Inset(-1)
	if f.image == nil || f.image.Bounds() != area {
		f.image = ebiten.NewImageWithOptions(area, nil)
	}
	f.pixels = slices.Grow(f.pixels[:0], 4*area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c, cover := nav.Cell{X: min(max(x, 0), cells.Max.X-1), Y: min(max(y, 0), cells.Max.Y-1)}, byte(unexplored)
			if seen.Contains(c) && seen.Blocked(c) {
				cover = 0
			} else if explored.Contains(c) && explored.Blocked(c) {
				cover = unseen
			}
			f.pixels = append(f.pixels, 0, 0, 0, cover)
		}
	}
	f.image.WritePixels(f.pixels)
}
