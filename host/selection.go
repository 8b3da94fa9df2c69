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
// box for one that the player cannot select, which is left out of the selection while that is so.
//
//   - A click or a tap selects what is there. A click on nothing clears the selection.
//     A tap on nothing leaves it, and reaches the game, which can take it for an order.
//   - A drag of the left button or of one finger selects all in its box, which the host
//     draws. If some of those are walkers, it takes only them. [Input.Drag] takes two fingers.
//   - With Shift, a box adds, and a click adds or takes away.
func (h *Host) Select(shape func(w *ecs.World, e ecs.Entity) geom.Rect) []ecs.Entity {
	s, grip, at := &h.selection, h.input.Grip(), h.input.CursorWorld()
	s.offered, s.shape = true, shape
	if grip.Landed {
		s.from, s.gripped = at, true
	}
	s.box = geom.R(min(s.from.X, at.X), min(s.from.Y, at.Y), max(s.from.X, at.X), max(s.from.Y, at.Y))
	s.boxing = s.gripped && grip.Down && grip.Moved
	if s.gripped && grip.Lifted && grip.Moved {
		h.selectBox()
	} else if s.gripped && grip.Lifted {
		h.selectAt(grip.Finger)
	}
	s.gripped = s.gripped && grip.Down
	s.refresh(h.world)
	return s.entities
}

// Selected returns the entities that are selected, in order. They are no part of the
// game's state. Those that are despawned leave, and a load or a rewind clears them all. A
// correction in a match keeps the same ones, whatever their handles become, and brings back
// one whose end was wrongly predicted. The slice is not yours to change.
func (h *Host) Selected() []ecs.Entity {
	return h.selection.entities
}

// SetSelected replaces the selection, as for a button that selects the whole army, or none.
func (h *Host) SetSelected(entities ...ecs.Entity) {
	h.selection.set(slices.Clone(entities))
	h.selection.refresh(h.world)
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
	chosen   []ecs.Entity // in order
	entities []ecs.Entity // those of chosen that can be selected now; never changed in place
	spare    []ecs.Entity
	shape    func(w *ecs.World, e ecs.Entity) geom.Rect
	offered  bool // by Select, in this frame
	gripped  bool // the press began while it was offered
	boxing   bool
	from     geom.Vec // in cells, so that the view may scroll
	box      geom.Rect
}

func (s *selection) set(entities []ecs.Entity) {
	slices.Sort(entities)
	s.chosen = slices.Compact(entities)
}

func (s *selection) refresh(w *ecs.World) {
	s.spare = slices.DeleteFunc(append(s.spare[:0], s.chosen...), func(e ecs.Entity) bool {
		return !w.Alive(e) || s.shape != nil && s.shape(w, e).Empty()
	})
	if !slices.Equal(s.spare, s.entities) {
		s.entities = slices.Clone(s.spare)
	}
}

// rename follows a correction in a match.
func (s *selection) rename(now func(ecs.Entity) ecs.Entity) {
	for i, e := range s.chosen {
		s.chosen[i] = now(e)
	}
	s.set(s.chosen)
}

// nextFrame reports whether the last frame offered the selection, and else calls off its box.
func (s *selection) nextFrame() (offered bool) {
	offered, s.offered = s.offered, false
	s.gripped, s.boxing = s.gripped && offered, false
	return offered
}

// eachShape visits the entities whose pictures, where they were last drawn, overlap an area.
func (h *Host) eachShape(area geom.Rect, visit func(e ecs.Entity, picture geom.Rect)) {
	const reach = 8
	for _, e := range systems.InRect(h.world, area.Grow(reach), nil) {
		if box := h.selection.shape(h.world, e); !box.Empty() {
			if box = box.Add(h.position(h.world, e, h.now().fraction)); box.Overlaps(area) {
				visit(e, box)
			}
		}
	}
}

func (h *Host) selectBox() {
	var found []ecs.Entity
	h.eachShape(h.selection.box.Grow(1e-9), func(e ecs.Entity, _ geom.Rect) { found = append(found, e) })
	stands := func(e ecs.Entity) bool { return !h.world.Uses(systems.Walker) || !systems.Walker.Has(h.world, e) }
	if walkers := slices.DeleteFunc(slices.Clone(found), stands); len(walkers) > 0 {
		found = walkers
	}
	if h.input.Shift() {
		found = append(found, h.selection.chosen...)
	}
	h.selection.set(found)
}

// selectAt takes the picture whose middle is nearest. A finger may miss it by a little.
func (h *Host) selectAt(finger bool) {
	s, camera, slop := &h.selection, h.input.Camera(), 2*h.scale
	if finger {
		slop *= 5
	}
	slop = camera.ToWorld(geom.V(slop, 0)).Dist(camera.ToWorld(geom.Vec{}))
	hit, nearest := ecs.None, math.Inf(1)
	h.eachShape(geom.Rect{Min: s.from, Max: s.from}.Grow(slop), func(e ecs.Entity, picture geom.Rect) {
		if away := picture.Center().Dist(s.from); away < nearest {
			hit, nearest = e, away
		}
	})
	var kept []ecs.Entity
	if h.input.Shift() || finger && hit == ecs.None {
		kept = s.chosen
	}
	if i := slices.Index(kept, hit); i >= 0 {
		kept = slices.Delete(kept, i, i+1)
	} else if hit != ecs.None {
		kept = append(kept, hit)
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
