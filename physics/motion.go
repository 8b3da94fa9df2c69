package physics

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
)

// Mover makes an entity a body: on each tick it moves by its velocity, and the
// walls and solids in its collider's mask stop it. Without a [Collider] nothing
// does. A body that starts inside a solid gets out by the shortest way.
var Mover = ecs.NewComponent[Motion]("tickwork.mover")

// Crushed is sent to a body that a moving solid has left no room. The payload is
// that solid. The body stays where it is until there is room again.
var Crushed = events.New[ecs.Entity]("tickwork.crushed")

// Collided is sent to a body that has met a wall or a solid, if its OnHit is [Stop]
// or [Bounce]. One that stays in touch is not told again. It comes after the tick's
// [Entered], so a bullet first hits what it has passed on its way to the wall.
var Collided = events.New[Contact]("tickwork.collided")

// A Motion is the value of [Mover]. Its exported fields may change at any time.
// Change them one by one, through Get: the rest of the value holds its contacts.
type Motion struct {
	// Velocity is in units a second. It loses the part that runs into something.
	// One that is not finite becomes zero.
	Velocity geom.Vec
	// Gravity is added to Velocity.Y each second. With any, the view is from the
	// side, and there are floors and ceilings. With none, all is a wall.
	Gravity float64
	// MaxFall is the most speed in the direction of gravity. Zero is no limit.
	MaxFall float64
	// MaxSlope is the steepest floor, as its rise over its run. Zero means
	// 1.2. What is steeper is a wall, which the body slides down.
	MaxSlope float64
	// StepHeight is the highest step that the body walks up or down without
	// leaving the floor.
	StepHeight float64
	// Weight, if positive, makes the body and others with a weight push apart. The
	// lighter one gives way more.
	Weight float64
	// Drag slows it by about this part of its speed each second, as friction does. Under
	// gravity it slows only the way across.
	Drag float64
	// Pushable lets a body that runs into this [Solid] push it, at this part of the
	// pusher's speed, up to 1.
	Pushable float64
	// OnHit is what the body does when it meets something.
	OnHit Response

	// These names are part of the save format.
	contacts [maxContacts]Contact
	touched  uint8
	crushed  bool
	dropping bool
	pushed   geom.Vec   // by its neighbours, in the last move
	through  ecs.Entity // the one-way platform that it is dropping through

	shoved    geom.Vec // by a body that pushes it, for its next move
	knock     geom.Vec
	knockLeft float64 // seconds
	fitted    float64 // one more than the weight that its walker was last told of
}

// defaultMaxSlope is about 50°, so that a slope of 45° is a floor.
const defaultMaxSlope = 1.2

// A Response is what a body does when it meets something.
type Response uint8

const (
	// Slide goes on along the surface.
	Slide Response = iota
	// Stop ends the move there and sets the velocity to zero, as for a bullet.
	Stop
	// Bounce ends the move there and mirrors the velocity, as for a ball.
	Bounce
)

// String returns "slide", "stop" or "bounce".
func (r Response) String() string { return nameOf(r, "slide", "stop", "bounce") }

// A Side is what a surface is to a body.
type Side uint8

// The sides. Gravity decides which way is down.
const (
	Wall Side = iota
	Floor
	Ceiling
)

// String returns "wall", "floor" or "ceiling".
func (s Side) String() string { return nameOf(s, "wall", "floor", "ceiling") }

// A Contact is something that a body ran into or stands on.
type Contact struct {
	// Entity is ecs.None for the map's walls.
	Entity ecs.Entity
	// Normal has length 1 and points out of the surface.
	Normal geom.Vec
	Side   Side
}

const maxContacts = 4

// Contacts returns up to four things that the body met in its last move, in order,
// with at least one for each side that it met. The slice is for reading, until the
// body next moves.
//
// A walker with a collider is given a [Mover] when it first meets something, so m may be nil.
func (m *Motion) Contacts() []Contact {
	if m == nil {
		return nil
	}
	return m.contacts[:min(m.touched, maxContacts)]
}

// Knock throws the body at a velocity that fades to nothing over d, in place of any
// knock that it has. That comes on top of Velocity, so controls that set Velocity on each
// tick do not undo it. Under gravity, the part along Y is added to Velocity instead.
func (m *Motion) Knock(velocity geom.Vec, d time.Duration) {
	if !velocity.Finite() || d <= 0 {
		return
	}
	if m.Gravity != 0 {
		m.Velocity.Y, velocity.Y = m.Velocity.Y+velocity.Y, 0
	}
	m.knock, m.knockLeft = velocity, d.Seconds()
}

// OnFloor reports whether the body ended its last move on a floor.
func (m *Motion) OnFloor() bool { return m.contact(Floor) != nil }

// OnWall reports whether the body ran into a wall in its last move.
func (m *Motion) OnWall() bool { return m.contact(Wall) != nil }

// OnCeiling reports whether the body ran into a ceiling in its last move.
func (m *Motion) OnCeiling() bool { return m.contact(Ceiling) != nil }

// Crushed reports whether the body has been sent [Crushed] and is not yet free.
func (m *Motion) Crushed() bool { return m.crushed }

// Drop makes the body fall through the one-way platform that it stands on, in its
// next move. On any other floor it does nothing. It works without gravity too, as
// on a ladder.
func (m *Motion) Drop() { m.dropping = true }

func (m *Motion) contact(side Side) *Contact {
	contacts := m.Contacts()
	for i := range contacts {
		if contacts[i].Side == side {
			return &contacts[i]
		}
	}
	return nil
}

func (m *Motion) forgetContacts() { m.contacts, m.touched = [maxContacts]Contact{}, 0 }

func (m *Motion) touch(c Contact) {
	// Keep a place for each side that has not been met.
	room := maxContacts - len(m.Contacts())
	for side := range Ceiling + 1 {
		if m.touched > 1 && side != c.Side && m.contact(side) == nil {
			room--
		}
	}
	for _, known := range m.Contacts() {
		if known == c {
			return
		}
	}
	if room > 0 {
		m.contacts[m.touched] = c
		m.touched++
	}
}
