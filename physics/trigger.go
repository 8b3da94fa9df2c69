package physics

import (
	"cmp"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
)

// These are sent to a [Trigger]. Each Entered is followed by one Exited, also when
// either entity is despawned or loses its collider, so check that it is alive.
var (
	// Entered tells of a collider that has begun to overlap the trigger, or has
	// crossed it. Those of one tick come in the order in which they met.
	Entered = events.New[Crossing]("tickwork.trigger.entered")
	// Exited tells of one that no longer does.
	Exited = events.New[Crossing]("tickwork.trigger.exited")
)

// A Crossing names a trigger and what entered or left it.
type Crossing struct{ Trigger, Other ecs.Entity }

// Inside appends to found the entities that have entered trigger and not left it,
// in the order of the ecs.Entity values.
func Inside(w *ecs.World, trigger ecs.Entity, found []ecs.Entity) []ecs.Entity {
	for _, l := range savedTriggers.Get(w).linksOf(trigger) {
		if l.notices {
			found = append(found, l.other)
		}
	}
	return found
}

var savedTriggers = ecs.NewResource[savedTriggerState]("tickwork.triggers")

type savedTriggerState struct {
	// These names are part of the save format.
	links   []link   // sorted, and each pair from both sides
	changes []change // since the triggers were last updated
}

// A link says that other is inside the trigger entity, or else the reverse.
type link struct {
	entity, other ecs.Entity
	notices       bool
}

// A change is a collider that has come, gone or moved, and where it was.
type change struct {
	entity ecs.Entity
	from   geom.Vec
}

func compareLinks(a, b link) int {
	switch {
	case a.entity != b.entity:
		return cmp.Compare(a.entity, b.entity)
	case a.other != b.other:
		return cmp.Compare(a.other, b.other)
	case a.notices == b.notices:
		return 0
	case a.notices:
		return 1
	}
	return -1
}

func (t *savedTriggerState) linksOf(e ecs.Entity) []link {
	first, _ := slices.BinarySearchFunc(t.links, link{entity: e}, compareLinks)
	end := first
	for end < len(t.links) && t.links[end].entity == e {
		end++
	}
	return t.links[first:end]
}

// triggerState looks only at what has changed, so colliders at rest cost nothing.
type triggerState struct {
	*savedTriggerState
	count int      // of the members that are triggers
	noted []uint32 // the slots of those that have a change

	news           []news
	toggled, spare []link
}

// A news is an event that is yet to be sent.
type news struct {
	Crossing
	// time orders the events of a tick. It is the part of the move at which they met.
	time    float64
	entered bool
	// passing is set for both events of a collider that went right through.
	passing bool
}

// note records that m has changed. It came from a point, unless it jumped.
func (t *triggerState) note(m *member, from geom.Vec, jumped bool) {
	if m.change == 0 {
		if t.count == 0 {
			return
		}
		t.changes = append(t.changes, change{m.entity, from})
		m.change, t.noted = uint32(len(t.changes)), append(t.noted, m.slot())
	}
	if jumped {
		t.changes[m.change-1].from = m.at
	}
}

// way returns the shape that m had at the last update, and its move since.
func (t *triggerState) way(m *member) (start Shape, delta geom.Vec) {
	if m.change == 0 {
		return m.placed(), delta
	}
	delta = bounded(m.at.Sub(t.changes[m.change-1].from))
	return m.placed().moved(delta.Scale(-1)), delta
}

func (s *space) updateTriggers(w *ecs.World) {
	t := &s.triggers
	if len(t.changes) == 0 {
		return
	}
	t.news = t.news[:0]
	// While this runs, a trigger is filed under all that it has passed over.
	for _, c := range t.changes {
		if m := s.filedMember(c.entity); m != nil && m.role == TriggerRole && m.at != c.from {
			start, delta := t.way(m)
			s.table.File(m.slot(), swept(start.bounds(), delta), triggerGroup, uint32(m.layers))
		}
	}
	for _, c := range t.changes {
		s.findLeavers(c.entity)
		if m := s.filedMember(c.entity); m != nil {
			s.findEntrants(m)
		}
	}
	for _, c := range t.changes {
		if m := s.filedMember(c.entity); m != nil && m.role == TriggerRole && m.at != c.from {
			s.file(m)
		}
	}
	s.unnoteChanges()
	t.changes = t.changes[:0]
	t.announce(w)
}

