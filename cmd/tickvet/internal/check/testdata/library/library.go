// Package library has faults that show only where a game's simulation calls it.
package library

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
)

func Stamp() int64 { return now().Unix() }

func now() time.Time { return time.Now() }

func Square(x float64) float64 { return x * x }

func Plus(a, b float64) float64 { return a + b }

type Counter struct{ n int }

func (c *Counter) Bump() { c.n++ }

func (c *Counter) Read() int { return c.n }

func EachTick(w *ecs.World, name string, do func()) {
	w.AddSystem(name, func(*ecs.World) { do() })
}

var handlers []func()

func Subscribe(do func()) { handlers = append(handlers, do) }

func Publish() { handlers[0]() }

func Plugin(w *ecs.World) { w.AddSystem("library", Tick) }

func Tick(*ecs.World) {
	time.Sleep(1) // want `time.Sleep depends on the wall clock`
}

func Profile() time.Time {
	return time.Now() //tickvet:ignore only a profiler reads it
}
