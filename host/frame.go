package host

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
)

// A Frame is one picture in the making. It is valid until [Config.Draw] returns.
//
// From the bottom up it holds what is drawn straight onto Screen, such as a
// [Tilemap]; the sprites and shapes of its [Batch], placed in cells; and the HUD's
// text, pictures and buttons, placed in points from the top left corner.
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
	// pauses, freezes and rewinds with the game.
	Time time.Duration
	// RealTime has run since the host began to play this game, whatever the game does.
	// Animate a title screen or a menu's backdrop by it.
	RealTime time.Duration

	host         *Host
	worldPending bool // the particles and the inspector's marks are yet to be added
	hud          drawing.HUD
	glides       glides
	lighting     drawing.Lighting
	fogs         map[events.Player]*drawing.Fog
}

// Position returns where to draw an entity: between its last two positions,
// or at the new one after a teleport, a spawn or a restore. In a match it
// glides over corrections. It is zero for an entity without a [systems.Position].
func (f *Frame) Position(e ecs.Entity) geom.Vec { return f.host.position(f.World, e, f.Fraction) }

func (h *Host) position(w *ecs.World, e ecs.Entity, fraction float64) geom.Vec {
	if l := locationOf(w, e); l != nil {
		return l.Interpolated(w, fraction).Add(h.offset(e))
	}
	return geom.Vec{}
}

// Flush draws all that has been added so far. Call it before drawing onto
// Screen what must lie on top, such as a UI toolkit's widgets. A frame's first
// Flush draws the host's particles too.
func (f *Frame) Flush() {
	if f.worldPending {
		f.worldPending = false
		f.host.particles.AddTo(&f.Batch)
		f.host.drawOverlay(f)
	}
	f.Draw(f.Screen)
	drawing.BeginLive(&f.Batch, f.Camera)
	f.hud.Draw(f.Screen)
}

func (f *Frame) reset(h *Host, bounds image.Rectangle) {
	now := h.now()
	f.host, f.World, f.Camera, f.Scale = h, h.world, h.camera, h.scale
	f.Fraction, f.Time, f.RealTime = now.fraction, now.time, h.realTime
	f.Size = f.points(bounds)
	f.glides.nextFrame()
	f.hud.Begin(bounds, h.scale, &h.config.Theme)
	drawing.SetTime(&f.Batch, f.Time)
	f.hud.Pointer = h.input.Pointer()
}

func (f *Frame) begin(screen *ebiten.Image, part image.Rectangle) {
	f.Screen = screen
	if part != screen.Bounds() {
		f.Screen = screen.SubImage(part).(*ebiten.Image)
	}
	f.Size = f.points(part)
	f.hud.Reset(geom.Rect{Max: f.Size})
	drawing.BeginLive(&f.Batch, f.Camera)
}

// beginWorld readies the frame for the world as its Camera sees it.
func (f *Frame) beginWorld() {
	drawing.BeginLive(&f.Batch, f.Camera)
	f.worldPending = true
}

// points returns the size of a part of the screen.
func (f *Frame) points(part image.Rectangle) geom.Vec {
	return geom.V(float64(part.Dx()), float64(part.Dy())).Scale(1 / f.Scale)
}
