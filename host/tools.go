//go:build !tickwork_release

package host

import (
	"image/color"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/inspector"
	"github.com/tickwork/tickwork/host/internal/timeline"
	"github.com/tickwork/tickwork/host/internal/ui"
)

const hasTools = true

type inspectorTool = inspector.Inspector

func (h *Host) newInspector() *inspectorTool { return inspector.New(h.world, editor{h}) }

// Inspect opens the inspector on an entity. [ecs.None] closes it.
func (h *Host) Inspect(e ecs.Entity) {
	h.inspector.Choose(e)
	h.inspector.SetOpen(e != ecs.None && !h.config.NoTools, ecs.None)
}

// updateTools gives the tools their keys and the wheel.
func (h *Host) updateTools() {
	in := &h.input
	h.inspector.FinishEdit()
	if pressed, _ := in.Take(ToggleInspector); pressed {
		h.inspector.SetOpen(!h.inspector.IsOpen(), h.follower.entity)
	}
	if h.inspector.IsOpen() {
		if pressed, _ := in.Take(Pick); pressed {
			h.inspector.Pick(in.CursorWorld(), h.camera.CellSize().X/h.scale)
		}
		h.inspector.Scroll(in.Pointer())
	}
	if h.timeline == nil {
		return
	}
	on := func(c Control, act func()) {
		if pressed, onScreen := in.Take(c); pressed {
			h.timelineOpen = h.timelineOpen || !onScreen // or it would push the button from under the finger
			act()
		}
	}
	on(TogglePause, h.timeline.TogglePause)
	on(StepOnce, h.timeline.Step)
	on(Slower, h.timeline.Slower)
	on(Faster, h.timeline.Faster)
	if pressed, _ := in.Take(ToggleTimeline); pressed {
		h.timelineOpen = !h.timelineOpen
	}
	if pressed, _ := in.Take(SaveRecording); pressed {
		h.saveRecording()
	}
	h.timeline.Drag(in.Pointer())
}

// toolAreas divides the screen, in points. A closed tool's area is zero.
type toolAreas struct{ game, inspector, timeline geom.Rect }

func (h *Host) layOut(size geom.Vec) toolAreas {
	a := toolAreas{game: geom.Rect{Max: size}}
	if h.timeline != nil && (h.timelineOpen || h.inspector.IsOpen()) {
		a.game.Max.Y -= timeline.Height(size.X)
		a.timeline = geom.Rect{Min: geom.V(0, a.game.Max.Y), Max: size}
	}
	if h.inspector.IsOpen() {
		a.game.Max.X -= inspector.Width(size.X)
		a.inspector = geom.Rect{Min: geom.V(a.game.Max.X, 0), Max: geom.V(size.X, a.game.Max.Y)}
	}
	return a
}

func (h *Host) drawTools(f *Frame, areas toolAreas) {
	if !areas.inspector.Empty() {
		h.inspector.Draw(f.surface(), areas.inspector)
	}
	if !areas.timeline.Empty() {
		h.timeline.Draw(f.surface(), areas.timeline, func() {
			h.timelineOpen = false
			h.inspector.SetOpen(false, ecs.None)
		})
	}
}

func (h *Host) drawOverlay(f *Frame) {
	if h.inspector.IsOpen() && f.Camera == h.camera {
		h.inspector.DrawOverlay(overlayCanvas{f})
	}
}

// overlayCanvas is a frame as an overlay.Canvas.
type overlayCanvas struct{ f *Frame }

func (c overlayCanvas) Visible() geom.Rect                { return c.f.Camera.Visible() }
func (c overlayCanvas) CellWidth() float64                { return c.f.Camera.CellSize().X / c.f.Scale }
func (c overlayCanvas) Chosen() ecs.Entity                { return c.f.host.inspector.Chosen() }
func (c overlayCanvas) Position(e ecs.Entity) geom.Vec    { return c.f.Position(e) }
func (c overlayCanvas) Rect(r geom.Rect, ink color.NRGBA) { c.f.Rect(r, math.MaxInt32, ink) }

func (c overlayCanvas) Line(from, to geom.Vec, width float64, ink color.NRGBA) {
	c.f.Line(from, to, width, math.MaxInt32, ink)
}

// Label leaves out a text that would cover another, or be cut by the edge of the view.
func (c overlayCanvas) Label(text string, at geom.Vec) {
	f, style := c.f, TextStyle{Size: 11, Color: ui.Plain, Background: ui.Back, Anchor: geom.V(.5, 1)}
	foot, size := f.hud.Point(f.Camera.ToScreen(at)), f.Measure(text, style)
	area := geom.R(-size.X/2, -size.Y, size.X/2, 0).Add(foot)
	covers := func(t drawing.ShownText) bool { return t.Area.Overlaps(area) }
	if f.hud.Pixels(area).In(f.hud.Bounds) && !slices.ContainsFunc(f.hud.Texts, covers) {
		f.Text(text, foot, style)
	}
}
