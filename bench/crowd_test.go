package bench

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const unitRadius, unitSpeed = 0.4, 4

func spawnUnit(w *ecs.World, at geom.Vec, more ...ecs.Value) ecs.Entity {
	return w.Spawn(append(more, systems.Position.With(systems.At(at)), systems.Walker.With(systems.Body{Speed: unitSpeed, Radius: unitRadius, Weight: 1}))...)
}

// A swap is two blocks, each 50 cells deep with a unit in each, that change places.
type swap struct {
	side     int
	from, to []nav.Cell
}

func newSwap(units int) (s swap) {
	const depth, margin = 50, 10
	s.side = max(units/2/depth, 2*depth+1) + 2*margin
	for i := range units / 2 {
		left := nav.Cell{X: margin + i%depth, Y: margin + i/depth}
		right := nav.Cell{X: left.X + depth + 1, Y: left.Y}
		s.from, s.to = append(s.from, left, right), append(s.to, right, left)
	}
	return s
}

type crowdMaker func(b *testing.B, s swap) (step func(), x func(unit int) float64)

// crowdPeers gains Detour with the build tag detour.
var crowdPeers = map[string]crowdMaker{}

func newCrowd(_ *testing.B, s swap) (step func(), x func(int) float64) {
	game := engine.New(engine.Config{}, systems.Movement)
	w, units := game.World(), make([]ecs.Entity, len(s.from))
	systems.SetMap(w, nav.NewMap(s.side, s.side, nil))
	systems.SetPathBudget(w, math.MaxInt32)
	for i := range units {
		units[i] = spawnUnit(w, s.from[i].Center())
		systems.Travel(w, units[i], systems.Order{Goal: nav.To(s.to[i])})
	}
	return func() { game.Step() }, func(i int) float64 { return systems.Position.Get(w, units[i]).Point().X }
}

// mingle times the fifth and sixth seconds, when most of the two blocks are among one another.
func mingle(b *testing.B, s swap, create crowdMaker, cores int) {
	const before, timed = 240, 120
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	var bytes float64
	for b.Loop() {
		b.StopTimer()
		bytes = -memoryInUse()
		step, x := create(b, s)
		for range before {
			step()
		}
		bytes += memoryInUse()
		b.StartTimer()
		for range timed {
			step()
		}
		b.StopTimer()
		gone := 0.0
		for i, from := range s.from {
			gone += math.Abs(x(i)-from.Center().X) / float64(len(s.from))
		}
		check(b, "they have gone over half as far as they could alone", gone > unitSpeed*(before+timed)/60/2, true)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*timed*len(s.from)), "ns/item")
	b.ReportMetric(bytes/float64(len(s.from)), "B/item")
}

// BenchmarkCrowdStep times a step of 10,000 on one core. An item is a unit. Tickwork's
// figure is that of the whole tick.
func BenchmarkCrowdStep(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { mingle(b, newSwap(10_000), newCrowd, 1) })
	for name, peer := range crowdPeers {
		b.Run("impl="+name, func(b *testing.B) { mingle(b, newSwap(10_000), peer, 1) })
	}
}

// BenchmarkCrowdParallel is that step on all cores, and on one.
func BenchmarkCrowdParallel(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { mingle(b, newSwap(10_000), newCrowd, runtime.GOMAXPROCS(0)) })
	b.Run("impl=serial", func(b *testing.B) { mingle(b, newSwap(10_000), newCrowd, 1) })
}

func BenchmarkCrowdSize(b *testing.B) {
	for _, units := range []int{2000, 20_000} {
		b.Run(fmt.Sprintf("units=%d/impl=tickwork", units), func(b *testing.B) { mingle(b, newSwap(units), newCrowd, 1) })
	}
}

// BenchmarkRestingCrowd times a tick of a crowd that has come to rest. An item is a tick.
func BenchmarkRestingCrowd(b *testing.B) {
	for _, units := range []int{1000, 100_000} {
		b.Run(fmt.Sprintf("units=%d/impl=tickwork", units), func(b *testing.B) {
			game, s := engine.New(engine.Config{}, systems.Movement, systems.Fog), newSwap(units)
			systems.SetMap(game.World(), nav.NewMap(s.side, s.side, nil))
			for _, c := range s.from {
				spawnUnit(game.World(), c.Center(), systems.Viewer.With(systems.Vision{Range: 3}))
			}
			game.Step()
			measure(b, 1, func() { game.Step() })
		})
	}
}

