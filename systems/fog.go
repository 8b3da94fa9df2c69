package systems

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
)

// Viewer makes an entity that has a [Position] lift the fog around it. It costs time
// only when it comes to another cell, or the map changes within its range.
var Viewer = ecs.NewComponent[Vision]("tickwork.viewer")

// A Vision is the value of [Viewer].
type Vision struct {
	// Team is whose fog it lifts: a player, or any number that allies share.
	Team events.Player
	// Range is in cells. What it sees is what [nav.Map.Visible] gives.
	Range float64
}

// Fog is the plugin for [Viewer]. It adds the system "tickwork.fog", which runs last
// and remembers what each team has seen. That is saved, and forgotten with the map.
func Fog(w *ecs.World) {
	if w.Uses(fogs) {
		return
	}
	declareMap(w)
	w.Use(Viewer, explored, fogs)
	f := fogs.Get(w)
	Viewer.OnStore(w, func(_ *ecs.World, e ecs.Entity, _ *Vision) { f.doubt(e) })
	Viewer.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Vision) { f.doubt(e) })
	changed := func(w *ecs.World, e ecs.Entity, _ *Location) {
		if Viewer.Has(w, e) {
			f.doubt(e)
		}
	}
	Position.OnStore(w, changed)
	Position.OnDrop(w, changed)
	OnMove(w, func(w *ecs.World, m Move) {
		if f.cellAt(m.From) != f.cellAt(m.To) {
			changed(w, m.Entity, nil)
		}
	})
	w.OnRestore(func(*ecs.World) { f.restored = true })
	w.Schedule(ecs.System{Name: "tickwork.fog", Run: explore, Last: true, WhileFrozen: true})
}

// Sees reports whether a viewer of team sees the cell that holds p now.
func Sees(w *ecs.World, team events.Player, p geom.Vec) bool {
	f := fogs.Get(w).current(w)
	t, c := f.teamOf(team), f.cellAt(p)
	return t != nil && t.seen.Contains(c) && t.seen.Blocked(c)
}

// Explored reports whether team sees the cell that holds p now, or did at the end of
// any tick on this map.
func Explored(w *ecs.World, team events.Player, p geom.Vec) bool {
	seen, before := FogOf(w, team)
	c := fogs.Get(w).cellAt(p)
	return seen.Contains(c) && seen.Blocked(c) || before.Contains(c) && before.Blocked(c)
}

// FogOf returns, for drawing, two grids whose blocked cells are those that team sees
// now, and those that it has explored. Either has no cells until the team has had a
// viewer. They are for reading, until the next tick.
func FogOf(w *ecs.World, team events.Player) (seen, before *nav.Grid) {
	f := fogs.Get(w).current(w)
	seen, before = &f.nothing, &f.nothing
	if t := f.teamOf(team); t != nil {
		seen = &t.seen
	}
	list := *explored.Get(w)
	if i, found := list.find(team); found {
		before = &list[i].cells
	}
	return seen, before
}

var (
	explored = ecs.NewResource[explorations]("tickwork.fog")
	fogs     = ecs.NewViewResource[fog]("tickwork.fog.seen")
	viewers  = ecs.NewQuery1(Viewer)
)

// explorations are in order of team. These names are part of the save format.
type explorations []exploration

type exploration struct {
	team  events.Player
	cells nav.Grid
}

func (list explorations) find(team events.Player) (i int, found bool) {
	return slices.BinarySearchFunc(list, team, func(x exploration, team events.Player) int { return cmp.Compare(x.team, team) })
}

// Validate checks what was read from a file.
func (list *explorations) Validate() (err error) {
	for i := range *list {
		err = errors.Join(err, (*list)[i].cells.Validate())
	}
	return err
}

// A fog caches what each viewer and team sees now.
type fog struct {
	restored bool
	// Of the map that the views were taken on.
	stamp         uint64
	width, height int
	cellSize      geom.Vec

	teams   []*teamSight
	views   []view // by slot
	doubted []int  // the slots whose views may be out of date
	cells   []nav.Cell
	nothing nav.Grid
}

type teamSight struct {
	team    events.Player
	viewers []int32 // for each cell, how many see it
	seen    nav.Grid
	grew    bool // since it was last added to what is explored
}

// A view is what one viewer has added to its team's sight.
type view struct {
	entity         ecs.Entity
	vision         Vision
	from           nav.Cell
	cells          []int32 // each is y*width+x
	doubted, stale bool
}

