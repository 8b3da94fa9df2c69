package netplay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/systems"
)

// Owner is the player who may give an entity orders.
var Owner = systems.Owner

var owned = ecs.NewQuery1(Owner)

// OwnedBy returns the first entity whose [Owner] is the player, or [ecs.None]. In
// a game where each player has one, that is their hero.
func OwnedBy(w *ecs.World, player events.Player) ecs.Entity {
	for e := range owned.Entities(w) {
		if *Owner.Get(w, e) == player {
			return e
		}
	}
	return ecs.None
}

// Broadcasts that every peer gets on the same tick. No player in a match can send them.
var (
	// Joined comes before a player's first command, and again if they come back.
	Joined = events.New[Arrival]("tickwork.joined")
	// Left comes after a player's last command: at once if they close their
	// session, or else once the relay has heard nothing of them for 10 seconds.
	// Release their held keys here.
	Left = events.New[Departure]("tickwork.left")
)

// An Arrival is the payload of [Joined].
type Arrival struct {
	Player events.Player
	// Name is the player's own choice or their ticket's: up to 64 bytes on one line.
	Name string
	// Back is set for the person who had the seat before. Otherwise this is a
	// newcomer, even if the game has seen the number.
	Back bool
}

// A Departure is the payload of [Left].
type Departure struct {
	Player events.Player
}

// rules is wiring: which commands players may send, and who may send them.
type rules struct {
	listed    map[string]address // by the name of the event type
	authorize func(w *ecs.World, c events.Command) bool
}

// An address is what a command may have for its target.
type address string

const (
	order     address = "an order"
	broadcast address = "a broadcast"
)

var gameRules = ecs.NewViewResource[rules]("tickwork.netplay")

// AllowOrders lists event types that players may send to an entity, and declares
// them, [Owner], [Joined] and [Left]. An order is refused unless the entity's
// Owner is its sender. Call it in a plugin. It changes no hash.
//
// A payload with the method Group() *[]ecs.Entity is an order for all the units in
// that slice, and is sent to [events.Broadcast]. Thousands fit in one. Listeners get
// only those that are alive and the sender's, and it is refused if there are none.
//
// A peer decodes nothing but the listed types. It refuses a payload that holds
// NaN, an infinity or an int beyond 32 bits, or whose Validate method fails or
// panics. A changed client can send any other value. If a listener panics on it,
// every peer abandons the command there and goes on with the tick.
func AllowOrders(w *ecs.World, types ...ecs.Definition) { rulesOf(w).list(w, types, order) }

// AllowBroadcasts is [AllowOrders] for event types that any player may send to
// [events.Broadcast], and to no entity. A listener learns who from [events.Sender].
func AllowBroadcasts(w *ecs.World, types ...ecs.Definition) { rulesOf(w).list(w, types, broadcast) }

// Authorize makes allowed decide on each listed command of a player, in place of
// the check of [Owner]. It is part of the simulation: it is called just before the
// command would be carried out, in replays too, and must not change the world.
// For a group it is called for each unit, as the target of a command with no group.
func Authorize(w *ecs.World, allowed func(w *ecs.World, c events.Command) bool) {
	rulesOf(w).authorize = allowed
}

func rulesOf(w *ecs.World) *rules {
	w.RequireSetup("netplay: the rules of a match were changed")
	if w.Uses(gameRules) {
		return gameRules.Get(w)
	}
	w.Use(gameRules, Owner, Joined, Left)
	r := gameRules.Get(w)
	r.listed = map[string]address{}
	busOf(w).Gate = func(c bus.Command) (bus.Command, bool) {
		narrowed, permitted := r.gate(w, events.Command(c))
		return bus.Command(narrowed), permitted
	}
	return r
}

func (r *rules) list(w *ecs.World, types []ecs.Definition, as address) {
	for _, t := range types {
		name := t.Name()
		switch {
		case core.SpecOf(core.DefOf(t)).Kind != core.KindEvent:
			panic(fmt.Sprintf("netplay: %q is not an event type; list only what events.New made", name))
		case name == Joined.Name() || name == Left.Name():
			panic(fmt.Sprintf("netplay: only the relay sends %s; take it off the list", strings.TrimPrefix(name, core.OwnPrefix)))
		case r.listed[name] != "" && r.listed[name] != as:
			panic(fmt.Sprintf("netplay: %q is listed both as an order and as a broadcast; define an event type for each", name))
		}
		w.Use(t)
		if r.listed[name] == "" {
			busOf(w).Allowed = append(busOf(w).Allowed, core.DefOf(t))
		}
		r.listed[name] = as
	}
}

// gate returns a player's command with only the units that they may order, and
// whether it is carried out.
func (r *rules) gate(w *ecs.World, c events.Command) (_ events.Command, permitted bool) {
	as, toAll := r.listed[bus.Command(c).Def().Name()], c.Target() == events.Broadcast
	switch {
	case as == broadcast:
		return c, toAll && (r.authorize == nil || r.authorize(w, c))
	case as != order:
		return c, false
	}
	bare, units, isGroup := withUnits(c, nil)
	if !isGroup {
		return c, !toAll && r.mayOrder(w, c, c.Target())
	}
	units = slices.DeleteFunc(units, func(e ecs.Entity) bool { return !w.Alive(e) || !r.mayOrder(w, bare, e) })
	c, _, _ = withUnits(bare, units)
	return c, toAll && len(units) > 0
}

func (r *rules) mayOrder(w *ecs.World, c events.Command, e ecs.Entity) bool {
	if r.authorize != nil {
		return r.authorize(w, events.Command(bus.Command(c).Edit(func(target *core.Handle, _ any) { *target = core.Handle(e) })))
	}
	owner := Owner.Get(w, e)
	return owner != nil && *owner == c.Sender()
}

func coreOf(w *ecs.World) *core.World { return (*core.World)(w) }

func busOf(w *ecs.World) *bus.Bus { return bus.Of(coreOf(w)) }
