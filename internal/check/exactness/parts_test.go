package exactness

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// parts are played beside basics. A new package adds its own here.
var parts = []part{tasks, scripts, village, crowds, collision, parents, scenes, tweens, tunings}

var reload = ecs.NewResource[systems.Cooldown]("reload")

var tasks = part{
	plugin: func(w *ecs.World) { w.Use(reload) },
	calls: []call{
		{"Cooldown.Start", func(w *ecs.World, d *dice) { reload.Get(w).Start(w, d.duration()) }},
		{"Cooldown.Ready", func(w *ecs.World, d *dice) { d.learn(reload.Get(w).Ready(w), reload.Get(w).Remaining(w)) }},
		{"DespawnAfter", func(w *ecs.World, d *dice) { d.keepTask(systems.DespawnAfter(w, d.entity(), d.duration())) }},
		{"After", func(w *ecs.World, d *dice) { d.keepTask(systems.After(w, d.duration(), d.message())) }},
		{"Every", func(w *ecs.World, d *dice) {
			d.keepTask(systems.Every(w, 70*time.Millisecond+d.duration(), pinged.To(d.entity(), nil)))
		}},
		{"Task.Cancel", func(w *ecs.World, d *dice) { d.learn(d.task().Cancel(w)) }},
		{"Task.Pause", func(w *ecs.World, d *dice) { d.learn(d.task().Pause(w)) }},
		{"Task.Resume", func(w *ecs.World, d *dice) { d.learn(d.task().Resume(w)) }},
		{"Task.Restart", func(w *ecs.World, d *dice) { d.learn(d.task().Restart(w)) }},
		{"Task.OwnedBy", func(w *ecs.World, d *dice) { d.task().OwnedBy(w, d.entity()) }},
		{"Task.State", func(w *ecs.World, d *dice) { d.learn(d.task().State(w), d.task().Remaining(w)) }},
	},
}

func meddleIn(r script.Run[[]int]) {
	*r.Locals = append(*r.Locals, len(*r.Locals))
	meddle(r.World)
}

var (
	instant = script.New("instant", func(s *script.Steps[[]int]) {})
	listen  = script.New("listen", func(s *script.Steps[[]int]) {
		s.Defer(meddleIn)
		script.Await(s, pinged, nil)
	})
	errand = script.New("errand", func(s *script.Steps[[]int]) {
		s.Defer(meddleIn)
		s.While(func(r script.Run[[]int]) bool { return len(*r.Locals) < 6 }, func() {
			s.Sleep(50 * time.Millisecond)
			s.Do(meddleIn)
			script.Call(s, listen, nil).Timeout(100 * time.Millisecond).OnFail(func(r script.Run[[]int], _ string) { meddleIn(r) })
			s.Until(func(r script.Run[[]int]) bool { return r.World.Tick()%3 == 0 })
		})
	})
	race = script.New("race", func(s *script.Steps[[]int]) {
		s.Defer(meddleIn)
		s.All(func() {
			s.Defer(meddleIn)
			s.First(func() { script.Await(s, pinged, nil) }, func() { s.Sleep(time.Second / 10); s.Do(meddleIn) })
		}, func() {
			script.AwaitRun(s, func(r script.Run[[]int]) script.Handle { return (&dice{ecs.Rand(r.World.Tick()), r.World}).run() })
			script.Call(s, errand, nil)
		}).Timeout(time.Second / 2)
	})
	slash = action.New("slash", 1, func(s *script.Steps[[]int]) {
		s.Defer(meddleIn)
		action.Play(s, "slash")
		action.AwaitTrigger(s, "hit")
		s.Do(meddleIn)
		action.AwaitTrigger(s, "parry").Timeout(time.Second / 2)
	})
	block = action.New("block", 2, func(s *script.Steps[[]int]) { script.Await(s, pinged, nil) })
)

