package host

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/systems"
)

// Camera maps the world, in cells, to the screen, in pixels. It is no part of the
// simulation. Its methods are told in full at [drawing.Camera]:
//
//   - Move it: MoveTo, Pan, Follow, SetBounds, Shake.
//   - Zoom: Zoom, SetZoom, ZoomAt.
//   - Ask: Center, Visible, CellSize, ToScreen, ToWorld.
//   - For a camera that no host keeps: SetViewport, Viewport, Advance.
type Camera = drawing.Camera

// CameraConfig sets up a [Camera]. A zero field takes its default: see [drawing.CameraConfig].
//
//   - How large: CellSize, Zoom, MinZoom, MaxZoom, or else Fit or FitSize. PixelPerfect is for pixel art.
//   - Where: Bounds. How it follows: DeadZone, FollowHalfLife.
type CameraConfig = drawing.CameraConfig

// NewCamera returns a camera at the centre of its bounds. It sees nothing until it has a viewport.
func NewCamera(config CameraConfig) *Camera { return drawing.NewCamera(config) }

// Batch collects one frame's sprites and shapes, and draws them by layer and then
// by y. A [Frame] is one. Its methods are told in full at [drawing.Batch]:
//
//   - A sprite: Add. Shapes: Rect, Outline, Line, Dot. A shader for a layer: ShadeLayer.
//   - For a batch of your own: Begin, Draw, Len.
type Batch = drawing.Batch

// Sprite is a picture with a size in the world: the part Source of an Image, its
// Size in cells, and the Origin that is put at its position. See [drawing.Sprite].
type Sprite = drawing.Sprite

// Sheet is an Image divided into frames of one FrameSize, with a Margin and Spacing.
// Sprite and Sprites return frames, of one Size and Origin. See [drawing.Sheet].
type Sheet = drawing.Sheet

// Animation is a sequence of Frames, each shown for FrameTime or for its own of
// Times, which may Loop. At returns the one to show. See [drawing.Animation].
type Animation = drawing.Animation

// Placement says where a sprite is drawn, by Pos and Layer, and how: FlipX, FlipY,
// Scale, Angle, Fade, Tint, Blend, Flash, Outline and Shader. See [drawing.Placement].
type Placement = drawing.Placement

// A Scaling multiplies a width and a height. The zero value changes nothing.
type Scaling = drawing.Scaling

// Scale returns the scaling by x across and y down. At 0 nothing is drawn, and
// below 0 a sprite is mirrored.
func Scale(x, y float64) Scaling { return drawing.Scale(x, y) }

// Tint returns the scale that multiplies a sprite's colours and opacity by c.
func Tint(c color.NRGBA) ebiten.ColorScale { return drawing.Tint(c) }

// Tilemap draws a level's visible layers. Draw does it all. To put sprites among the
// layers, call DrawBackground, and then DrawLayer or AddLayer for each. See [drawing.Tilemap].
type Tilemap = drawing.Tilemap

// TilemapConfig sets up a [Tilemap]: CellColor colours a level that has no tiles, and
// Omit leaves out the objects that the game draws itself. See [drawing.TilemapConfig].
type TilemapConfig = drawing.TilemapConfig

// NewTilemap decodes the images that the level's visible layers use. It fails
// if one cannot be read, or on a blend mode other than normal, add, multiply or screen.
// With that error it still returns a Tilemap, which draws all the rest.
func NewTilemap(l *level.Level, config TilemapConfig) (*Tilemap, error) {
	return drawing.NewTilemap(l, config)
}

// A Burst describes particles that fly from a point. A zero field takes its default: see [drawing.Burst].
//
//   - How many, and for how long: Count, Life.
//   - Their flight: Area, Speed, Angle, Spread, Gravity, Spin.
//   - Their look: Frames or Size, Shrink, Color, EndColor, Layer, Blend.
type Burst = drawing.Burst

// Particles are sparks, smoke and dust, and no part of the simulation. Emit starts a
// [Burst], Stream keeps one up, and Clear removes all. Those of [Host.Particles] are
// moved and drawn by the host; for your own, call Advance and AddTo. See [drawing.Particles].
type Particles = drawing.Particles

// EmitOn starts a burst of the host's particles for each event of a type that no
// listener has stopped. It starts at the event's target, if that has a
// [systems.Position] or had one when it was despawned. Call it in [Config.Start].
func EmitOn[T any](h *Host, event events.Type[T], burst Burst) events.Subscription {
	locate := systems.Locator(h.world)
	return event.Observe(h.world, func(e events.Effect[T]) {
		if at, ok := locate(e.Target); ok && !e.Stopped {
			h.Particles().Emit(burst, at)
		}
	})
}
