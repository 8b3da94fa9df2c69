package netplay

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// OwnedBy returns the first entity whose [Owner] is the player, or [ecs.None]. In
// a game where each player has one, that is their hero.
func OwnedBy(w *ecs.World, player events.Player) ecs.Entity {
	for e := range ecs.NewQuery1(Owner).Entities(w) {
		if *Owner.Get(w, e) == player {
			return e
		}
	}
	return ecs.None
}