func (f *fog) cellAt(p geom.Vec) nav.Cell {
	if f.cellSize == (geom.Vec{}) {
		return nav.CellAt(p)
	}
	return nav.CellAt(geom.V(p.X/f.cellSize.X, p.Y/f.cellSize.Y))
}

func (f *fog) teamOf(team events.Player) *teamSight {
	for _, t := range f.teams {
		if t.team == team {
			return t
		}
	}
	return nil
}

func (f *fog) doubt(e ecs.Entity) {
	spatial.Extend(&f.views, e.Slot()+1)
	v := &f.views[e.Slot()]
	if v.entity = e; !v.doubted {
		v.doubted, f.doubted = true, append(f.doubted, e.Slot())
	}
}

// wallsChanged spares the viewers that are out of range of a change, which took the
// map from one stamp to another.
func (f *fog) wallsChanged(area nav.Footprint, before, now uint64) {
	if f.stamp != before {
		return
	}
	f.stamp = now
	for i := range f.views {
		if v := &f.views[i]; len(v.cells) > 0 && area.Rect().Clamp(v.from.Center()).Dist(v.from.Center()) <= v.vision.Range {
			v.stale = true
			f.doubt(v.entity)
		}
	}
}

func (f *fog) forget(w *ecs.World) {
	*explored.Get(w), f.restored = nil, true
}

// current returns f, once it has looked again from each viewer that may have changed.
func (f *fog) current(w *ecs.World) *fog {
	visions, m := ecs.DirectIn(w, Viewer), worldMap.Get(w)
	visions.Flush()
	ecs.DirectIn(w, Position).Flush()
	if m.Stamp() != f.stamp || m.CellSize() != f.cellSize {
		f.stamp, f.width, f.height, f.cellSize = m.Stamp(), m.Width(), m.Height(), m.CellSize()
		f.teams, f.restored = nil, true
		for i := range f.views {
			f.views[i].cells = f.views[i].cells[:0]
		}
	}
	if f.restored {
		f.restored = false
		for i := range f.views {
			if len(f.views[i].cells) > 0 {
				f.doubt(f.views[i].entity)
			}
		}
		for e := range viewers.Entities(w) {
			f.doubt(e)
		}
		for _, t := range f.teams {
			t.grew = true
		}
	}
	for _, slot := range f.doubted {
		v := &f.views[slot]
		v.doubted = false
		f.look(m, v, visions.Get(v.entity), locationOf(w, v.entity))
	}
	f.doubted = f.doubted[:0]
	return f
}

// look brings one view up to date. vision and l are nil if the viewer has lost them.
func (f *fog) look(m *nav.Map, v *view, vision *Vision, l *Location) {
	f.cells = f.cells[:0]
	old := v.vision.Team
	if vision != nil && l != nil {
		from := f.cellAt(l.point)
		if !v.stale && len(v.cells) > 0 && *vision == v.vision && from == v.from {
			return
		}
		v.vision, v.from, f.cells = *vision, from, m.Visible(from, vision.Range, f.cells)
	}
	// The new cells count first, so that those in both views never go dark.
	t := f.teamOf(v.vision.Team)
	if t == nil && len(f.cells) > 0 {
		t = &teamSight{team: v.vision.Team, viewers: make([]int32, f.width*f.height), seen: *nav.NewGrid(f.width, f.height)}
		f.teams = append(f.teams, t)
	}
	for _, c := range f.cells {
		count := &t.viewers[c.Y*f.width+c.X]
		if *count++; *count == 1 {
			t.seen.Set(c, true)
			t.grew = true
		}
	}
	t = f.teamOf(old)
	for _, i := range v.cells {
		if t.viewers[i]--; t.viewers[i] == 0 {
			t.seen.Set(nav.Cell{X: int(i) % f.width, Y: int(i) / f.width}, false)
		}
	}
	v.cells, v.stale = v.cells[:0], false
	for _, c := range f.cells {
		v.cells = append(v.cells, int32(c.Y*f.width+c.X))
	}
}

// explore adds what each team sees to what it has explored.
func explore(w *ecs.World) {
	sizedMap(w)
	f, list := fogs.Get(w).current(w), explored.Get(w)
	for _, t := range f.teams {
		if !t.grew || t.seen.Free(nav.Footprint{W: f.width, H: f.height}) {
			continue
		}
		t.grew = false
		i, found := list.find(t.team)
		if !found {
			*list = slices.Insert(*list, i, exploration{team: t.team})
		}
		cells := &(*list)[i].cells
		if cells.Width() != f.width || cells.Height() != f.height {
			cells.Reset(f.width, f.height)
		}
		cells.Merge(&t.seen)
	}
}