var scripts = part{
	plugin: func(w *ecs.World) {
		w.Use(instant, errand, race, slash, block)
		if err := script.Register(w, errand, func(script.Request) []int { return nil }); err != nil {
			panic(err)
		}
		hit := []systems.Marker{{Name: "hit", At: time.Second / 10}}
		systems.DefineClip(w, systems.Clip{Name: "slash", Duration: time.Second / 5, Markers: hit})
		systems.DefineClip(w, systems.Clip{Name: "spin", Duration: time.Second / 7, Markers: hit, Loop: true})
		systems.DefineClip(w, systems.Clip{Name: "idle", Duration: time.Second, Loop: true})
		observe(w, script.Ended)
		observe(w, action.Started)
		observe(w, action.Refused)
		observe(w, action.Ended)
		observe(w, systems.Marked)
		systems.Marked.On(w, events.High, func(w *ecs.World, _ *events.Event[systems.Mark]) { meddle(w) })
	},
	calls: []call{
		{"Script.Start", func(w *ecs.World, d *dice) {
			d.keepRun(oneOf(d, instant, listen, errand, race).Start(w, d.entity(), nil))
		}},
		{"Handle.Cancel", func(w *ecs.World, d *dice) { d.learn(d.run().Cancel(w)) }},
		{"StartByName", func(w *ecs.World, d *dice) {
			d.learn(script.StartByName(w, d.entity(), script.Request{Name: "errand"}))
		}},
		{"StopByName", func(w *ecs.World, d *dice) { d.learn(script.StopByName(w, d.entity(), oneOf(d, "errand", "listen"))) }},
		{"Runs", func(w *ecs.World, d *dice) {
			d.learn(script.Runs(w, d.entity()), d.run().Name(w), action.Current(w, d.entity()))
		}},
		{"Action.Start", func(w *ecs.World, d *dice) { d.learn(oneOf(d, slash, block).Start(w, d.entity(), nil)) }},
		{"Action.Restart", func(w *ecs.World, d *dice) { d.learn(oneOf(d, slash, block).Restart(w, d.entity(), nil)) }},
		{"action.Cancel", func(w *ecs.World, d *dice) { d.learn(action.Cancel(w, d.entity())) }},
		{"SetTrigger", func(w *ecs.World, d *dice) { action.SetTrigger(w, d.entity(), oneOf(d, "hit", "parry")) }},
		{"PlayClip", func(w *ecs.World, d *dice) { systems.PlayClip(w, d.entity(), oneOf(d, "slash", "spin", "idle")) }},
		{"SwitchClip", func(w *ecs.World, d *dice) { systems.SwitchClip(w, d.entity(), oneOf(d, "spin", "idle")) }},
		{"a write to Locals", func(w *ecs.World, d *dice) {
			for _, locals := range []*[]int{errand.Locals(w, d.run()), slash.Locals(w, d.entity())} {
				if locals != nil {
					*locals = append(*locals, d.IntN(9))
				}
			}
		}},
		{"StopClip", func(w *ecs.World, d *dice) { systems.StopClip(w, d.entity()) }},
		{"PlayingClip", func(w *ecs.World, d *dice) { d.learn(systems.PlayingClip(w, d.entity())) }},
	},
}

func (d *dice) order() systems.Order {
	return systems.Order{Goal: oneOf(d, nav.To(d.cell()), nav.To(d.cell()).OrNearest()), Urgent: d.coin()}
}

func spawnWalker(_ *ecs.World, d *dice) {
	d.spawn(d.position(), health.With(3), systems.Walker.With(systems.Body{Speed: 20, Radius: oneOf(d, 0.3, 0.3, 0.8), Tolerance: d.number(2),
		Weight: oneOf(d, 0.0, 1, 3), HoldsGround: d.IntN(5) == 0, Kind: oneOf(d, "", "", "frog", "bird")}), behaviors.Stock.With(behaviors.Goods{"wood": 5}))
}