// BenchmarkGroupOrder sends 2,000 across each Warcraft map with one command. The figure
// is the longest tick, from that of the command until ten seconds later. Each tick
// counts with its best time over the runs, which leaves out what else the machine did.
func BenchmarkGroupOrder(b *testing.B) {
	const units, ticks = 2000, 600
	b.Run("impl=tickwork", func(b *testing.B) {
		best := slices.Repeat([]time.Duration{time.Hour}, len(warcraftMaps)*ticks)
		for b.Loop() {
			for run := range 3 * len(warcraftMaps) {
				game, order := newArmy(warcraft(b, warcraftMaps[run%len(warcraftMaps)]), units)
				paths := enginetest.Record(game, systems.PathFound)
				commands := []events.Command{behaviors.WalkGroup.For(events.Broadcast, order)}
				runtime.GC()
				for tick := range ticks {
					start := time.Now()
					game.Step(commands...)
					i := run%len(warcraftMaps)*ticks + tick
					best[i], commands = min(best[i], time.Since(start)), nil
				}
				check(b, "all have a path", len(paths.Events) >= units, true)
			}
		}
		b.ReportMetric(float64(slices.Max(best)), "ns/item")
		b.ReportMetric(float64(slices.Max(best))/float64(time.Second/60), "frames")
	})
}

// newArmy stands units round one end of a long trip, and returns the order to its other end.
func newArmy(m *nav.Map, units int) (*engine.Game, systems.GroupOrder) {
	game, trip := engine.New(engine.Config{}, behaviors.Walking), longTrips(m, 1)[0]
	w, order := game.World(), systems.GroupOrder{Goal: nav.To(trip[1]).OrNearest()}
	systems.DefineWalkerKind(w, infantry)
	systems.SetMap(w, m)
	seen := map[nav.Cell]bool{trip[0]: true}
	for cells := []nav.Cell{trip[0]}; len(order.Units) < units; cells = cells[1:] {
		order.Units = append(order.Units, spawnUnit(w, cells[0].Center()))
		for _, d := range aStarSteps[:4] {
			if c := (nav.Cell{X: cells[0].X + d.X, Y: cells[0].Y + d.Y}); !seen[c] && !systems.Grid.Get(w).Blocked(c) {
				seen[c], cells = true, append(cells, c)
			}
		}
	}
	game.Step()
	return game, order
}

// BenchmarkEnemySearch has each of 4,000 units in two armies look for an enemy within
// 8 cells. Only those at the front find one.
func BenchmarkEnemySearch(b *testing.B) {
	w, s := engine.New(engine.Config{}, systems.Movement).World(), newSwap(4000)
	var units []ecs.Entity
	for i, c := range s.from {
		units = append(units, spawnUnit(w, c.Center(), systems.Owner.With(events.Player(1+i%2))))
	}
	run := func(impl string, search func(e ecs.Entity, at geom.Vec, own events.Player) ecs.Entity) {
		b.Run("impl="+impl, func(b *testing.B) {
			found := 0
			rounds := measure(b, len(units), func() {
				for i, e := range units {
					if search(e, s.from[i].Center(), events.Player(1+i%2)) != ecs.None {
						found++
					}
				}
			})
			check(b, "those that found one", found/rounds, 2*7*40)
		})
	}
	run("tickwork", func(e ecs.Entity, _ geom.Vec, _ events.Player) ecs.Entity { return systems.NearestEnemy(w, e, 8, nil) })
	owners := ecs.DirectIn(w, systems.Owner)
	run("nearest", func(_ ecs.Entity, at geom.Vec, own events.Player) ecs.Entity {
		return systems.Nearest(w, at, 8, func(_ *ecs.World, other ecs.Entity) bool { return *owners.Get(other) != own })
	})
}