func (s *space) unnoteChanges() {
	for _, slot := range s.triggers.noted {
		s.members[slot].change = 0
	}
	s.triggers.noted = s.triggers.noted[:0]
}

func (s *space) findLeavers(e ecs.Entity) {
	for _, l := range s.triggers.linksOf(e) {
		pair := Crossing{l.entity, l.other}
		if !l.notices {
			pair = Crossing{l.other, l.entity}
		}
		trigger, other := s.filedMember(pair.Trigger), s.filedMember(pair.Other)
		if trigger == nil || other == nil || !trigger.notices(other) || !trigger.overlaps(other) {
			s.triggers.news = append(s.triggers.news, news{Crossing: pair, time: -1})
		}
	}
}

func (m *member) notices(other *member) bool {
	return m.role == TriggerRole && m.mask&other.layers != 0 && m != other
}

func (s *space) findEntrants(m *member) {
	start, delta := s.triggers.way(m)
	area := swept(start.bounds(), delta)
	for _, slot := range s.search(area, triggerGroup, spatial.AnyLayers) {
		if trigger := &s.members[slot]; trigger.notices(m) {
			s.triggers.meet(trigger, m)
		}
	}
	if m.role != TriggerRole {
		return
	}
	for _, slot := range s.search(area, spatial.EveryGroup, spatial.Sieve(m.mask)) {
		// One that has changed finds the trigger by itself.
		if other := &s.members[slot]; other.change == 0 {
			s.triggers.meet(m, other)
		}
	}
}

// meet adds the news if other has entered trigger since the last update.
func (t *triggerState) meet(trigger, other *member) {
	pair := Crossing{trigger.entity, other.entity}
	if _, known := slices.BinarySearchFunc(t.links, link{pair.Trigger, pair.Other, true}, compareLinks); known {
		return
	}
	area, areaDelta := t.way(trigger)
	shape, delta := t.way(other)
	shape.thicken()
	inside := trigger.overlaps(other)
	var hit impact
	switch o := (obstacle{shape: area}); {
	case shape.gap(&area, shape.center.Sub(area.center)) < -Slop:
	case delta != areaDelta && o.sweep(&shape, delta.Sub(areaDelta), &hit):
	case inside:
		hit.time = 1
	default:
		return
	}
	t.news = append(t.news, news{pair, hit.time, true, !inside})
	if !inside {
		t.news = append(t.news, news{pair, 2, false, true})
	}
}

// announce sends the news, and changes the links to match.
func (t *triggerState) announce(w *ecs.World) {
	slices.SortFunc(t.news, func(a, b news) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.Trigger, b.Trigger), cmp.Compare(a.Other, b.Other))
	})
	t.toggled = t.toggled[:0]
	// A pair that has parted is found from both sides if both have changed.
	for _, n := range slices.Compact(t.news) {
		if n.entered {
			events.Send(w, Entered.To(n.Trigger, n.Crossing))
		} else {
			events.Send(w, Exited.To(n.Trigger, n.Crossing))
		}
		if !n.passing {
			t.toggled = append(t.toggled, link{n.Trigger, n.Other, true}, link{n.Other, n.Trigger, false})
		}
	}
	if len(t.toggled) == 0 {
		return
	}
	slices.SortFunc(t.toggled, compareLinks)
	old := append(t.spare[:0], t.links...)
	t.spare, t.links = old, t.links[:0]
	for _, l := range t.toggled {
		i, known := slices.BinarySearchFunc(old, l, compareLinks)
		t.links = append(t.links, old[:i]...)
		if known {
			i++
		} else {
			t.links = append(t.links, l)
		}
		old = old[i:]
	}
	t.links = append(t.links, old...)
}
