package systems_test

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func (s *scene) wantBelow(what string, got, limit float64) {
	s.Helper()
	if s.Logf("%s: %.3f", what, got); !(got < limit) {
		s.Errorf("%s is %.3f, want less than %v", what, got, limit)
	}
}

func TestALargeCrowdHasTheSameBitsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	hashes := map[engine.Hash]bool{}
	for _, workers := range []int{1, 2, 3, 16} {
		runtime.GOMAXPROCS(workers)
		g := engine.New(engine.Config{}, systems.Movement)
		w := g.World()
		systems.SetMap(w, nav.NewMap(64, 64, nil))
		for i := range 2500 {
			at := geom.V(10+float64(i%50)*3/4, 10+float64(i/50)*3/4)
			e := w.Spawn(systems.Position.With(systems.At(at)), systems.Walker.With(systems.Body{Speed: 4, Radius: 0.4, Weight: 1}))
			systems.Steer(w, e, geom.V(30, 30).Sub(at))
		}
		for range 4 {
			g.Step()
		}
		hashes[g.Hash()] = true
	}
	assert.Equal(t, len(hashes), 1)
}

func TestACrowdQueuesAtABridgeAndDoesNotGoRound(t *testing.T) {
	s := newScene(t, 50, 50)
	s.fill(water, area(22, 0, 6, 10), area(22, 11, 6, 37))
	units, deepest := s.block(soldier, area(8, 6, 8, 10)), 0.0
	s.shift(geom.V(30, 0), units...)
	s.each = func() {
		deepest += s.overlap()
		for _, e := range units {
			if s.at(e).Y > 30 {
				t.Fatalf("%v goes round", e)
			}
		}
	}
	s.finish(30 * time.Second)
	s.wantEnds(systems.Arrived, len(units))
	s.wantBelow("the mean of each tick's deepest overlap", deepest/float64(s.w.Tick()), 0.4)
}

func TestThoseThatStandStepAside(t *testing.T) {
	s := newScene(t, 30, 12, area(0, 0, 30, 3), area(0, 9, 30, 3))
	standers, runner := s.block(soldier, area(12, 3, 5, 6)), s.spawn(soldier, geom.V(2.5, 5.5))
	s.send(goal(27, 5), runner)
	s.finish(9 * time.Second)
	assert.Equal(t, s.at(runner), geom.V(27.5, 5.5))
	for _, e := range standers {
		s.wantBelow("how far one was pushed along", s.at(e).X, 19)
	}
}

func TestOneThatHoldsItsGroundIsWalkedRound(t *testing.T) {
	guard := soldier
	guard.HoldsGround = true
	for _, speed := range []float64{4, 60} {
		for name, line := range map[string]nav.Footprint{"one": area(12, 10, 1, 1), "a line": area(12, 3, 1, 17), "a wall": area(12, 0, 1, 20)} {
			t.Run(fmt.Sprint(name, " at ", speed), func(t *testing.T) {
				s, runner := newScene(t, 30, 20), soldier
				runner.Speed = speed
				guards, runners := s.block(guard, line), s.block(runner, area(2, 9, 3, 3))
				s.shift(geom.V(20, 0), runners...)
				s.finish(20 * time.Second)
				s.wantEnds(map[bool]systems.RouteEnd{false: systems.Arrived, true: systems.Blocked}[name == "a wall"], len(runners))
				for i, e := range guards {
					assert.Equal(t, s.at(e), nav.Cell{X: line.X, Y: line.Y + i}.Center())
				}
			})
		}
	}
}

func TestOneThatHoldsAPassageCannotBeSqueezedPast(t *testing.T) {
	s, guard := newScene(t, 20, 1), soldier
	guard.HoldsGround = true
	s.spawn(guard, geom.V(9.5, 0.5))
	file := s.block(soldier, area(2, 0, 5, 1))
	s.send(goal(18, 0), file...)
	s.finish(20 * time.Second)
	s.wantEnds(systems.Blocked, len(file))
	for _, e := range file {
		s.wantBelow("x", s.at(e).X, 8.75)
	}
}

