package exactness

import (
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var parents = part{
	plugin: scene.Parents,
	calls: []call{
		{"SetParent", func(w *ecs.World, d *dice) { d.learn(scene.SetParent(w, d.entity(), d.entity(), d.direction())) }},
		{"Spawn a child", func(w *ecs.World, d *dice) { scene.SetParent(w, d.spawn(d.position()), d.entity(), d.direction()) }},
		{"ClearParent", func(w *ecs.World, d *dice) { d.learn(scene.ClearParent(w, d.entity())) }},
		{"SetOffset", func(w *ecs.World, d *dice) { scene.SetOffset(w, d.entity(), d.direction()) }},
		{"SetAngle", func(w *ecs.World, d *dice) { scene.SetAngle(w, d.entity(), d.number(7)) }},
		{"SetScale", func(w *ecs.World, d *dice) { scene.SetScale(w, d.entity(), d.direction()) }},
		{"KeepUpright", func(w *ecs.World, d *dice) { scene.KeepUpright(w, d.entity(), d.coin()) }},
		{"Children", func(w *ecs.World, d *dice) {
			d.learn(scene.Children(w, d.entity(), nil), scene.ParentOf(w, d.entity()))
		}},
	},
}

func buildLevel(w *ecs.World) {
	d := &dice{ecs.Rand(w.Tick()), w}
	d.spawn(d.position(), health.With(2))
	d.keepTask(systems.After(w, d.duration(), called.To(events.Broadcast, d.seed())))
}

// rarely keeps a call that ends much from leaving the others nothing to work on.
func rarely(do func(w *ecs.World)) func(*ecs.World, *dice) {
	return func(w *ecs.World, d *dice) {
		if d.IntN(3) == 0 {
			do(w)
		}
	}
}

var scenes = part{
	plugin: func(w *ecs.World) {
		scene.Transitions(w)
		scene.Dialogue(w)
		scene.DefineFreeze(w, "menu")
		scene.DefineLevel(w, "cave", buildLevel)
		scene.DefineState(w, scene.State{Name: "playing", Enter: meddle, Exit: meddle})
		scene.DefineState(w, scene.State{Name: "paused", Freezes: true})
		scene.DefineState(w, scene.State{Name: "ready", Freezes: true, Lasts: time.Second / 20, Next: "bonus"})
		scene.DefineState(w, scene.State{Name: "bonus", Lasts: time.Second / 5, Next: "playing", Exit: meddle})
		observe(w, scene.LevelChanged)
		observe(w, scene.StateChanged)
		scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "cave") }, memories)
	},
	calls: []call{
		{"ChangeLevel", rarely(func(w *ecs.World) { scene.ChangeLevel(w, "cave") })},
		{"ChangeLevelAfter", func(w *ecs.World, d *dice) {
			rarely(func(w *ecs.World) { scene.ChangeLevelAfter(w, "cave", d.duration()/8, d.duration()/8) })(w, d)
			d.learn(scene.CurrentTransition(w))
		}},
		{"Restart", rarely(scene.Restart)},
		{"ChangeState", func(w *ecs.World, d *dice) {
			scene.ChangeState(w, oneOf(d, "playing", "playing", "paused", "ready", "bonus"))
		}},
		{"Freeze and Say, or Thaw and Continue", func(w *ecs.World, d *dice) {
			if d.IntN(4) == 0 {
				scene.Freeze(w, "menu")
				scene.Say(w, []string{"Hi", "Bye"}[d.IntN(2):]...)
			} else {
				scene.Thaw(w, "menu")
				events.Send(w, scene.Continue.To(events.Broadcast, ecs.Tag{}))
			}
			d.learn(scene.CurrentLine(w))
		}},
		{"FreezeFor", func(w *ecs.World, d *dice) { scene.FreezeFor(w, d.duration()/4) }},
		{"Keep or Unfrozen", func(w *ecs.World, d *dice) { oneOf(d, scene.Keep, systems.Unfrozen).Add(w, d.entity(), ecs.Tag{}) }},
		{"During", func(w *ecs.World, d *dice) { scene.During.Set(w, d.entity(), oneOf(d, "playing", "bonus")) }},
		{"CurrentState", func(w *ecs.World, d *dice) {
			d.learn(scene.CurrentLevel(w), scene.CurrentState(w), scene.Remaining(w), scene.Frozen(w), systems.Clock(w))
		}},
	},
}

var (
	glow    = ecs.NewComponent[float64]("glow")
	glowing = tween.Field("glow", glow, func(value *float64) *float64 { return value })
)

func (d *dice) tweenOptions() []tween.Option {
	return []tween.Option{tween.Easing(d.IntN(31)), oneOf(d, tween.Yoyo(), tween.Times(2), tween.Forever(), tween.Delay(d.duration()), tween.Rest(d.duration()))}
}

var tweens = part{
	plugin: func(w *ecs.World) {
		w.Use(glow)
		glowing.Plugin(w)
		observe(w, tween.Ended)
		tween.Ended.On(w, events.Default, func(w *ecs.World, _ *events.Event[tween.Result]) { meddle(w) })
	},
	calls: []call{
		{"Property.To", func(w *ecs.World, d *dice) {
			tween.Position.To(w, d.entity(), d.point(), d.duration(), d.tweenOptions()...)
		}},
		{"Property.By", func(w *ecs.World, d *dice) { glowing.By(w, d.entity(), 1, d.duration(), d.tweenOptions()...) }},
		{"Handle.Stop", func(w *ecs.World, d *dice) { d.learn(tween.Position.Of(w, d.entity()).Stop(w)) }},
		{"Add a glow", func(w *ecs.World, d *dice) { glow.Add(w, d.entity(), 0) }},
		{"Remove a glow", func(w *ecs.World, d *dice) { glow.Remove(w, d.entity()) }},
	},
}
