// Package inspector is the host's tool that shows and edits any game's state.
package inspector

import (
	"fmt"
	"math"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

const (
	rowHeight   = 15
	margin      = 10
	minTabWidth = 53
	fullWidth   = 340
)

// pages lists the tabs. The first is the chosen entity's.
var pages = [...]struct {
	name     string
	describe func(*Inspector, *rows)
}{
	{"Entity", (*Inspector).describeEntity},
	{"World", (*Inspector).describeWorld},
	{"Data", (*Inspector).describeResources},
	{"Kinds", (*Inspector).describeKinds},
	{"Timers", (*Inspector).describeTimers},
	{"Events", (*Inspector).describeEvents},
	{"Systems", (*Inspector).describeSystems},
	{"Match", (*Inspector).describeMatch},
}

// An Inspector has no hook in the game while it is closed.
type Inspector struct {
	Editor Editor
	// Match, if set, gives the lines of a page on the match that is being played.
	Match func(line func(name, value string))

	world       *ecs.World
	open        bool
	page        int
	scroll      float64 // in rows
	chosen      ecs.Entity
	hideOverlay bool
	area        geom.Rect

	edit    *edit
	profile *profile
	trace   *trace
	rows    rows
}

// New returns a closed inspector.
func New(world *ecs.World, editor Editor) *Inspector { return &Inspector{world: world, Editor: editor} }

// Width returns the panel's width on a screen.
func Width(screen float64) float64 { return min(fullWidth, math.Floor(screen/2)) }

func (n *Inspector) core() *core.World { return (*core.World)(n.world) }

// IsOpen reports whether it is open.
func (n *Inspector) IsOpen() bool { return n.open }

// SetOpen opens or closes it. If the chosen entity is gone, it opens on
// fallback, or else on the first entity.
func (n *Inspector) SetOpen(open bool, fallback ecs.Entity) {
	if open == n.open {
		return
	}
	n.open = open
	if !open {
		n.profile, n.trace, bus.Of(n.core()).Trace = nil, nil, nil
		n.core().SetProbe(nil)
		return
	}
	n.profile, n.trace = new(profile), &trace{world: n.core(), epoch: n.world.Epoch()}
	n.core().SetProbe(n.profile.enter)
	bus.Of(n.core()).Trace = n.trace.add
	if !n.world.Alive(n.chosen) {
		n.chosen = fallback
	}
	if !n.world.Alive(n.chosen) {
		for e := range n.entities {
			n.chosen = e
			break
		}
	}
}

// ForgetEvents is for a load, after which the events on show never happened.
func (n *Inspector) ForgetEvents() {
	if n.open {
		n.trace.events = nil
	}
}

func (n *Inspector) entities(yield func(ecs.Entity) bool) {
	slots := n.core().Entities()
	for i := range uint32(len(slots.Generations)) {
		if e := ecs.Entity(slots.At(i)); n.world.Alive(e) && !yield(e) {
			return
		}
	}
}

// Choose shows an entity.
func (n *Inspector) Choose(e ecs.Entity) {
	n.chosen = e
	n.show(0)
}

func (n *Inspector) show(page int) { n.page, n.scroll = page, 0 }

// Scroll turns the wheel, if the pointer is over the panel.
func (n *Inspector) Scroll(p ui.Pointer) {
	if n.area.Contains(p.At) {
		n.scroll = max(n.scroll-3*p.Wheel, 0)
	}
}

// Draw draws the panel.
func (n *Inspector) Draw(s ui.Surface, area geom.Rect) {
	n.area = area
	n.trace.forgetAfter(n.world.Tick())
	ui.Panel(s, area, ui.Back)
	s.Fill(geom.R(area.Min.X, area.Min.Y, area.Min.X+1, area.Max.Y), ui.Raised)
	inner := area.Grow(-margin)
	top := n.drawTabs(s, inner)

	graph := geom.R(inner.Min.X, inner.Max.Y-44, inner.Max.X, inner.Max.Y)
	n.profile.draw(s, graph)
	caption := fmt.Sprintf("%s a tick\nentities: %d", shortTime(n.profile.mean(allPhases)), n.world.Len())
	s.Text(caption, geom.V(inner.Min.X, graph.Min.Y-32), rowStyle)

	n.drawRows(s, geom.R(inner.Min.X, top+5, inner.Max.X, graph.Min.Y-36))
}

// drawTabs takes as many rows as the tabs and the two buttons after them need, and returns where they end.
func (n *Inspector) drawTabs(s ui.Surface, area geom.Rect) (bottom float64) {
	const gap = 3
	height := 24.0
	if n.area.Size().X < fullWidth { // as on a phone
		height = ui.FingerSize
	}
	columns := max(int((area.Size().X+gap)/minTabWidth), 1)
	width, drawn := (area.Size().X+gap)/float64(columns), 0
	button := func(label string, lit bool, press func()) {
		corner := area.Min.Add(geom.V(float64(drawn%columns)*width, float64(drawn/columns)*(height+gap)))
		drawn, bottom = drawn+1, corner.Y+height+gap
		ui.Button(s, geom.R(corner.X, corner.Y, corner.X+width-gap, bottom-gap), label, lit, press)
	}
	for i, p := range pages[:n.tabs()] {
		button(p.name, n.page == i, func() { n.show(i) })
	}
	button("Lines", !n.hideOverlay, func() { n.hideOverlay = !n.hideOverlay })
	button("Close", false, func() { n.SetOpen(false, ecs.None) })
	s.Fill(geom.R(area.Min.X, bottom-gap, area.Max.X, bottom-gap+2), ui.Accent)
	return bottom
}

var rowStyle = ui.Style{Mono: true, Size: 11, Ink: ui.Dim}

func (n *Inspector) drawRows(s ui.Surface, area geom.Rect) {
	style, fit := rowStyle, int(area.Size().Y/rowHeight)
	n.rows = rows{columns: max(int(area.Size().X/s.Measure("0", style).X), 8), skip: int(n.scroll), fit: fit, shown: n.rows.shown[:0]}
	pages[n.page].describe(n, &n.rows)
	if !n.rows.full() {
		n.scroll = min(n.scroll, math.Max(float64(n.rows.count-fit), 0))
	}
	for i, r := range n.rows.shown {
		y := area.Min.Y + float64(i)*rowHeight
		place := geom.R(area.Min.X, y, area.Max.X, y+rowHeight)
		switch {
		case n.rows.full() && i == fit-1:
			r = row{text: "… scroll or click for more", ink: ui.Dim}
			s.Areas().Add(ui.Area{Rect: place, Label: r.text, Press: func() { n.scroll += float64(fit - 1) }})
		case r.press != nil:
			s.Areas().Add(ui.Area{Rect: place, Label: r.text, Press: r.press})
		case r.link != ecs.None:
			s.Areas().Add(ui.Area{Rect: place, Label: r.text, Press: func() { n.Choose(r.link) }})
		}
		style.Ink = r.ink
		s.Text(r.text, place.Min, style)
	}
}

// shortName drops the prefix that all of the engine's own names share.
func shortName(name string) string { return strings.TrimPrefix(name, "tickwork.") }
