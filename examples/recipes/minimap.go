package recipes

import (
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/systems"
)

// A Minimap shows a whole level. List the control "minimap" in Config.Keys, with no keys.
type Minimap struct {
	tiles  *host.Tilemap
	camera *host.Camera
}

// NewMinimap returns one for a level.
func NewMinimap(l *level.Level, tiles *host.Tilemap) *Minimap {
	return &Minimap{tiles, host.NewCamera(host.CameraConfig{CellSize: l.TileSize, Bounds: l.Bounds(), Fit: true})}
}

// Update moves the game's camera to where the minimap is pressed.
func (m *Minimap) Update(h *host.Host) {
	if h.Input().Held("minimap") {
		h.Camera().MoveTo(h.Input().CursorWorld())
	}
}

// Draw draws the map, the units that the player sees, the fog, and what the game's camera shows.
func (m *Minimap) Draw(f *host.Frame) {
	seen, area := f.Camera.Visible(), f.Card(f.Place(geom.V(0, 1), geom.V(160, 112)))
	f.View("minimap", m.camera, area, func(f *host.Frame) {
		m.tiles.Draw(f.Screen, f.Camera, f.Time)
		for e := range living.Entities(f.World) {
			if at := f.Position(e); systems.Sees(f.World, f.Player(), at) {
				f.Dot(at, .7, 0, red)
			}
		}
		host.DrawFog(f, f.Player())
		f.Outline(seen, 1, 0, color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	})
}
