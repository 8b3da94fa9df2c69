package host

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// A Frame is one picture in the making. It is valid until [Config.Draw] returns.
//
// From the bottom up it holds what is drawn straight onto Screen, such as a
// [Tilemap]; the sprites and shapes of its [Batch], placed in cells; and text
// and panels, placed in points from the top left corner.
type Frame struct {
	Batch
	World  *ecs.World
	Camera *Camera
	Screen *ebiten.Image
	// Size is the screen's, in points, and Scale is the pixels to a point.
	Size  geom.Vec
	Scale float64
	// Fraction is where the picture lies between the last two ticks, from 0 to 1.
	Fraction float64
	// Time is the game's time at Fraction. Animate by it, and the animation
	// pauses and rewinds with the game.
	Time time.Duration

	bounds  image.Rectangle // of all that the host draws on
	overlay *inspector      // yet to be drawn, between the world and the HUD
	hud     []hudItem
	printed float64 // the height of Printf's lines
	panels  []image.Rectangle
	buttons []button
}

// Position returns where to draw an entity: between its last two positions,
// or at the new one after a teleport, a spawn or a restore. It is zero for an
// entity without a [systems.Position].
func (f *Frame) Position(e ecs.Entity) geom.Vec {
	at, _ := positionOf(f.World, e, f.Fraction)
	return at
}

// Flush draws all that has been added so far. Call it before drawing onto
// Screen what must lie on top, such as a UI toolkit's widgets.
func (f *Frame) Flush() {
	if f.overlay != nil {
		f.overlay.drawOverlay(f)
		f.overlay = nil
	}
	f.Draw(f.Screen)
	f.Begin(f.Camera)
	f.drawHUD()
	clear(f.hud)
	f.hud = f.hud[:0]
}

func (f *Frame) reset(h *Host, bounds image.Rectangle) {
	f.World, f.Camera, f.Scale, f.Fraction, f.bounds = h.world, h.camera, h.scale, h.loop.Fraction(), bounds
	f.Size = pointVec(bounds.Size()).Scale(1 / f.Scale)
	f.Time = max(systems.Duration(f.World, f.World.Tick())-time.Duration((1-f.Fraction)*f.World.Delta()*float64(time.Second)), 0)
	f.printed, f.panels, f.buttons = 0, f.panels[:0], f.buttons[:0]
}

func (f *Frame) begin(screen *ebiten.Image, part image.Rectangle) {
	f.Screen = screen
	if part != screen.Bounds() {
		f.Screen = screen.SubImage(part).(*ebiten.Image)
	}
	f.Size = pointVec(part.Size()).Scale(1 / f.Scale)
	f.Begin(f.Camera)
}

func (f *Frame) pixel(point geom.Vec) image.Point {
	return f.bounds.Min.Add(image.Pt(int(whole(point.X*f.Scale)), int(whole(point.Y*f.Scale))))
}

func (f *Frame) pixels(r geom.Rect) image.Rectangle {
	return image.Rectangle{Min: f.pixel(r.Min), Max: f.pixel(r.Max)}
}

func (f *Frame) point(pixel geom.Vec) geom.Vec {
	if f.Scale == 0 {
		return pixel
	}
	return pixel.Sub(pointVec(f.bounds.Min)).Scale(1 / f.Scale)
}

// covers reports whether a pixel shows anything but the world.
func (f *Frame) covers(pixel image.Point) bool {
	return !f.bounds.Empty() && !pixel.In(f.bounds) || slices.ContainsFunc(f.panels, pixel.In)
}
