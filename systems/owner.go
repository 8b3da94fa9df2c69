package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// Owner is the player whose entity it is. In a match only that player may give it
// orders. The path queue is fair among owners.
var Owner = ecs.NewComponent[events.Player]("tickwork.owner")

// OwnerOf returns e's [Owner], or 0 if it has none.
func OwnerOf(w *ecs.World, e ecs.Entity) events.Player {
	if owner := ecs.DirectIn(w, Owner).Get(e); owner != nil {
		return *owner
	}
	return 0
}

// otherOwners is the number of all owners beyond the seats that a match can have.
const otherOwners = 63

// ownerNumber returns a number below 64, which is an owner's own unless it is otherOwners.
func ownerNumber(owner events.Player) uint8 { return uint8(min(uint32(owner), otherOwners)) }