// village is walkers and the built-in behaviours.
var village = part{
	plugin: func(w *ecs.World) {
		behaviors.Basics(w)
		defineKinds(w)
		behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "hut", Width: 2, Height: 1, Cost: behaviors.Goods{"wood": 2}, Time: time.Second / 5})
		*systems.Grid.Get(w) = *nav.NewGrid(side, side)
		systems.SetPathBudget(w, 50)
		observe(w, systems.PathFound)
		observe(w, systems.RouteEnded)
		observe(w, behaviors.Placed)
		observe(w, behaviors.Counted)
		observe(w, behaviors.Called)
		systems.RouteEnded.On(w, events.High, func(w *ecs.World, _ *events.Event[systems.RouteEnd]) { meddle(w) })
		for seed := range ecs.Rand(4) {
			spawnWalker(w, &dice{seed, w})
		}
	},
	calls: []call{
		{"Spawn a walker", spawnWalker},
		{"Walker.Remove", func(w *ecs.World, d *dice) { systems.Walker.Remove(w, d.entity()) }},
		{"Travel", func(w *ecs.World, d *dice) { d.learn(systems.Travel(w, d.entity(), d.order())) }},
		{"Steer", func(w *ecs.World, d *dice) { d.learn(systems.Steer(w, d.entity(), d.direction())) }},
		{"Halt", func(w *ecs.World, d *dice) { systems.Halt(w, d.entity()) }},
		{"Reachable", func(w *ecs.World, d *dice) { d.learn(systems.Reachable(w, d.point(), d.order().Goal)) }},
		{"Grid.Set", func(w *ecs.World, d *dice) { systems.Grid.Get(w).Set(d.cell(), d.coin()) }},
		{"Grid.Fill", func(w *ecs.World, d *dice) {
			systems.Grid.Get(w).Fill(nav.Footprint{X: d.IntN(side), W: 1, H: side}, d.coin())
		}},
		{"Walk", func(w *ecs.World, d *dice) { events.Send(w, behaviors.Walk.To(d.entity(), d.order())) }},
		{"WalkTo", func(w *ecs.World, d *dice) { d.keepRun(behaviors.WalkTo.Start(w, d.entity(), d.order())) }},
		{"Cancel", func(w *ecs.World, d *dice) { events.Send(w, behaviors.Cancel.To(d.entity(), ecs.Tag{})) }},
		{"Construct", func(w *ecs.World, d *dice) {
			d.learn(behaviors.Construct.Start(w, d.entity(), behaviors.Plan{Kind: "hut", Urgent: true, Confirmed: d.IntN(4) > 0, Corner: d.cell()}))
		}},
		{"Confirm", func(w *ecs.World, d *dice) {
			events.Send(w, oneOf(d, behaviors.Aim, behaviors.Confirm).To(d.entity(), d.cell()))
		}},
		{"a demolition", func(w *ecs.World, d *dice) { w.Despawn(ecs.NewQuery1(behaviors.Building).First(w)) }},
		{"CheckSite", func(w *ecs.World, d *dice) { d.learn(behaviors.CheckSite(w, d.entity(), "hut", d.cell())) }},
		{"the commands Steer and Build", func(w *ecs.World, d *dice) {
			events.Send(w, behaviors.Steer.To(d.entity(), oneOf(d, d.direction(), geom.Vec{})))
			events.Send(w, behaviors.Build.To(d.entity(), behaviors.Plan{Kind: "hut"}))
		}},
		{"Wait", func(w *ecs.World, d *dice) {
			d.keepRun(behaviors.Wait.Start(w, d.entity(), behaviors.Span{Duration: d.duration()}))
		}},
		{"RollCall", func(w *ecs.World, d *dice) {
			e := d.entity()
			behaviors.Room.Set(w, e, []ecs.Entity{d.entity(), d.entity()})
			d.keepRun(behaviors.RollCall.Start(w, e, behaviors.Roll{MaxWait: 1}))
		}},
		{"Countdown", func(w *ecs.World, d *dice) {
			d.keepRun(behaviors.Countdown.Start(w, d.entity(), behaviors.Span{Duration: 4 * d.duration()}))
		}},
	},
}
