package systems

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// DefineWalkerKind says what the terrains cost the walkers whose [Body] has the
// kind's name. The name "" is that of walkers with no kind. It replaces a kind of the
// same name, and calls [Movement]. It panics on a cost that is out of range, and if
// it would change a kind in a tick.
func DefineWalkerKind(w *ecs.World, kind nav.Kind) {
	if err := kind.Validate(); err != nil {
		panic(fmt.Sprintf("systems: walker kind %q: %v", kind.Name, err))
	}
	Movement(w)
	p := planners.Get(w)
	kind.Costs = maps.Clone(kind.Costs)
	if old, defined := p.kinds[kind.Name]; defined && reflect.DeepEqual(old, kind) {
		return
	}
	w.RequireSetup(fmt.Sprintf("systems: DefineWalkerKind was called for %q", kind.Name))
	w.DefineName("walker", kind.Name)
	for _, terrain := range slices.Sorted(maps.Keys(kind.Costs)) {
		w.DefineName("terrain", terrain)
	}
	p.kinds[kind.Name], p.classes = kind, nil
}

func (p *planner) requireKind(name string) {
	if name == "" {
		return
	}
	if _, defined := p.kinds[name]; !defined {
		panic(fmt.Sprintf("systems: no kind of walker is named %q; pass it to DefineWalkerKind before any has it", name))
	}
}

// A class is the walkers of one kind and width.
type class struct {
	kind   string
	across int
	// ground has the walls that stop every walker of the class. around, which is made
	// when it is first needed, also has what one of them must plan its way round.
	ground, around *nav.Ground
}

func (p *planner) class(kind string, radius float64) *class {
	across := nav.CellsAcross(radius)
	for _, c := range p.classes {
		if c.across == across && c.kind == kind {
			return c
		}
	}
	c := &class{kind: kind, across: across, ground: nav.NewGround(p.kinds[kind], radius)}
	p.classes = append(p.classes, c)
	return c
}

// ground returns the present map as a kind and size of walker finds it.
func (p *planner) ground(kind string, radius float64) *nav.Ground {
	g := p.class(kind, radius).ground
	g.Update(p.grid, p.terrain, nil)
	return g
}

// hindrances are the cells that hold what stops some walkers, but is no part of the grid.
type hindrances struct {
	// cells is right for these, if it is fresh.
	fresh, swept, stuck bool
	mask                uint32
	cells               nav.Grid
}

// around returns the ground for planning a walker's way: with whatever stops its
// collider and has stood still for a tick. Once it has been stuck, solids that move
// count too, as do the walkers that hold their ground. It is nil if there is none of that.
func (p *planner) around(w *ecs.World, b *Body, radius float64) *nav.Ground {
	h, collision := &p.hindrances, spaces.Get(w).collision
	sweeps, stuck := b.gait == swept && collision != nil, b.route.detour
	if !sweeps && !stuck || b.flies {
		return nil
	}
	if !h.fresh || h.swept != sweeps || h.stuck != stuck || h.mask != b.size.mask {
		h.fresh, h.swept, h.stuck, h.mask = true, sweeps, stuck, b.size.mask
		h.cells.Reset(p.grid.Width(), p.grid.Height())
		if sweeps {
			collision.Walls(h.mask, &h.cells, p.markSolid)
		}
		if stuck {
			movers.Get(w).crowd.markHolders(h.mask, &h.cells)
		}
	}
	c := p.class(b.Kind, radius)
	if c.around == nil {
		c.around = nav.NewGround(p.kinds[b.Kind], radius)
	}
	c.around.Update(p.grid, p.terrain, &h.cells)
	if c.around.Stamp() == p.ground(b.Kind, radius).Stamp() {
		return nil
	}
	return c.around
}

func (h *hindrances) markSolid(w *ecs.World, e ecs.Entity, bounds geom.Rect) {
	if l := locationOf(w, e); h.stuck || l == nil || l.moved < w.Tick()-1 || l.previous == l.point {
		h.cells.Fill(nav.FootprintOf(bounds), true)
	}
}

// Slide returns where e would end up if it were pushed by delta. The walls that stop
// it as a [Walker] do so, and it slides along them. Anything else goes the whole way.
// Pass the result to [MoveTo], as for a knock in a game without package physics.
func Slide(w *ecs.World, e ecs.Entity, delta geom.Vec) geom.Vec {
	from, _ := PointOf(w, e)
	if w.Uses(planners) {
		if b, p := ecs.DirectIn(w, Walker).Get(e), planners.Get(w); b != nil && p.grid.Width() > 0 {
			return p.ground(b.Kind, b.Radius).Slide(from, delta, b.Radius)
		}
	}
	return from.Add(delta)
}

// Reachable reports whether a walk leads from a point to goal, for a narrow walker of no
// kind, without searching for it. It ignores [nav.Goal.OrNearest].
func Reachable(w *ecs.World, from geom.Vec, goal nav.Goal) bool {
	return planners.Get(w).ground("", 0).Reachable(from, goal)
}

// CanReach is [Reachable] for the kind and the size of the walker e, from where it is.
func CanReach(w *ecs.World, e ecs.Entity, goal nav.Goal) bool {
	b := ecs.DirectIn(w, Walker).Get(e)
	from, ok := PointOf(w, e)
	return ok && b != nil && planners.Get(w).ground(b.Kind, b.Radius).Reachable(from, goal)
}
