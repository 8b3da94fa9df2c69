package physics_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A tally is the fair's own state. All that physics tells it ends up here.
type tally struct {
	Dice                   dice
	Shuttles               []shuttle
	Entered, Left, Crushed int
	Pairs, Found, Blocked  int
	Reach                  geom.Vec
}

var (
	tallies = ecs.NewResource[tally]("tally")
	speeds  = ecs.NewComponent[float64]("speed")
	players = ecs.NewQuery2(speeds, physics.Mover)
	bullets = ecs.NewQuery1(physics.Mover).With(bullet)
	bullet  = ecs.NewComponent[ecs.Tag]("bullet")
)

// newFair returns a game that uses all of the package.
func newFair(seed int) *engine.Game {
	return engine.New(engine.Config{}, physics.Plugin, func(w *ecs.World) {
		w.Use(tallies, speeds, bullet)
		t := tallies.Get(w)
		t.Dice = dice{ecs.Rand(seed)}
		d := &t.Dice
		physics.SetWalls(w, randomRoom(d), physics.WallConfig{Enclosed: true})
		for range 5 {
			t.Shuttles = append(t.Shuttles, newShuttle(w, d))
		}
		spawn := func(h physics.Hitbox, more ...ecs.Value) ecs.Entity {
			return w.Spawn(append(more, systems.Position.With(systems.At(d.vec(2, roomHeight-2))), physics.Collider.With(h))...)
		}
		for i := range 6 {
			spawn(physics.Actor(d.shape(.4, 1.4)), speeds.With(0), physics.Mover.With(physics.Motion{Gravity: gravity, StepHeight: .3, MaxFall: 30}))
			spawn(physics.Solid(physics.Box(1, 1)), physics.Mover.With(physics.Motion{Gravity: gravity}))
			spawn(physics.Actor(d.shape(.4, 1)), physics.Mover.With(physics.Motion{Gravity: gravity * float64(i%2)}))
			spawn(physics.Actor(physics.Circle(.3)), physics.Mover.With(physics.Motion{Velocity: d.vec(-20, 20), OnHit: physics.Bounce}))
			spawn(physics.Trigger(d.shape(1, 4)))
			spawn(physics.Trigger(physics.Circle(.1)).Against(physics.All), bullet.With(ecs.Tag{}), physics.Mover.With(physics.Motion{OnHit: physics.Stop}))
		}
		for range 20 {
			spawn(physics.Actor(d.shape(.5, .9)).On(physics.Custom), speeds.With(0), physics.Mover.With(physics.Motion{Weight: d.between(1, 3)}))
		}
		physics.Entered.On(w, events.Default, func(*ecs.World, *events.Event[physics.Crossing]) { t.Entered++ })
		physics.Exited.On(w, events.Default, func(*ecs.World, *events.Event[physics.Crossing]) { t.Left++ })
		physics.Crushed.On(w, events.Default, func(*ecs.World, *events.Event[ecs.Entity]) { t.Crushed++ })

		var pairs []physics.Pair
		var found []ecs.Entity
		block := spawn(physics.Solid(physics.Box(2, 2)))
		w.AddSystem("fair", func(w *ecs.World) {
			for _, s := range t.Shuttles {
				s.move(w)
			}
			players.Each(w, func(_ ecs.Entity, speed *float64, m *physics.Motion) { mash(d, m, speed) })
			bullets.Each(w, func(_ ecs.Entity, m *physics.Motion) {
				if m.OnWall() || m.Velocity == (geom.Vec{}) {
					m.Velocity = d.vec(-300, 300)
				}
			})
			switch d.IntN(12) {
			case 0:
				physics.SetCell(w, nav.Cell{X: 1 + d.IntN(roomWidth-2), Y: 1 + d.IntN(roomHeight-2)}, d.oneIn(4))
			case 1:
				systems.Teleport(w, block, d.vec(2, roomHeight))
			case 2:
				physics.Collider.Replace(w, block, physics.Solid(d.shape(1, 3)))
			}
			probe := d.shape(.2, 3).At(d.vec(0, roomHeight))
			pairs = physics.Pairs(w, physics.Actors, physics.All, pairs[:0])
			found = physics.Inside(w, block, physics.Overlapping(w, probe, physics.All, found[:0]))
			t.Pairs, t.Found = t.Pairs+len(pairs), t.Found+len(found)
			if physics.Blocked(w, probe, physics.Solids) {
				t.Blocked++
			}
			ray, _ := physics.Raycast(w, probe.Center(), d.vec(-9, 30), physics.All, block)
			hit, _ := physics.Cast(w, probe, d.vec(-9, 9), physics.Solids, ecs.None)
			t.Reach = t.Reach.Add(ray.Point).Add(ray.Normal).Add(hit.Point).Add(hit.Normal.Scale(hit.Fraction))
		})
	})
}

func TestGoldenHashOfAGameThatUsesEverything(t *testing.T) {
	game := newFair(1)
	enginetest.Run(game, 20*time.Second)
	got := tallies.Get(game.World())
	if min(got.Entered, got.Left, got.Crushed, got.Pairs, got.Found, got.Blocked) < 10 {
		t.Errorf("the game does not use everything: %+v", got)
	}
	enginetest.CheckHash(t, game, "45471f0a43fa9f3e")
}

func TestItSurvivesRollbacksAndSaves(t *testing.T) {
	for seed := range sized(1, 20) {
		assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: func() *engine.Game { return newFair(seed) }, Duration: 3 * time.Second}))
	}
}