func TestACrowdPacksRoundOnePlaceAndThenNothingMoves(t *testing.T) {
	s := newScene(t, 60, 40)
	units := s.block(soldier, area(2, 15, 20, 10))
	s.send(goal(45, 20), units...)
	s.finish(20 * time.Second)
	s.wantEnds(systems.Arrived, len(units))
	var middle geom.Vec
	farthest := 0.0
	for _, e := range units {
		middle, farthest = middle.Add(s.at(e).Scale(1.0/200)), max(farthest, s.at(e).Dist(geom.V(45.5, 20.5)))
	}
	s.wantBelow("the way from the goal to the middle", middle.Dist(geom.V(45.5, 20.5)), 2.5)
	s.wantBelow("the way to the farthest", farthest, 9)
	s.wantBelow("the deepest overlap", s.overlap(), 0.15)
}

func TestTwoThatMeetHeadOnEachBearRight(t *testing.T) {
	s := newScene(t, 20, 9)
	east, west := s.spawn(soldier, geom.V(2.5, 4.5)), s.spawn(soldier, geom.V(17.5, 4.5))
	s.send(goal(17, 4), east)
	s.send(goal(2, 4), west)
	s.run(112 * time.Second / 60)
	s.wantBelow("how far left the one going east is", 4.5-s.at(east).Y, -0.2)
	s.wantBelow("how far left the one going west is", s.at(west).Y-4.5, -0.2)
	s.finish(2200 * time.Millisecond)
	s.wantEnds(systems.Arrived, 2)
}

func TestTwoFilesSqueezePastEachOtherInAPassage(t *testing.T) {
	s := newScene(t, 40, 9, area(12, 0, 16, 4), area(12, 5, 16, 4))
	s.shift(geom.V(32, 0), s.block(soldier, area(2, 3, 3, 3))...)
	s.shift(geom.V(-32, 0), s.block(soldier, area(35, 3, 3, 3))...)
	s.finish(40 * time.Second)
	s.wantEnds(systems.Arrived, 18)
}

func TestTwoBlocksSwapPlaces(t *testing.T) {
	s, deepest := newScene(t, 50, 30), 0.0
	s.shift(geom.V(25, 0), s.block(soldier, area(7, 10, 10, 10))...)
	s.shift(geom.V(-25, 0), s.block(soldier, area(32, 10, 10, 10))...)
	s.each = func() { deepest = max(deepest, s.overlap()) }
	s.finish(12 * time.Second) // 6.25 s with no one in the way
	s.wantEnds(systems.Arrived, 200)
	s.wantBelow("the deepest overlap", deepest, 0.5)
}

func TestNoPushPressesAWalkerIntoAWall(t *testing.T) {
	s, giant := newScene(t, 20, 8, area(14, 0, 1, 8)), systems.Body{Speed: 9, Radius: 2, Weight: 1000}
	s.block(soldier, area(9, 0, 5, 8))
	for range 30 {
		s.spawn(soldier, geom.V(13.6, 0.4))
	}
	systems.Steer(s.w, s.spawn(giant, geom.V(3, 4)), geom.V(1, -0.2))
	s.run(3 * time.Second)
	for _, e := range s.units {
		s.wantBelow("x", s.at(e).X, 14)
	}
}

func TestTheLighterGivesWayAndOnlyThoseWithAWeightOnOneLevel(t *testing.T) {
	s := newScene(t, 20, 20)
	heavy := s.spawn(systems.Body{Radius: 0.5, Weight: 3}, geom.V(10, 10))
	light := s.spawn(systems.Body{Radius: 0.5, Weight: 1}, geom.V(10.56, 10))
	ghost := s.spawn(systems.Body{Radius: 0.5}, geom.V(10.3, 10.1))
	bird := s.spawn(systems.Body{Radius: 0.5, Weight: 1, Kind: "bird"}, geom.V(10.3, 10.1))
	s.finish(0)
	s.wantBelow("the error", s.at(heavy).Dist(geom.V(9.9, 10))+s.at(light).Dist(geom.V(10.86, 10)), 0.01)
	assert.Equal(t, []geom.Vec{s.at(ghost), s.at(bird)}, []geom.Vec{{X: 10.3, Y: 10.1}, {X: 10.3, Y: 10.1}})

	systems.Walker.Get(s.w, ghost).Weight = 1
	s.finish(0)
	s.wantBelow("the overlap once it has a weight", s.overlap(), 0.06)
}

