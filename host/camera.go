package host

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// CameraConfig sets up a Camera. A zero field takes its default.
type CameraConfig struct {
	// CellSize is the pixels to a cell at zoom 1 and scale 1, usually the
	// level's TileSize. The default is 16 by 16.
	CellSize image.Point
	// Zoom is the zoom to start at, 1 by default.
	Zoom float64
	// MinZoom and MaxZoom limit the zoom. They are 0.25 and 8 by default.
	MinZoom, MaxZoom float64
	// Bounds is the part of the world that the view stays within, usually the
	// level's Bounds. By default the view goes anywhere.
	Bounds geom.Rect
	// Fit zooms so that all of Bounds shows, within the limits, whenever the
	// viewport or the bounds change. It suits a game on one screen.
	Fit bool
	// FollowHalfLife is how long Follow takes to halve the distance to its
	// target, 100 ms by default.
	FollowHalfLife time.Duration
}

// Camera maps the world, in cells, to the screen, in pixels. It is no part of
// the simulation.
//
// The picture moves by whole pixels, so tiles neither part nor shimmer at any
// zoom. An argument that is not finite leaves the camera as it is.
type Camera struct {
	config   CameraConfig
	center   geom.Vec
	zoom     float64
	viewport image.Rectangle
	scale    float64
}

// NewCamera returns a camera at the centre of its bounds. It sees nothing until SetViewport.
func NewCamera(config CameraConfig) *Camera {
	config.CellSize = cmp.Or(config.CellSize, image.Pt(16, 16))
	config.MinZoom = cmp.Or(config.MinZoom, min(.25, cmp.Or(config.MaxZoom, 1)))
	config.MaxZoom = cmp.Or(config.MaxZoom, max(8, config.MinZoom))
	config.FollowHalfLife = cmp.Or(config.FollowHalfLife, 100*time.Millisecond)
	valid := config.CellSize.X > 0 && config.CellSize.Y > 0 && config.FollowHalfLife > 0 &&
		positive(config.MinZoom) && config.MinZoom <= config.MaxZoom && positive(cmp.Or(config.Zoom, 1))
	if !valid {
		panic(fmt.Sprintf("host: NewCamera: bad config %+v; use positive values, with MinZoom at most MaxZoom", config))
	}
	c := &Camera{config: config, center: config.Bounds.Center(), scale: 1}
	c.SetZoom(cmp.Or(config.Zoom, 1))
	return c
}

func positive(v float64) bool { return v > 0 && v <= math.MaxFloat64 }

// SetViewport gives the pixels that the camera fills, usually the screen's
// Bounds, and the display's scale factor, by which it enlarges the world.
func (c *Camera) SetViewport(viewport image.Rectangle, scale float64) {
	if !positive(scale) {
		scale = c.scale
	}
	if viewport != c.viewport || scale != c.scale {
		c.viewport, c.scale = viewport, scale
		c.reframe()
	}
}

func (c *Camera) reframe() {
	if c.config.Fit && !c.config.Bounds.Empty() && !c.viewport.Empty() {
		room, cell, size := pointVec(c.viewport.Size()), c.CellSize(), c.config.Bounds.Size()
		c.SetZoom(c.zoom * min(room.X/(cell.X*size.X), room.Y/(cell.Y*size.Y)))
	}
	c.MoveTo(c.center)
}

// Viewport returns the pixels that the camera fills.
func (c *Camera) Viewport() image.Rectangle { return c.viewport }

// SetBounds keeps the view within bounds, or centred on them along an axis
// where it is the larger. An empty rectangle frees it.
func (c *Camera) SetBounds(bounds geom.Rect) {
	c.config.Bounds = bounds
	c.reframe()
}

// Center returns the point of the world in the middle of the viewport.
func (c *Camera) Center() geom.Vec { return c.center }

// MoveTo centres the view on p at once, as far as the bounds allow.
func (c *Camera) MoveTo(p geom.Vec) {
	if p.Finite() {
		c.center = c.confined(p)
	}
}

// Follow moves the view toward target by as much as elapsed, the time since the
// last frame, allows. It is equally fast at every frame rate.
func (c *Camera) Follow(target geom.Vec, elapsed time.Duration) {
	if target.Finite() && elapsed > 0 {
		c.MoveTo(c.center.Lerp(c.confined(target), 1-math.Exp2(-float64(elapsed)/float64(c.config.FollowHalfLife))))
	}
}

// Pan moves the view by a distance in screen pixels. To drag the world with the
// cursor, pass the cursor's last position minus its present one.
func (c *Camera) Pan(pixels geom.Vec) {
	cell := c.CellSize()
	c.MoveTo(c.center.Add(geom.V(pixels.X/cell.X, pixels.Y/cell.Y)))
}

