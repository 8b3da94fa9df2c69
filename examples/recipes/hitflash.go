package recipes

import (
	"image/color"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

const flashTime = 250 * time.Millisecond

var (
	Hit   = events.New[int]("hit") // with its damage
	Stung = ecs.NewComponent[systems.Cooldown]("stung")
)

// Hits takes health, and starts a cooldown for the view to show.
func Hits(w *ecs.World) {
	w.Use(Hit, Health, Stung)
	events.Handle(w, Health, Hit, events.Default, func(w *ecs.World, e *events.Event[int], health *int) {
		*health = max(*health-e.Data, 0)
		var stung systems.Cooldown
		stung.Start(w, flashTime)
		Stung.Set(w, e.Target, stung)
	})
}

// FlashOf returns the Flash for an entity's Placement: white that fades after a hit.
func FlashOf(w *ecs.World, e ecs.Entity) color.NRGBA {
	flash := color.NRGBA{R: 255, G: 255, B: 255}
	if stung := Stung.Get(w, e); stung != nil {
		flash.A = uint8(255 * min(stung.Remaining(w), flashTime) / flashTime)
	}
	return flash
}