func TestHundredsOnOnePointSpreadOut(t *testing.T) {
	s := newScene(t, 40, 40)
	for range 300 {
		s.spawn(soldier, geom.V(20, 20))
	}
	s.finish(0)
	s.wantBelow("the deepest overlap", s.overlap(), 0.25)
}

// randomScene has a map, sizes, speeds and orders that all follow from the seed.
func randomScene(t *testing.T, seed int) *scene {
	r := ecs.Rand(seed)
	width, height := 30+r.IntN(40), 30+r.IntN(30)
	s := newScene(t, width, height)
	place := func() nav.Cell { return nav.Cell{X: r.IntN(width), Y: r.IntN(height)} }
	for range r.IntN(width * height / 50) {
		c, long, short := place(), 1+r.IntN(14), 1+r.IntN(3)
		s.fill([]nav.Terrain{wall, wall, wall, water, swamp, road}[r.IntN(6)], []nav.Footprint{area(c.X, c.Y, long, short), area(c.X, c.Y, short, long)}[r.IntN(2)])
	}
	for range 2 + r.IntN(4) {
		home, to, style := place(), place(), r.IntN(6)
		var units []ecs.Entity
		for range 5 + r.IntN(50) {
			b := systems.Body{Speed: 2 + 4*r.Float64(), Radius: []float64{0.25, 0.3, 0.4, 0.4, 0.45, 0.5, 0.5, 0.3 + 1.2*r.Float64()}[r.IntN(8)]}
			b.Weight, b.HoldsGround = b.Radius*b.Radius*(0.5+r.Float64()), style == 0 && r.IntN(4) == 0
			if r.IntN(30) == 0 {
				b.Speed *= 8
			}
			p := home.Center().Add(geom.V(r.Float64()-0.5, r.Float64()-0.5).Scale(12))
			if systems.Grid.Get(s.w).Free(nav.FootprintOf(geom.Rect{Min: p, Max: p}.Grow(b.Radius + 1e-4))) {
				units = append(units, s.spawn(b, p))
			}
		}
		switch style {
		case 1:
			s.send(nav.To(to).OrNearest(), units...)
		case 2:
			s.send(nav.Beside(area(to.X, to.Y, 2, 2)), units...)
		case 3:
			for _, e := range units {
				s.send(nav.To(place()).OrNearest(), e)
			}
		case 4, 5:
			systems.TravelGroup(s.w, systems.GroupOrder{Units: units, Goal: nav.To(to).OrNearest(), KeepPace: style == 5})
		}
	}
	return s
}

func TestInRandomScenesEveryOrderEndsAndTheCrowdThenStandsStill(t *testing.T) {
	seeds := 6
	if os.Getenv("TICKWORK_FULL") == "1" {
		seeds = 400
	}
	ends := map[systems.RouteEnd]int{}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := randomScene(t, seed)
			s.finish(2 * time.Minute)
			for end, n := range s.ends {
				ends[end] += n
			}
		})
	}
	if t.Log(ends); float64(ends[systems.Blocked]) > math.Ceil(0.02*float64(ends[systems.Arrived])) {
		t.Errorf("too many gave up: %v", ends)
	}
}

func TestACrowdIsSavedState(t *testing.T) {
	for seed := range 3 {
		fresh := func() *engine.Game { return randomScene(t, seed).game }
		assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: fresh, Duration: 3 * time.Second}))
	}
}
