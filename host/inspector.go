package host

import (
	"fmt"
	"math"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

const (
	inspectorWidth = 340
	rowHeight      = 15
	rowSize        = 11
	margin         = 10
)

type page int

const (
	entityPage page = iota
	worldPage
	timersPage
	eventsPage
	systemsPage
)

var pageNames = [...]string{"Entity", "World", "Timers", "Events", "Systems"}

// An inspector shows any game's state. It only reads, and while it is closed it
// has no hook in the game.
type inspector struct {
	world    *ecs.World
	open     bool
	page     page
	scroll   float64 // in rows
	chosen   ecs.Entity
	hideGrid bool
	area     geom.Rect

	profile *profile
	trace   *trace
	rows    rows
	visible []ecs.Entity
}

func (n *inspector) core() *core.World { return (*core.World)(n.world) }

func (n *inspector) setOpen(open bool) {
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
		for e := range n.entities {
			n.chosen = e
			break
		}
	}
}

func (n *inspector) entities(yield func(ecs.Entity) bool) {
	slots := n.core().Entities()
	for i := range uint32(len(slots.Generations)) {
		if e := ecs.Entity(slots.At(i)); n.world.Alive(e) && !yield(e) {
			return
		}
	}
}

func (n *inspector) choose(e ecs.Entity) {
	n.chosen = e
	n.show(entityPage)
}

func (n *inspector) show(p page) { n.page, n.scroll = p, 0 }

func (n *inspector) update(in *Input) {
	if in.take(Pick) {
		n.pick(in)
	}
	if n.area.Contains(in.point) {
		n.scroll = max(n.scroll-3*in.wheel, 0)
	}
}

func (n *inspector) draw(f *Frame, area geom.Rect) {
	n.area = area
	n.trace.forgetAfter(n.world.Tick())
	f.Panel(area, toolBack)
	f.fill(geom.R(area.Min.X, area.Min.Y, area.Min.X+1, area.Max.Y), toolRaised)
	inner := area.Grow(-margin)
	tab := (inner.Size().X + 3) / float64(len(pageNames))
	for i, name := range pageNames {
		x := inner.Min.X + float64(i)*tab
		f.button(geom.R(x, inner.Min.Y, x+tab-3, inner.Min.Y+24), name, n.page == page(i), func() { n.show(page(i)) })
	}

	graph := geom.R(inner.Min.X, inner.Max.Y-44, inner.Max.X, inner.Max.Y)
	n.profile.draw(f, graph)
	caption := fmt.Sprintf("%s a tick, entities: %d", shortTime(n.profile.mean(allPhases)), n.world.Len())
	f.Text(caption, geom.V(inner.Min.X, graph.Min.Y-22), TextStyle{Font: monoFont(), Size: rowSize, Color: toolDim})
	f.button(geom.R(inner.Max.X-80, graph.Min.Y-26, inner.Max.X, graph.Min.Y-5), "Grid, paths", !n.hideGrid, func() { n.hideGrid = !n.hideGrid })

	n.drawRows(f, geom.R(inner.Min.X, inner.Min.Y+32, inner.Max.X, graph.Min.Y-30))
}

func (n *inspector) drawRows(f *Frame, area geom.Rect) {
	style := TextStyle{Font: monoFont(), Size: rowSize}
	fit := int(area.Size().Y / rowHeight)
	n.rows = rows{columns: max(int(area.Size().X/f.Measure("0", style).X), 8), skip: int(n.scroll), fit: fit, shown: n.rows.shown[:0]}
	n.describe(&n.rows)
	if !n.rows.full() {
		n.scroll = min(n.scroll, math.Max(float64(n.rows.count-fit), 0))
	}
	for i, r := range n.rows.shown {
		y := area.Min.Y + float64(i)*rowHeight
		style.Color = r.ink
		if n.rows.full() && i == fit-1 {
			r, style.Color = row{text: "… scroll for more"}, toolDim
		}
		f.Text(r.text, geom.V(area.Min.X, y), style)
		if r.link != 0 {
			f.buttons = append(f.buttons, button{geom.R(area.Min.X, y, area.Max.X, y+rowHeight), r.text, func() { n.choose(r.link) }})
		}
	}
}

// shortName drops the prefix that all of the engine's own names share.
func shortName(name string) string { return strings.TrimPrefix(name, "tickwork.") }
