package rules

import (
	"math"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A bot plays as a person does: it looks at the world, and gives commands.
type bot struct {
	t      *testing.T
	w      *ecs.World
	player events.Player
	step   func(commands ...events.Command) // lets a tick pass
	held   Input
}

func (b *bot) hero() ecs.Entity      { return netplay.OwnedBy(b.w, b.player) }
func (b *bot) at() geom.Vec          { return place(b.w, b.hero()) }
func (b *bot) body() *physics.Motion { return physics.Mover.Get(b.w, b.hero()) }
func (b *bot) life() *Life           { return Health.Get(b.w, b.hero()) }

func (b *bot) hold(in Input) {
	if in == b.held {
		b.step()
		return
	}
	b.held = in
	b.step(Steer.For(b.hero(), in))
}

// until holds what choose gives, and fires at all that it sees, until done.
func (b *bot) until(done func() bool, choose func() Input) {
	b.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if ticks > 60*120 || scene.CurrentState(b.w) == Lost {
			b.t.Fatalf("the bot is stuck at %v in the %s on tick %d, with %+v", b.at(), scene.CurrentLevel(b.w), b.w.Tick(), *b.life())
		}
		in := choose()
		in.Fire = b.seesFoe()
		b.hold(in)
	}
}

func (b *bot) seesFoe() bool { return aim(b.w, b.hero()).Len() < wandRange }

func (b *bot) wait(done func() bool) { b.t.Helper(); b.until(done, func() Input { return Input{} }) }

// toward lets go early enough to stop at x.
func (b *bot) toward(x float64) float64 {
	gap := x - b.at().X - b.body().Velocity.X/16
	if math.Abs(gap) < .3 {
		return 0
	}
	return math.Copysign(1, gap)
}

func (b *bot) arrived(x float64) bool { return math.Abs(x-b.at().X) < .5 && b.body().OnFloor() }

func (b *bot) walk(x float64) {
	b.t.Helper()
	b.until(func() bool { return b.arrived(x) }, func() Input {
		if b.seesFoe() {
			return Input{}
		}
		return Input{Run: b.toward(x)}
	})
}

func (b *bot) jump(x float64) {
	b.t.Helper()
	b.hold(Input{Run: b.held.Run})
	leap := func() Input { return Input{Run: b.toward(x), Jump: true} }
	b.until(func() bool { return !b.body().OnFloor() }, leap)
	b.until(func() bool { return b.body().OnFloor() }, leap)
}

func (b *bot) dropTo(y float64) {
	b.t.Helper()
	b.until(func() bool { return b.at().Y > y }, func() Input { return Input{Drop: true} })
}

// board waits for a lift to come to x, y, and jumps onto it.
func (b *bot) board(x, y float64) {
	b.t.Helper()
	here := func() bool {
		return slices.ContainsFunc(systems.Near(b.w, geom.V(x, y), .2, nil), func(e ecs.Entity) bool { return clipOf(b.w, e) == "things/lift" })
	}
	b.wait(func() bool { return !here() })
	b.wait(here)
	b.jump(x)
}

func clipOf(w *ecs.World, e ecs.Entity) string {
	clip, _ := systems.PlayingClip(w, e)
	return clip
}

func (b *bot) start() {
	b.step(Play.For(events.Broadcast, ecs.Tag{}))
	b.wait(func() bool { return scene.CurrentState(b.w) == Playing })
}

func (b *bot) crossGrotto() {
	b.walk(36.5)
	b.jump(41)
	b.walk(44.5)
	b.jump(45.5)
	b.jump(47.5)
	b.jump(45.5)
	b.jump(49)
	b.walk(52.5)
	b.dropTo(16)
	b.walk(62)
	b.board(64.5, 18.25)
	b.wait(func() bool { return b.at().X > 73.5 })
	b.jump(78.5)
	b.walk(84)
	b.board(86.5, 17.75)
	b.wait(func() bool { return b.at().Y < 9 })
	b.jump(90)
	b.walk(100)
	b.until(func() bool { return scene.CurrentLevel(b.w) == "depths" }, func() Input { return Input{Run: 1} })
}

func (b *bot) crossDepths() {
	b.walk(21.5)
	b.jump(25.5)
	b.walk(26.5)
	b.jump(30.5)
	b.jump(34.5)
	b.walk(35.5)
	b.jump(39.5)
	b.walk(43)
	b.board(45.5, 12.75)
	b.wait(func() bool { return b.at().Y < 7 })
	b.jump(48.5)
	b.walk(50.5)
	b.dropTo(11)
	b.walk(58)
	b.until(func() bool { return b.at().Y > 27 }, func() Input { return Input{Run: b.toward(60.5)} })
}

// fight keeps its distance from the queen, and runs under her when cornered.
func (b *bot) fight() {
	goal := 62.0
	b.until(func() bool { return scene.CurrentState(b.w) == Won }, func() Input {
		her := place(b.w, ecs.NewQuery1(Boss).First(b.w))
		if b.w.Tick()%20 == 0 {
			goal = her.X + math.Copysign(5, b.at().X-her.X)
			if goal < 60 || goal > 80 {
				goal = her.X + math.Copysign(5, 70-her.X)
			}
		}
		venom := physics.Overlapping(b.w, physics.Circle(2.2).At(b.at()), hazardLayer, nil)
		if len(venom) > 0 {
			shot := physics.Mover.Get(b.w, venom[0]).Velocity
			if math.Abs(shot.X) < 2*math.Abs(shot.Y) {
				return Input{Run: -math.Copysign(1, shot.Cross(b.at().Sub(place(b.w, venom[0]))))}
			}
			return Input{Jump: true}
		}
		return Input{Run: b.toward(goal), Drop: true}
	})
}
