package physics

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/spatial"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/overlay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// The systems that [Plugin] adds, in this order, for ecs.System's Before and After.
const (
	// MoveSystem moves each [Mover].
	MoveSystem = "tickwork.physics"
	// TriggerSystem sends [Entered] and [Exited] for all that has changed since it last
	// ran, and then [Collided].
	TriggerSystem = "tickwork.triggers"
)

// Plugin declares this package's components and events, and adds its systems. It
// calls systems.Space, and does nothing the second time.
func Plugin(w *ecs.World) {
	if w.Uses(spaces) {
		return
	}
	w.Use(spaces, Collider, Mover, savedTriggers, Entered, Exited, Collided, Crushed, firstContact)
	s := spaces.Get(w)
	systems.SetCollision(w, s)
	s.world, s.motions = w, Mover.In(w)
	s.walls.world, s.walls.saved, s.walls.cells = w, systems.MapOf(w), systems.MapOf(w).Solid()
	s.triggers.savedTriggerState = savedTriggers.Get(w)
	s.body.space, s.carrying.wave = s, 1
	s.hitboxes, s.positions = ecs.DirectIn(w, Collider), ecs.DirectIn(w, systems.Position)

	// These also note each change for the triggers, which is saved. A hook could not:
	// Replace runs none.
	Collider.OnStore(w, func(_ *ecs.World, e ecs.Entity, h *Hitbox) { s.store(e, h, s.positions.Get(e)) })
	Collider.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *Hitbox) { s.drop(e) })
	systems.Position.OnStore(w, func(_ *ecs.World, e ecs.Entity, l *systems.Location) { s.store(e, s.hitboxes.Get(e), l) })
	systems.Position.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *systems.Location) { s.drop(e) })
	systems.OnMove(w, s.moved)
	// Not later: in the middle of a move it would see that before s.moved has.
	w.OnReplace(s.mend)
	wake := func(_ *ecs.World, _ ecs.Entity, area *nav.Footprint) { s.wake(area.Rect()) }
	systems.Obstacle.OnStore(w, wake)
	systems.Obstacle.OnDrop(w, wake)
	serveWalkers(w)

	w.Schedule(ecs.System{Name: MoveSystem, Run: s.moveBodies, WhileFrozen: true})
	w.Schedule(ecs.System{Name: TriggerSystem, WhileFrozen: true, Run: func(w *ecs.World) {
		if !systems.Frozen(w, ecs.None) || w.Uses(systems.Unfrozen) && unfrozenColliders.First(w) != ecs.None {
			s.updateTriggers(w)
			s.sendCollisions(w)
		}
	}})
	overlay.Add(w, drawColliders)
}

var (
	spaces    = ecs.NewViewResource[space]("tickwork.physics")
	colliders = ecs.NewQuery2(Collider, systems.Position)

	unfrozenColliders = colliders.With(systems.Unfrozen)
)

// Each group of roles has its own part of the table, so that the search for what stops
// a body does not wade through a swarm.
const (
	solidGroup spatial.Groups = 1 << iota
	actorGroup
	triggerGroup
)

// A space is the cache of a world's colliders, and the memory that queries and
// moves work in. It follows from saved state alone.
type space struct {
	world     *ecs.World
	motions   ecs.Lookup[Motion]
	hitboxes  ecs.Direct[Hitbox]
	positions ecs.Direct[systems.Location]

	members []member      // by slot
	table   spatial.Table // the members with a valid shape, by slot
	walls   walls

	collisions []collision // that are yet to be sent

	triggers triggerState
	body     body
	spare    Motion // of a walker that has none
	escape   escape
	carrying carrying
	nudged   int64    // the tick that nudges are for, or 0
	nudges   []nudge  // by slot
	stances  []stance // by slot, of the bodies that rest
	found    []uint32 // the last search
}

// spaceOf returns the space, once it has heard of the writes through pointers.
func spaceOf(w *ecs.World) *space {
	s := spaces.Get(w)
	s.hitboxes.Flush()
	s.positions.Flush()
	s.noticeWalls()
	return s
}

// noticeWalls wakes every body if the map has changed.
func (s *space) noticeWalls() {
	if s.walls.refresh() {
		for i := range s.members {
			s.members[i].resting = false
		}
	}
}

// A member is an entity with a collider and a position.
type member struct {
	entity   ecs.Entity
	location *systems.Location // nil once it has lost either
	at       geom.Vec
	// Hitbox is the collider, with the entity's pose.
	Hitbox
	// sweptAt is the last tick in which it moved as a walker.
	sweptAt moment
	// change is its index in the triggers' changes plus one, or 0.
	change uint32
	// wave is that of carrying in which it last moved.
	wave uint64
	// move is, for a solid, its index in the moves of carrying plus one, or 0.
	move         uint32
	posed, flies bool
	// resting is set while its moves are skipped.
	resting bool
}

func (m *member) slot() uint32 { return uint32(m.entity.Slot()) }

func (m *member) center() geom.Vec { return m.shape.center.Add(m.at) }

func (m *member) bounds() geom.Rect { return m.shape.boundsAt(m.center()) }

// placed returns the shape where it lies in the world.
func (m *member) placed() Shape { return m.shape.At(m.center()) }

func (m *member) gap(other *member) float64 {
	return m.shape.gap(&other.shape, m.center().Sub(other.center()))
}

func (m *member) overlaps(other *member) bool { return m.gap(other) < -Slop }

func (m *member) obstacle() obstacle {
	return obstacle{shape: m.placed(), entity: m.entity, oneWay: m.role == OneWayRole}
}