// Zoom returns the magnification: larger is closer.
func (c *Camera) Zoom() float64 { return c.zoom }

// SetZoom zooms about the middle of the viewport, within the limits.
func (c *Camera) SetZoom(zoom float64) {
	c.zoomAbout(geom.Vec{}, zoom)
}

// ZoomAt multiplies the zoom by factor, within the limits. What is under the
// screen point stays there, as far as the bounds allow.
func (c *Camera) ZoomAt(screen geom.Vec, factor float64) {
	c.zoomAbout(screen.Sub(c.middle()), c.zoom*factor)
}

func (c *Camera) zoomAbout(fromMiddle geom.Vec, zoom float64) {
	if math.IsNaN(zoom) || math.IsInf(zoom, 0) || !fromMiddle.Finite() {
		return
	}
	before := c.zoom
	c.zoom = min(max(zoom, c.config.MinZoom), c.config.MaxZoom)
	if before != 0 {
		c.Pan(fromMiddle.Scale(c.zoom/before - 1))
	}
}

// CellSize returns the screen pixels to a cell at the present zoom and scale.
func (c *Camera) CellSize() geom.Vec {
	return pointVec(c.config.CellSize).Scale(c.zoom * c.scale)
}

// Visible returns the part of the world that the viewport shows.
func (c *Camera) Visible() geom.Rect { return c.projection().visible() }

// ToScreen returns where a point of the world is drawn, to within half a pixel.
func (c *Camera) ToScreen(world geom.Vec) geom.Vec {
	p := c.projection()
	return geom.V(world.X*p.cell.X, world.Y*p.cell.Y).Add(p.origin)
}

// ToWorld returns the point of the world under a screen point. It undoes ToScreen.
func (c *Camera) ToWorld(screen geom.Vec) geom.Vec { return c.projection().toWorld(screen) }

func (c *Camera) middle() geom.Vec {
	return pointVec(c.viewport.Min.Add(c.viewport.Max)).Scale(.5)
}

func (c *Camera) confined(p geom.Vec) geom.Vec {
	bounds := c.config.Bounds
	if bounds.Empty() {
		return p
	}
	confine := func(v, lo, hi, half float64) float64 {
		if hi-lo <= 2*half {
			return (lo + hi) / 2
		}
		return min(max(v, lo+half), hi-half)
	}
	cell, half := c.CellSize(), pointVec(c.viewport.Size()).Scale(.5)
	return geom.V(confine(p.X, bounds.Min.X, bounds.Max.X, half.X/cell.X), confine(p.Y, bounds.Min.Y, bounds.Max.Y, half.Y/cell.Y))
}

func (c *Camera) projection() projection {
	if c.scale == 0 {
		panic("host: a Camera was not set up; make it with NewCamera")
	}
	p := projection{
		cell: c.CellSize(), origin: c.middle(), scale: c.scale,
		screen: geom.Rect{Min: pointVec(c.viewport.Min), Max: pointVec(c.viewport.Max)},
	}
	p.origin = geom.V(whole(p.origin.X-c.center.X*p.cell.X), whole(p.origin.Y-c.center.Y*p.cell.Y))
	return p
}

// projection is a camera's mapping for one frame.
//
// A point is rounded to a pixel before the whole-pixel origin is added. So
// neighbours share an edge exactly, and nothing changes size as the view moves.
type projection struct {
	cell, origin geom.Vec
	screen       geom.Rect
	scale        float64
}

func (p projection) pixel(world geom.Vec) geom.Vec {
	return geom.Vec{X: whole(float64(world.X*p.cell.X)) + p.origin.X, Y: whole(float64(world.Y*p.cell.Y)) + p.origin.Y}
}

func (p projection) toWorld(screen geom.Vec) geom.Vec {
	return geom.V((screen.X-p.origin.X)/p.cell.X, (screen.Y-p.origin.Y)/p.cell.Y)
}

func (p projection) visible() geom.Rect {
	return geom.Rect{Min: p.toWorld(p.screen.Min), Max: p.toWorld(p.screen.Max)}
}

// shows reports whether any of the pixels from lo to hi are on the screen. It is false for NaN.
func (p *projection) shows(lo, hi geom.Vec) bool {
	return lo.X < p.screen.Max.X && hi.X > p.screen.Min.X && lo.Y < p.screen.Max.Y && hi.Y > p.screen.Min.Y
}

func whole(v float64) float64 { return math.Floor(v + .5) }

func pointVec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }
