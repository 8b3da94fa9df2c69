package released

import (
	"fmt"
	"strings"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// describe tells what a game can see of its state. Unlike a hash, that stays the
// same when the engine keeps the state in another form.
func describe(g *engine.Game) string {
	w, text := g.World(), &strings.Builder{}
	fmt.Fprintln(text, "tick", w.Tick(), "clock", systems.Clock(w), "frozen", scene.Frozen(w))
	fmt.Fprintln(text, scene.CurrentLevel(w), scene.CurrentState(w), *tally.Get(w))
	for _, seat := range netplay.Players(w) {
		fmt.Fprintln(text, "player", seat.Player, seat.Name)
	}
	named.Each(w, func(e ecs.Entity, called *string) {
		fmt.Fprint(text, e, " ", *called)
		if at, ok := systems.PointOf(w, e); ok {
			fmt.Fprint(text, " at ", at.X, at.Y)
		}
		if systems.Walker.Has(w, e) {
			body := systems.Walker.Get(w, e)
			fmt.Fprint(text, " walking ", body.State() == systems.Walking, " speed ", body.Speed, " radius ", body.Radius)
		} else if physics.Mover.Has(w, e) {
			motion := physics.Mover.Get(w, e)
			fmt.Fprint(text, " velocity ", motion.Velocity.X, motion.Velocity.Y, " on floor ", motion.OnFloor())
		}
		if clip, at := systems.PlayingClip(w, e); *called == "fencer" {
			fmt.Fprint(text, " clip ", clip, " ", at)
		}
		if parent := scene.ParentOf(w, e); parent != ecs.None {
			fmt.Fprint(text, " child of ", parent)
		}
		if light.Has(w, e) {
			fmt.Fprint(text, " light ", light.Get(w, e).Radius)
		}
		if behaviors.Stock.Has(w, e) {
			fmt.Fprint(text, " stock ", *behaviors.Stock.Get(w, e))
		}
		fmt.Fprintln(text)
	})
	return text.String()
}
