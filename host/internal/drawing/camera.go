package drawing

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
	// MinZoom and MaxZoom limit the zoom. They are 0.25 and 8 by default, and with
	// Fit there is no least.
	MinZoom, MaxZoom float64
	// Bounds is the part of the world that the view stays within, usually the
	// level's Bounds. By default the view goes anywhere.
	Bounds geom.Rect
	// Fit zooms so that all of Bounds shows, within the limits, whenever the
	// viewport or the bounds change. It suits a game on one screen.
	Fit bool
	// FitSize is Fit for a view that scrolls: at least this many cells show,
	// across and down, in a window of any shape.
	FitSize geom.Vec
	// PixelPerfect is for pixel art. It rounds the magnification down to a whole
	// number, at least 1, and keeps the view and all positions on the art's pixels.
	PixelPerfect bool
	// DeadZone is the size, in cells, of a box in the middle of the view within
	// which Follow lets its target move freely.
	DeadZone geom.Vec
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

	target       geom.Vec // of the last Follow
	followOffset geom.Vec // in steps: what Follow adds to the picture's place to keep its target still
	shake        shake
	moves        uint64 // counts the changes that a projection must follow
}

var defaultCellSize = image.Pt(16, 16)

// NewCamera returns a camera at the centre of its bounds. It sees nothing until SetViewport.
func NewCamera(config CameraConfig) *Camera {
	config.CellSize = cmp.Or(config.CellSize, defaultCellSize)
	if config.Fit {
		config.MinZoom = cmp.Or(config.MinZoom, 1e-4)
	}
	config.MinZoom = cmp.Or(config.MinZoom, min(.25, cmp.Or(config.MaxZoom, 1)))
	config.MaxZoom = cmp.Or(config.MaxZoom, max(8, config.MinZoom))
	config.FollowHalfLife = cmp.Or(config.FollowHalfLife, 100*time.Millisecond)
	valid := config.CellSize.X > 0 && config.CellSize.Y > 0 && config.FollowHalfLife > 0 &&
		positive(config.MinZoom) && config.MinZoom <= config.MaxZoom && positive(cmp.Or(config.Zoom, 1)) &&
		min(config.DeadZone.X, config.DeadZone.Y, config.FitSize.X, config.FitSize.Y) >= 0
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
		c.viewport, c.scale, c.followOffset = viewport, scale, geom.Vec{}
		c.reframe()
	}
}

func (c *Camera) reframe() {
	size := c.config.FitSize
	if c.config.Fit && !c.config.Bounds.Empty() {
		size = c.config.Bounds.Size()
	}
	if size != (geom.Vec{}) && !c.viewport.Empty() {
		room, cell := pointVec(c.viewport.Size()), pointVec(c.config.CellSize).Scale(c.zoom*c.scale)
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
	c.moves++
	if p.Finite() && c.confined(p) != c.center {
		c.center, c.followOffset = c.confined(p), geom.Vec{}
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
	first, before := c.zoom == 0, c.magnification()
	c.zoom = min(max(zoom, c.config.MinZoom), c.config.MaxZoom)
	if c.magnification() != before {
		c.followOffset = geom.Vec{}
	}
	if !first {
		c.Pan(fromMiddle.Scale(c.magnification()/before - 1))
	}
}

// magnification returns the screen pixels to one of the art's.
func (c *Camera) magnification() float64 {
	if c.config.PixelPerfect {
		return max(math.Floor(c.zoom*c.scale+tolerance), 1)
	}
	return c.zoom * c.scale
}

// CellSize returns the screen pixels to a cell at the present zoom and scale.
func (c *Camera) CellSize() geom.Vec { return pointVec(c.config.CellSize).Scale(c.magnification()) }

// Visible returns the part of the world that the viewport shows.
func (c *Camera) Visible() geom.Rect { return c.projection().visible() }

// ToScreen returns where a point of the world is drawn, to within half a pixel,
// or with PixelPerfect half of one of the art's.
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
