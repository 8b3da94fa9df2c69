package host

import (
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// Select lets the player select entities in this frame, and returns [Host.Selected].
// Call it in [Config.Update], before you ask about taps. shape returns the box of an
// entity's picture, in cells about its position and within 8 of it. It returns an empty
// box for one that the player cannot select, which then also leaves the selection.
//
//   - A click or a tap selects what is there. A click on nothing clears the selection.
//     A tap on nothing leaves it, and reaches the game, which can take it for an order.
//   - A drag of the left button or of one finger selects all in its box, which the host
//     draws. If some of those are walkers, it takes only them. [Input.Drag] takes two fingers.
//   - With Shift, a box adds, and a click adds or takes away.
func (h *Host) Select(shape func(w *ecs.World, e ecs.Entity) geom.Rect) []ecs.Entity {
	s, grip, at := &h.selection, h.input.Grip(), h.input.CursorWorld()
	s.offered = true
	h.SetSelected(slices.DeleteFunc(slices.Clone(h.Selected()), func(e ecs.Entity) bool { return shape(h.world, e).Empty() })...)
	if grip.Landed {
		s.from, s.gripped = at, true
	}
	s.box = geom.R(min(s.from.X, at.X), min(s.from.Y, at.Y), max(s.from.X, at.X), max(s.from.Y, at.Y))
	s.boxing = s.gripped && grip.Down && grip.Moved
	if s.gripped && grip.Lifted && grip.Moved {
		h.selectBox(shape)
	} else if s.gripped && grip.Lifted {
		h.selectAt(shape, grip.Finger)
	}
	s.gripped = s.gripped && grip.Down
	return s.entities
}

// Selected returns the entities that are selected, in order. They are no part of the
// game's state. Those that are despawned leave, a correction in a match keeps the same
// ones whatever their handles become, and a load or a rewind clears them. The slice is not yours to change.
func (h *Host) Selected() []ecs.Entity {
	h.noticeJump()
	if gone := func(e ecs.Entity) bool { return !h.world.Alive(e) }; slices.ContainsFunc(h.selection.entities, gone) {
		h.selection.entities = slices.DeleteFunc(slices.Clone(h.selection.entities), gone)
	}
	return h.selection.entities
}

// SetSelected replaces the selection, as for a button that selects the whole army, or none.
func (h *Host) SetSelected(entities ...ecs.Entity) {
	h.noticeJump()
	h.selection.set(slices.Clone(entities))
}

// Selected is [Host.Selected].
func (f *Frame) Selected() []ecs.Entity { return f.host.Selected() }

// IsSelected reports whether an entity is among [Host.Selected].
func (f *Frame) IsSelected(e ecs.Entity) bool {
	_, found := slices.BinarySearch(f.host.selection.entities, e)
	return found
}

// A selection is what the player has selected, and the box that they are dragging.
type selection struct {
	entities []ecs.Entity // in order, and never changed in place
	offered  bool         // by Select, in this frame
	gripped  bool         // the press began while it was offered
	boxing   bool
	from     geom.Vec // in cells, so that the view may scroll
	box      geom.Rect
}

func (s *selection) set(entities []ecs.Entity) {
	slices.Sort(entities)
	s.entities = slices.Compact(entities)
}

// rename follows a correction in a match.
func (s *selection) rename(now func(ecs.Entity) ecs.Entity) {
	var renamed []ecs.Entity
	for _, e := range s.entities {
		if e = now(e); e != ecs.None {
			renamed = append(renamed, e)
		}
	}
	s.set(renamed)
}

// nextFrame reports whether the last frame offered the selection, and else calls off its box.
func (s *selection) nextFrame() (offered bool) {
	offered, s.offered = s.offered, false
	s.gripped, s.boxing = s.gripped && offered, false
	return offered
}

// eachShape visits the entities whose pictures, where they were last drawn, overlap an area.
func (h *Host) eachShape(area geom.Rect, shape func(*ecs.World, ecs.Entity) geom.Rect, visit func(e ecs.Entity, picture geom.Rect)) {
	const reach = 8
	for _, e := range systems.InRect(h.world, area.Grow(reach), nil) {
		if box := shape(h.world, e); !box.Empty() {
			if box = box.Add(h.position(h.world, e, h.now().fraction)); box.Overlaps(area) {
				visit(e, box)
			}
		}
	}
}

func (h *Host) selectBox(shape func(*ecs.World, ecs.Entity) geom.Rect) {
	var found []ecs.Entity
	h.eachShape(h.selection.box.Grow(1e-9), shape, func(e ecs.Entity, _ geom.Rect) { found = append(found, e) })
	stands := func(e ecs.Entity) bool { return !h.world.Uses(systems.Walker) || !systems.Walker.Has(h.world, e) }
	if walkers := slices.DeleteFunc(slices.Clone(found), stands); len(walkers) > 0 {
		found = walkers
	}
	if h.input.Shift() {
		found = append(found, h.selection.entities...)
	}
	h.selection.set(found)
}

// selectAt takes the picture whose middle is nearest. A finger may miss it by a little.
func (h *Host) selectAt(shape func(*ecs.World, ecs.Entity) geom.Rect, finger bool) {
	s, camera, slop := &h.selection, h.input.Camera(), 2*h.scale
	if finger {
		slop *= 5
	}
	slop = camera.ToWorld(geom.V(slop, 0)).Dist(camera.ToWorld(geom.Vec{}))
	chosen, nearest := ecs.None, math.Inf(1)
	h.eachShape(geom.Rect{Min: s.from, Max: s.from}.Grow(slop), shape, func(e ecs.Entity, picture geom.Rect) {
		if away := picture.Center().Dist(s.from); away < nearest {
			chosen, nearest = e, away
		}
	})
	var kept []ecs.Entity
	if h.input.Shift() || finger && chosen == ecs.None {
		kept = slices.Clone(s.entities)
	}
	if i := slices.Index(kept, chosen); i >= 0 {
		kept = slices.Delete(kept, i, i+1)
	} else if chosen != ecs.None {
		kept = append(kept, chosen)
		h.input.TakeTap()
	}
	s.set(kept)
}

// drawSelectionBox adds the box that is being dragged, above fog and darkness.
func (h *Host) drawSelectionBox(f *Frame) {
	if !h.selection.boxing {
		return
	}
	camera, c := h.input.Camera(), f.hud.Theme.Lit.Color
	lo, hi := f.hud.Point(camera.ToScreen(h.selection.box.Min)), f.hud.Point(camera.ToScreen(h.selection.box.Max))
	for _, edge := range [][2]geom.Vec{{lo, {X: hi.X, Y: lo.Y}}, {lo, {X: lo.X, Y: hi.Y}}, {{X: lo.X, Y: hi.Y}, hi}, {{X: hi.X, Y: lo.Y}, hi}} {
		f.Fill(geom.Rect{Min: edge[0], Max: edge[1]}.Grow(1), c)
	}
	c.A /= 6
	f.Fill(geom.Rect{Min: lo, Max: hi}, c)
}
