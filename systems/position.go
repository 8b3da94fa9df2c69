package systems

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
)

// Position is where an entity is. Spawn with Position.With(At(p)), and from then
// on change it with [MoveTo] and [Teleport]. Assigning to it is like Replace: the
// indexes follow, but children stay behind and [OnMove] hears nothing.
var Position = ecs.NewComponent[Location]("tickwork.position")

// A Location is a point that remembers where it was before the last tick.
type Location struct {
	// These names are part of the save format.
	point    geom.Vec
	previous geom.Vec
	moved    int64 // the tick that began at previous
}

// At returns the location of something that appears at p.
func At(p geom.Vec) Location { return Location{point: p, previous: p} }

// Point returns the point itself, which is what the simulation works with.
func (l *Location) Point() geom.Vec { return l.point }

// Interpolated returns where to draw: the point before the last tick at fraction
// 0, and the present one at 1. Spawns and teleports snap.
func (l *Location) Interpolated(w *ecs.World, fraction float64) geom.Vec {
	if l.moved != w.Tick() || l.previous == l.point {
		return l.point
	}
	return l.previous.Lerp(l.point, fraction)
}

// Space is the plugin for [Position], [Owner], the spatial index and [DespawnAfter]. It needs
// no grid and adds no system. Like every plugin here, it does nothing the second time.
func Space(w *ecs.World) {
	if w.Uses(spaces) {
		return
	}
	w.Use(Position, Owner, spaces)
	s := spaces.Get(w)
	s.positions, s.owned.byOwner = ecs.DirectIn(w, Position), true
	s.index.follow(w)
	s.owned.follow(w)
	Owner.OnStore(w, func(_ *ecs.World, e ecs.Entity, _ *events.Player) { s.owned.file(e) })
	Owner.OnDrop(w, func(_ *ecs.World, e ecs.Entity, _ *events.Player) { s.owned.table.Remove(uint32(e.Slot())) })
	w.OnRestore(func(*ecs.World) { s.movingIn = 0 })
	addLifetimes(w)
}

var spaces = ecs.NewViewResource[space]("tickwork.index")

// A space is all that must hear of a move.
type space struct {
	positions    ecs.Direct[Location]
	index, owned spatialIndex
	scratch      []ecs.Entity
	watchers     []*moveWatcher // replaced and never changed, so a move keeps its list

	collision Collision // or nil
	movers    *moverSet // or nil
	// movingIn is the tick plus one while the watchers hear of a move. It is no flag,
	// which one of them would leave set by a panic.
	movingIn int64
}

// locationOf returns e's position for reading, or for [space.move].
func locationOf(w *ecs.World, e ecs.Entity) *Location { return ecs.DirectIn(w, Position).Get(e) }

// PointOf returns where e is. ok is false if e has no [Position].
func PointOf(w *ecs.World, e ecs.Entity) (p geom.Vec, ok bool) {
	if l := locationOf(w, e); l != nil {
		return l.point, true
	}
	return p, false
}

// MoveTo puts e at p, and the view shows it gliding there. It ignores walls. It
// does nothing to an entity without a [Position].
func MoveTo(w *ecs.World, e ecs.Entity, p geom.Vec) { put(w, e, p, false) }

// Teleport is [MoveTo] for a jump, which the view shows at once.
func Teleport(w *ecs.World, e ecs.Entity, p geom.Vec) { put(w, e, p, true) }

// MoveLater is [MoveTo] inside a parallel query. The move is made when that ends, in
// the order of the entities that were visited.
func MoveLater(job *ecs.Job, e ecs.Entity, p geom.Vec) {
	ecs.LaterWith(job, e, Position, At(p), func(w *ecs.World, e ecs.Entity, to *Location) { MoveTo(w, e, to.point) })
}

func put(w *ecs.World, e ecs.Entity, p geom.Vec, teleport bool) {
	s := spaces.Get(w)
	if l := s.positions.Get(e); l != nil {
		if s.movers != nil {
			s.movers.displace(w, e, p)
		}
		s.move(w, e, l, p, teleport)
	}
}

func (s *space) move(w *ecs.World, e ecs.Entity, l *Location, to geom.Vec, teleport bool) {
	from, tick := l.point, w.Tick()
	s.positions.Write(e, func() {
		l.point = to
		if l.moved != tick {
			l.previous, l.moved = from, tick
		}
		if teleport {
			l.previous = to
		}
	})
	if s.index.built {
		s.index.moved(e, from, to)
	}
	if s.owned.built {
		s.owned.moved(e, from, to)
	}
	first := s.collision != nil && s.movingIn != tick+1
	if first {
		s.movingIn = tick + 1
	}
	for _, watcher := range s.watchers {
		if !watcher.cancelled {
			watcher.hear(w, Move{Entity: e, From: from, To: to, Teleport: teleport})
		}
	}
	if first {
		s.collision.Settle()
		s.movingIn = 0
	}
}

// A Move is one change of an entity's [Position].
type Move struct {
	Entity   ecs.Entity
	From, To geom.Vec
	Teleport bool
}

type moveWatcher struct {
	hear      func(w *ecs.World, m Move)
	cancelled bool
}

// OnMove calls hear at once after each [MoveTo], [Teleport] and step of a
// walker. hear may move other entities and send events, and must not spawn,
// despawn, add or remove. Position's OnStore tells of a position that is new or
// replaced, and the world's OnReplace of a restore. OnMove calls [Space].
// Both it and cancel panic in a tick.
func OnMove(w *ecs.World, hear func(w *ecs.World, m Move)) (cancel func()) {
	w.RequireSetup("systems: OnMove was called")
	Space(w)
	s, added := spaces.Get(w), &moveWatcher{hear: hear}
	s.watchers = append(s.watchers, added)
	return func() {
		w.RequireSetup("systems: OnMove was cancelled")
		added.cancelled = true
		s.watchers = slices.DeleteFunc(slices.Clone(s.watchers), func(other *moveWatcher) bool { return other == added })
	}
}
