package ui

import (
	"image"
	"slices"

	"github.com/tickwork/tickwork/geom"
)

// An Area is a part of the screen, in points, that takes clicks and touches from
// the world. With a Control or a Press it is a button, and else a panel.
type Area struct {
	geom.Rect
	// Control is held while the mouse or a finger is down on the area.
	Control string
	// Press is called when the mouse's button goes down on it, or a finger that landed on it is lifted there.
	Press func()
	// Shortcut is a control whose keys call Press too.
	Shortcut string
	// Explains is set if it has a tooltip.
	Explains bool
	// Camera makes it another view of the world. With no Control it hides nothing.
	Camera Camera
	// Drags has Press called as soon as a finger lands.
	Drags bool
	// AwaitsKey marks the one area on which a click may be bound to a control.
	AwaitsKey bool
	// Stick makes it the zone of the stick on the screen, which hides nothing from the mouse.
	Stick bool
	// Label is for tests to find it by.
	Label string
}

// A Camera maps between the world and the screen's pixels.
type Camera interface {
	ToWorld(pixel geom.Vec) geom.Vec
	ToScreen(world geom.Vec) geom.Vec
}

// Areas are all that a frame has drawn and that answers the player in the next.
type Areas struct {
	// Bounds are the pixels that the host draws on, and Scale is the pixels to a point.
	Bounds image.Rectangle
	Scale  float64
	// List goes from the bottom up.
	List []Area
	// Menu tells the page of a menu from every other. It is nil if none is on show.
	Menu any
	// Scrolls is set if a finger moves that page.
	Scrolls bool
}

// Clear removes all areas.
func (a *Areas) Clear() {
	clear(a.List)
	a.List, a.Menu, a.Scrolls = a.List[:0], nil, false
}

// Add puts an area on top.
func (a *Areas) Add(area Area) { a.List = append(a.List, area) }

// Point turns a pixel of the screen into points.
func (a *Areas) Point(pixel geom.Vec) geom.Vec {
	if a.Scale == 0 {
		return pixel
	}
	return pixel.Sub(geom.V(float64(a.Bounds.Min.X), float64(a.Bounds.Min.Y))).Scale(1 / a.Scale)
}

// Button returns the topmost button at a pixel, or else the zero Area. A panel
// does not hide it, so that a game can draw a button's look in any order.
func (a *Areas) Button(pixel geom.Vec) Area {
	for _, area := range slices.Backward(a.List) {
		if (area.Control != "" || area.Press != nil) && area.Contains(a.Point(pixel)) {
			return area
		}
	}
	return Area{}
}

// Stick returns the zone of the stick on the screen, which is empty if there is none.
func (a *Areas) Stick() geom.Rect {
	if i := slices.IndexFunc(a.List, func(area Area) bool { return area.Stick }); i >= 0 {
		return a.List[i].Rect
	}
	return geom.Rect{}
}

// Top returns the topmost area at a pixel but the stick's, or else the zero Area.
func (a *Areas) Top(pixel geom.Vec) Area {
	for _, area := range slices.Backward(a.List) {
		if !area.Stick && area.Contains(a.Point(pixel)) {
			return area
		}
	}
	return Area{}
}

// Cover reports whether a pixel shows anything but the world.
func (a *Areas) Cover(pixel geom.Vec) bool {
	outside := !a.Bounds.Empty() && !image.Pt(int(pixel.X), int(pixel.Y)).In(a.Bounds)
	top := a.Top(pixel)
	return outside || !top.Empty() && (top.Camera == nil || top.Control != "")
}

// A Target is what a press would reach. Those of two frames are equal if it is the same thing, whatever its label.
type Target struct {
	menu    any
	control string
	button  geom.Rect
	covered bool
}

// Target returns what a press at a pixel would reach.
func (a *Areas) Target(pixel geom.Vec) Target {
	button := a.Button(pixel)
	if button.Control != "" { // which may move about with what it belongs to
		button.Rect = geom.Rect{}
	}
	return Target{a.Menu, button.Control, button.Rect, a.Cover(pixel)}
}
