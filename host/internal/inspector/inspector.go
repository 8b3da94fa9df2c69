// Package inspector is the host's tool that shows any game's state.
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
	tabHeight   = 27
)

// pages lists the tabs. The first is the chosen entity's.
var pages = [...]struct {
	name     string
	describe func(*Inspector, *rows)
}{
	{"Entity", (*Inspector).describeEntity},
	{"World", (*Inspector).describeWorld},
	{"Kinds", (*Inspector).describeKinds},
	{"Timers", (*Inspector).describeTimers},
	{"Events", (*Inspector).describeEvents},
	{"Systems", (*Inspector).describeSystems},
	{"Match", (*Inspector).describeMatch},
}

// An Inspector only reads, and while it is closed it has no hook in the game.
type Inspector struct {
	// Match, if set, gives the lines of a page on the match that is being played.
	Match func(line func(name, value string))

	world    *ecs.World
	open     bool
	page     int
	scroll   float64 // in rows
	chosen   ecs.Entity
	hideGrid bool
	area     geom.Rect

	profile *profile
	trace   *trace
	rows    rows
	visible []ecs.Entity
}

// New returns a closed inspector.
func New(world *ecs.World) *Inspector { return &Inspector{world: world} }

// Width returns the panel's width on a screen.
func Width(screen float64) float64 { return min(340, math.Floor(screen/2)) }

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

// Draw draws the panel, and returns the rows that it shows.
func (n *Inspector) Draw(s ui.Surface, area geom.Rect) []Row {
	n.area = area
	n.trace.forgetAfter(n.world.Tick())
	s.Panel(area, ui.Back)
	s.Fill(geom.R(area.Min.X, area.Min.Y, area.Min.X+1, area.Max.Y), ui.Raised)
	inner := area.Grow(-margin)
	top := n.drawTabs(s, inner)

	graph := geom.R(inner.Min.X, inner.Max.Y-44, inner.Max.X, inner.Max.Y)
	n.profile.draw(s, graph)
	caption := fmt.Sprintf("%s a tick\nentities: %d", shortTime(n.profile.mean(allPhases)), n.world.Len())
	s.Text(caption, geom.V(inner.Min.X, graph.Min.Y-32), rowStyle)
	ui.Button(s, geom.R(inner.Max.X-72, graph.Min.Y-28, inner.Max.X, graph.Min.Y-6), "Grid, lines", !n.hideGrid, func() { n.hideGrid = !n.hideGrid })

	n.drawRows(s, geom.R(inner.Min.X, top+5, inner.Max.X, graph.Min.Y-36))
	return n.rows.shown
}

// drawTabs takes as many rows as the tabs need, and returns where they end.
func (n *Inspector) drawTabs(s ui.Surface, area geom.Rect) (bottom float64) {
	const gap = 3
	columns := min(max(int((area.Size().X+gap)/minTabWidth), 1), n.tabs())
	width := (area.Size().X + gap) / float64(columns)
	for i, p := range pages[:n.tabs()] {
		corner := area.Min.Add(geom.V(float64(i%columns)*width, float64(i/columns)*tabHeight))
		bottom = corner.Y + tabHeight
		ui.Button(s, geom.R(corner.X, corner.Y, corner.X+width-gap, bottom-gap), p.name, n.page == i, func() { n.show(i) })
	}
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
			r = Row{Text: "… scroll or click for more", ink: ui.Dim}
			s.OnClick(place, r.Text, func() { n.scroll += float64(fit - 1) })
		case r.link != ecs.None:
			s.OnClick(place, r.Text, func() { n.Choose(r.link) })
		}
		style.Ink = r.ink
		s.Text(r.Text, place.Min, style)
	}
}

// shortName drops the prefix that all of the engine's own names share.
func shortName(name string) string { return strings.TrimPrefix(name, "tickwork.") }