func (m *member) group() spatial.Groups {
	switch m.role {
	case SolidRole, OneWayRole:
		return solidGroup
	case TriggerRole:
		return triggerGroup
	}
	return actorGroup
}

// member returns nil unless e is one.
func (s *space) member(e ecs.Entity) *member {
	if slot := uint(e.Slot()); slot < uint(len(s.members)) {
		if m := &s.members[slot]; m.entity == e && m.location != nil {
			return m
		}
	}
	return nil
}

// filedMember returns nil unless e is a member with a valid shape.
func (s *space) filedMember(e ecs.Entity) *member {
	if m := s.member(e); m != nil && s.table.Filed(m.slot()) {
		return m
	}
	return nil
}

// search returns the slots of the members that may meet area, in no fixed order.
// They are valid until the next search.
func (s *space) search(area geom.Rect, groups spatial.Groups, mask spatial.Sieve) []uint32 {
	s.found = s.table.Search(area, groups, mask, s.found[:0])
	return s.found
}

// claim returns the member in e's slot, emptied if it was another entity's.
func (s *space) claim(e ecs.Entity) *member {
	spatial.Extend(&s.members, e.Slot()+1)
	m := &s.members[e.Slot()]
	if m.entity != e {
		*m = member{entity: e}
	}
	return m
}

func (s *space) add(e ecs.Entity, h *Hitbox, l *systems.Location) {
	m := s.claim(e)
	m.location, m.at, m.Hitbox, m.resting = l, l.Point(), *h, false
	s.pose(m)
	if m.role == TriggerRole {
		s.triggers.count++
	}
	s.file(m)
}

// pose turns and scales the shape of a member that is not solid as its entity is. It
// reports whether that changed the shape.
func (s *space) pose(m *member) bool {
	pose, posed := scene.PoseOf(s.world, m.entity)
	if !posed && !m.posed || m.group() == solidGroup {
		return false
	}
	before := m.shape
	m.shape, m.posed = s.hitboxes.Get(m.entity).shape, posed
	if posed {
		m.shape = m.shape.posed(pose)
	}
	return m.shape != before
}

func (s *space) file(m *member) {
	if m.shape.valid() && inRange(m.at) {
		s.table.File(m.slot(), m.bounds(), m.group(), uint32(m.layers))
	} else {
		s.table.Remove(m.slot())
	}
}

func (s *space) store(e ecs.Entity, h *Hitbox, l *systems.Location) {
	// A spawn tells of both components, and the first time is enough.
	if h != nil && l != nil && s.member(e) == nil {
		s.add(e, h, l)
		s.triggers.note(s.member(e), l.Point(), true)
		s.wakeAround(s.member(e))
	}
}

func (s *space) drop(e ecs.Entity) {
	m := s.member(e)
	if m == nil {
		return
	}
	s.triggers.note(m, m.at, true)
	if m.role == TriggerRole {
		s.triggers.count--
	}
	s.wakeAround(m)
	s.table.Remove(m.slot())
	m.location = nil
}

func (s *space) moved(_ *ecs.World, move systems.Move) {
	m := s.member(move.Entity)
	if m == nil {
		return
	}
	// An earlier hook may have moved it again, so the location is the truth.
	from := m.at
	m.at, m.resting = m.location.Point(), false
	m.wave = s.carrying.wave
	if s.pose(m) {
		s.file(m)
	}
	if move.Teleport || !inRange(m.at) || !s.table.Filed(m.slot()) {
		s.jumped(m)
		return
	}
	s.table.Shift(m.slot(), m.bounds())
	s.triggers.note(m, from, false)
	if m.group() == solidGroup {
		s.carrying.note(m, from)
	}
}

// jumped is for a move that passes over nothing.
func (s *space) jumped(m *member) {
	s.wakeAround(m)
	s.file(m)
	s.wakeAround(m)
	s.triggers.note(m, m.at, true)
	if motion := s.motions.Get(m.entity); motion != nil {
		motion.forgetContacts()
	}
}

// mend follows a restore. Members that it has left alone wake, as their stances are of
// another epoch.
func (s *space) mend(w *ecs.World, r ecs.Replacement) {
	t, c := &s.triggers, &s.carrying
	s.unnoteChanges()
	for _, move := range c.moves {
		s.members[move.slot].move = 0
	}
	s.nudged, s.collisions = 0, s.collisions[:0]
	c.moves, c.begun, c.wave = c.moves[:0], 0, c.wave+1

	parts := []ecs.AnyComponent{Collider, systems.Position, scene.Posed}
	if !w.Uses(scene.Posed) {
		parts = parts[:2]
	}
	for slot, e := range r.Changed(parts...) {
		s.replace(slot, e)
	}
	for i, change := range t.changes {
		if w.Alive(change.entity) {
			s.claim(change.entity).change, t.noted = uint32(i+1), append(t.noted, uint32(change.entity.Slot()))
		}
	}
	s.walls.refresh()
}

// replace makes a slot's member what e calls for, and tells no trigger.
func (s *space) replace(slot int, e ecs.Entity) {
	if slot < len(s.members) {
		if m := &s.members[slot]; m.location != nil && m.role == TriggerRole {
			s.triggers.count--
		}
		s.members[slot] = member{}
	}
	if h, l := s.hitboxes.Get(e), s.positions.Get(e); h != nil && l != nil {
		s.add(e, h, l)
	} else {
		s.table.Remove(uint32(slot))
	}
}

// A moment tells a tick from the same one after a restore.
type moment struct {
	tick  int64
	epoch uint64
}

func (s *space) now() moment { return moment{s.world.Tick(), s.world.Epoch()} }
