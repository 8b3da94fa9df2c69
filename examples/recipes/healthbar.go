package recipes

import (
	"image/color"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// FullHealth is that of one who is not hurt.
const FullHealth = 10

var (
	living = ecs.NewQuery1(Health)
	red    = color.NRGBA{R: 230, G: 60, B: 60, A: 255}
)

// DrawHealth draws a bar over each who is hurt, and the hero's in the screen's corner.
func DrawHealth(f *host.Frame, hero ecs.Entity) {
	living.Each(f.World, func(e ecs.Entity, health *int) {
		share := float64(*health) / FullHealth
		if share < 1 {
			f.WorldBar(geom.R(-.5, -1.7, .5, -1.5).Add(f.Position(e)), share, red)
		}
		if e == hero {
			f.Bar(f.Place(geom.V(0, 0), geom.V(160, 16)), share, red)
		}
	})
}
