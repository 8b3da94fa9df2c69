package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// Owner is the player whose entity it is. In a match only that player may give it
// orders. The path queue is fair among owners.
var Owner = ecs.NewComponent[events.Player]("tickwork.owner")