// A restore empties every cache, and wakes the bodies that rest.
func TestCachesNeverChangeTheGame(t *testing.T) {
	for seed := range sized(2, 200) {
		warm, cold := newFair(seed), newFair(seed)
		var a, b engine.Snapshot
		for range 600 {
			warm.Step()
			cold.Step()
			assert.NoError(t, cold.Snapshot(&b))
			assert.NoError(t, cold.Restore(&b))
		}
		assert.NoError(t, warm.Snapshot(&a))
		if difference, differ := engine.Diff(&a, &b); differ {
			t.Fatalf("seed %d: %v", seed, difference)
		}
	}
}

func TestABodyAtRestNoticesEveryChange(t *testing.T) {
	for name, change := range map[string]func(r *rig, body, floor ecs.Entity){
		"floor despawned":  func(r *rig, _, floor ecs.Entity) { r.w.Despawn(floor) },
		"floor teleported": func(r *rig, _, floor ecs.Entity) { systems.Teleport(r.w, floor, geom.V(9, 9)) },
		"floor shrunk":     func(r *rig, _, floor ecs.Entity) { physics.Collider.Replace(r.w, floor, physics.Solid(r.box(1, .5))) },
		"solid spawned":    func(r *rig, _, _ ecs.Entity) { r.put(physics.Solid(r.box(1, 1)), .7, -.5) },
		"walls set":        func(r *rig, _, _ ecs.Entity) { r.level(".", polygon(-1, -.2, 1, -.2, 0, 0)) },
		"mask changed":     func(r *rig, e, _ ecs.Entity) { physics.Collider.Replace(r.w, e, physics.Actor(r.box(1, 1)).Against(0)) },
		"gravity turned":   func(r *rig, e, _ ecs.Entity) { physics.Mover.Get(r.w, e).Gravity = -1 },
	} {
		r := newRig(t, 1)
		floor := r.put(physics.Solid(r.box(1, 1)), 0, .5)
		body, _ := r.stander(r.box(1, 1), 0, -1)
		change(r, body, floor)
		r.step(1)
		r.want(r.at(body) != geom.V(0, -.5), "it moves: "+name)
	}
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	game := newFair(1)
	var start engine.Snapshot
	assert.NoError(t, game.Snapshot(&start))
	// The same ticks twice, so that all buffers have grown. Only the last are counted,
	// as a restore makes saved slices anew.
	enginetest.Run(game, 10*time.Second)
	assert.NoError(t, game.Restore(&start))
	enginetest.Run(game, 8*time.Second)
	assert.Equal(t, testing.AllocsPerRun(1, func() { enginetest.Run(game, time.Second) }), 0)
}

func newLevels() *engine.Game {
	return engine.New(engine.Config{}, scene.Plugin, physics.Plugin, func(w *ecs.World) {
		scene.DefineLevel(w, "one", func(w *ecs.World) { physics.SetWalls(w, wallsOf("... ###"), physics.WallConfig{}) })
		scene.DefineLevel(w, "two", func(w *ecs.World) { physics.SetWalls(w, wallsOf(hill), physics.WallConfig{}) })
		scene.DefineLevel(w, "void", func(*ecs.World) {})
		scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "one") })
	})
}

func TestWallsFollowTheLevelThroughSavesAndRestores(t *testing.T) {
	wantLevel := func(game *engine.Game, name string) {
		t.Helper()
		blocked := func(x, y float64) bool {
			return physics.Blocked(game.World(), physics.Point(geom.V(x, y)), physics.All)
		}
		assert.Equal(t, [2]bool{blocked(1, 1.5), blocked(4.9, 5.9)}, [2]bool{name == "one", name == "two"})
	}
	game, snapshots := newLevels(), map[string]*engine.Snapshot{}
	for _, name := range []string{"one", "two", "void"} {
		scene.ChangeLevel(game.World(), name)
		game.Step()
		wantLevel(game, name)
		var file bytes.Buffer
		assert.NoError(t, game.Save(&file))
		fresh := newLevels()
		fresh.Step()
		assert.NoError(t, fresh.Load(&file))
		wantLevel(fresh, name)
		snapshots[name] = new(engine.Snapshot)
		assert.NoError(t, game.Snapshot(snapshots[name]))
	}
	for name, snapshot := range snapshots {
		assert.NoError(t, game.Restore(snapshot))
		wantLevel(game, name)
	}
}

func TestASnapshotCopiesABitForEachCellAndNoShape(t *testing.T) {
	r := newRig(t, 1)
	r.level(strings.Repeat(strings.Repeat(`#/\-`, 32)+" ", 128))
	var snapshot engine.Snapshot
	assert.NoError(t, r.game.Snapshot(&snapshot))
	if snapshot.Size() > 128*128/8+4096 {
		t.Errorf("the snapshot has %d bytes", snapshot.Size())
	}
	allocations := testing.AllocsPerRun(3, func() { assert.NoError(t, r.game.Restore(&snapshot)) })
	r.want(allocations < 20, "a restore does not read the shapes again")
}

func TestAFreezeHoldsBodies(t *testing.T) {
	game := newLevels()
	r := &rig{t, game, game.World(), 1}
	e, _ := r.mover(physics.Actor(r.box(1, 1)), 0, -9, physics.Motion{Velocity: geom.V(60, 0)})
	r.step(1)
	scene.FreezeFor(r.w, time.Second/2)
	r.step(40)
	r.wantAt(e, 11, -9)
}

func TestThePluginMayBeAddedTwice(t *testing.T) {
	game := engine.New(engine.Config{}, physics.Plugin, physics.Plugin)
	r := &rig{t, game, game.World(), 1}
	e, _ := r.mover(physics.Actor(r.box(1, 1)), 0, 0, physics.Motion{Velocity: geom.V(60, 0)})
	r.step(1)
	r.wantAt(e, 1, 0)
}
