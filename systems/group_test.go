package systems_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// span returns the distance from the hindmost of the units to the foremost.
func (s *scene) span(units []ecs.Entity) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range units {
		low, high = min(low, s.at(e).X), max(high, s.at(e).X)
	}
	return high - low
}

func TestAGroupTakesOneRouteAndKeepsItsArrangement(t *testing.T) {
	for name, body := range map[string]systems.Body{"a crowd": soldier, "no weight": {Speed: 4, Radius: 0.4}} {
		t.Run(name, func(t *testing.T) {
			// Alone, half would go round each end of the wall.
			s := newScene(t, 90, 60, area(40, 15, 4, 30))
			units, sides := s.block(body, area(5, 25, 9, 10)), map[bool]int{}
			systems.TravelGroup(s.w, systems.GroupOrder{Units: append(units, units[0], ecs.None), Goal: goal(78, 30)})
			s.each = func() {
				for _, e := range units {
					if p := s.at(e); p.X > 41 && p.X < 42 {
						sides[p.Y < 30]++
					}
				}
			}
			s.finish(30 * time.Second)
			s.wantEnds(systems.Arrived, len(units))
			assert.Equal(t, []int{len(sides), s.paths}, []int{1, len(units)})
			off := 0.0
			for i, e := range units {
				off += s.at(e).Dist(geom.V(74.5+float64(i/10), 26+float64(i%10))) / float64(len(units))
			}
			s.wantBelow("the mean way from their places", off, 1)
		})
	}
}

func TestAGroupMayKeepThePaceOfItsSlowest(t *testing.T) {
	for keep, limit := range map[bool]float64{true: 7, false: 99} {
		s, widest := newScene(t, 80, 20), 0.0
		units := append(s.block(systems.Body{Speed: 3, Radius: 0.4, Weight: 1}, area(2, 8, 2, 4)), s.block(systems.Body{Speed: 9, Radius: 0.4, Weight: 1}, area(4, 8, 2, 4))...)
		systems.TravelGroup(s.w, systems.GroupOrder{Units: units, Goal: goal(70, 10), KeepPace: keep})
		s.each = func() { widest = max(widest, s.span(units)) }
		s.finish(25 * time.Second)
		s.wantBelow("the group's length", widest, limit)
		assert.Equal(t, widest > 30, !keep)
	}
}

func TestAGroupOfTwoSizesGoesWhereTheLargerFitsUnlessOnlyTheSmallerCan(t *testing.T) {
	for _, wideGap := range []int{3, 0} {
		s := newScene(t, 50, 40, area(25, 0, 1, 40))
		s.fill(nav.Terrain{}, area(25, 8, 1, 1), area(25, 30, 1, wideGap))
		small, lowest := s.block(soldier, area(4, 6, 4, 4)), 0.0
		s.spawn(systems.Body{Speed: 4, Radius: 1.2, Weight: 4}, geom.V(10, 8))
		systems.TravelGroup(s.w, systems.GroupOrder{Units: s.units, Goal: goal(42, 8)})
		s.each = func() { lowest = max(lowest, s.at(small[0]).Y) }
		s.finish(30 * time.Second)
		assert.Equal(t, lowest > 29, wideGap > 0)
		assert.Equal(t, s.ends[systems.Arrived], len(small)+min(wideGap, 1))
	}
}

func TestAGroupWhoseRouteIsBlockedTakesAnother(t *testing.T) {
	s := newScene(t, 70, 50, area(40, 0, 2, 8), area(40, 14, 2, 26))
	units := s.block(soldier, area(3, 6, 8, 8))
	systems.TravelGroup(s.w, systems.GroupOrder{Units: units, Goal: goal(60, 10)})
	s.run(2 * time.Second)
	s.w.Spawn(systems.Obstacle.With(area(40, 8, 2, 6)))
	s.finish(35 * time.Second)
	s.wantEnds(systems.Arrived, len(units))
	s.wantBelow("the group's length", s.span(units), 12)
}

func TestAScatteredGroupGathers(t *testing.T) {
	s := newScene(t, 100, 100, area(30, 20, 3, 60), area(60, 44, 30, 3))
	for i := range 36 {
		s.spawn(soldier, geom.V(4.5+float64(i%6*18), 4.5+float64(i/6*18)))
	}
	systems.TravelGroup(s.w, systems.GroupOrder{Units: s.units, Goal: goal(75, 75)})
	s.finish(40 * time.Second)
	s.wantEnds(systems.Arrived, 36)
	for _, e := range s.units {
		s.wantBelow("the way to the goal", s.at(e).Dist(geom.V(75, 75)), 10)
	}
}

func TestAWideMemberOfAGroupNeverDoublesBack(t *testing.T) {
	turns := 0
	for seed := range ecs.Rand(40) {
		s := newScene(t, 60, 40)
		for range 25 {
			s.fill(wall, area(10+seed.IntN(38), seed.IntN(38), 1+seed.IntN(3), 1+seed.IntN(3)))
		}
		giant := s.spawn(systems.Body{Speed: 4, Radius: 0.7, Weight: 4}, geom.V(3, 20))
		systems.TravelGroup(s.w, systems.GroupOrder{Units: []ecs.Entity{giant, s.spawn(soldier, geom.V(3, 22))}, Goal: goal(56, 5+seed.IntN(30))})
		s.step()
		way := s.body(giant).Waypoints()
		for i := 2; i < len(way)-1; i++ {
			if turns++; way[i].Sub(way[i-1]).Unit().Dot(way[i-1].Sub(way[i-2]).Unit()) < -0.5 && min(way[i].Dist(way[i-1]), way[i-1].Dist(way[i-2])) > 0.5 {
				t.Errorf("it goes %.1f", way[i-2:i+1])
			}
		}
	}
	assert.Equal(t, turns > 100, true)
}
