//go:build window && linux

package main

import (
	"image"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/skirmish/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

// muster returns a match in which each side's half of the map has 1,000 units: 50 workers, 50 giants, and archers.
// None of them falls, so that the count holds.
func muster(field *level.Level) *engine.Game {
	game := rules.NewMatch(field)
	w, random := game.World(), ecs.Rand(1)
	for player := rules.Blue; player <= rules.Red; player++ {
		for n := 4; n < 1000; {
			at, kind := geom.V(random.Float64()*26, random.Float64()*44), rules.Archer
			if player == rules.Red {
				at = field.Bounds().Max.Sub(at)
			}
			if n < 50 {
				kind = rules.Worker
			} else if n < 100 {
				kind = rules.Giant
			}
			if systems.Grid.Get(w).Free(nav.FootprintOf(geom.Rect{Min: at, Max: at}.Grow(rules.Kinds[kind].Radius))) {
				rules.Spawn(w, player, kind, at)
				n++
			}
		}
	}
	rules.Units.Each(w, func(_ ecs.Entity, u *rules.Status, _ *events.Player) { u.Health = 1e9 })
	return game
}

// cpuTime returns the milliseconds of CPU that work takes on its own thread, however busy the machine is.
func cpuTime(work func()) float64 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	now := func() int64 {
		const threadClock = 3 // getrusage would count in steps of several milliseconds
		var t syscall.Timespec
		_, _, _ = syscall.Syscall(syscall.SYS_CLOCK_GETTIME, threadClock, uintptr(unsafe.Pointer(&t)), 0)
		return t.Nano()
	}
	began := now()
	work()
	return float64(now()-began) / 1e6
}

// BenchmarkFrame is one peer's frame at 60 Hz, in a lockstep match of 2,000 units. Every five seconds
// each player sends all soldiers at the other's hall, and the camera is on the bridge. Only every
// tenth frame is drawn, since rendering in software is slow. 1800x is the march and the battle.
func BenchmarkFrame(b *testing.B) {
	network := nettest.New(nettest.Config{Seed: 1})
	r := newRig(b, network, image.Pt(1280, 720), 0)
	join := func() *netplay.Session {
		return must(netplay.Join(func() *engine.Game { return muster(r.view.field) }, netplay.Config{
			URLs: []string{nettest.URL}, Transport: network.Line(nettest.Quality{RoundTrip: 60 * time.Millisecond}), Players: 2, Lockstep: true,
		}))
	}
	ours, theirs, config := join(), join(), r.config()
	network.Run(time.Second, ours, theirs)
	config.Session = ours
	r.Host = host.New(ours.Game(), config)
	r.update()
	hosttest.InFrame(b, func() { r.Draw(r.screen) })
	r.Camera().MoveTo(r.view.field.Bounds().Center())

	var updates, draws []float64
	first := r.World().Tick()
	for frame := 0; b.Loop(); frame++ {
		if frame%300 == 0 {
			for _, s := range []*netplay.Session{ours, theirs} {
				w := s.Game().World()
				hall, _ := systems.PointOf(w, rules.Owned(w, rules.Enemy(s.Player()), rules.Hall)[0])
				s.Submit(rules.Command.For(events.Broadcast, rules.Order{Units: rules.Owned(w, s.Player(), rules.Archer, rules.Giant), At: hall}))
			}
		}
		network.Run(nettest.DefaultFrame, theirs)
		updates = append(updates, cpuTime(r.update))
		if frame%10 == 0 {
			hosttest.InFrame(b, func() { draws = append(draws, cpuTime(func() { r.Draw(r.screen) })) })
		}
	}
	for name, times := range map[string][]float64{"update": updates, "draw": draws} {
		sum := 0.0
		for _, t := range times {
			sum += t
		}
		slices.Sort(times)
		b.ReportMetric(sum/float64(len(times)), name+"-ms")
		b.ReportMetric(times[len(times)*99/100], name+"-p99-ms")
	}
	b.ReportMetric(float64(r.World().Tick()-first)/float64(b.N), "ticks/op")
	b.ReportMetric(0, "ns/op") // that has the other peer and the rendering too
}
