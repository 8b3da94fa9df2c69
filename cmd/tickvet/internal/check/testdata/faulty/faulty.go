// Package faulty has one of each fault.
package faulty

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/tickvet/internal/check/testdata/library"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

var (
	health = ecs.NewComponent[float64]("health")
	stock  = ecs.NewResource[map[ecs.Entity]float64]("stock")
	hit    = events.New[int]("hit")

	score   int
	scores  = map[string]int{}
	counter library.Counter
	dice    = rand.New(rand.NewPCG(1, 2))
	old     = donburi.NewComponentType[int]()
	_       = ecs.AdoptView(old, "old")
	moods   = map[string]func(){
		"sad": func() { score-- }, // want `package variable score`
	}
)

var wander = script.New("wander", func(s *script.Steps[int]) {
	visits := 0
	s.Forever(func() {
		s.Do(func(r script.Run[int]) { *r.Locals = rand.IntN(4) }) // want `rand.IntN is randomness that no save holds; use w.Rand`
		s.Do(func(script.Run[int]) { visits++ })                   // want `captured variable visits`
	})
})

func Plugin(w *ecs.World) {
	w.AddSystem("think", think)
	w.AddSystem("again", think)
	w.Schedule(ecs.System{Name: "floats", Run: floats, If: func(*ecs.World) bool {
		return time.Since(time.Time{}) > 0 // want `wall clock.*\(in System "floats"\)`
	}})
	w.AddSystem("maps", ranges)
	w.AddSystem("writes", writes)
	s := new(spawner)
	w.AddSystem("kept", s.update)
	w.AddSystem("made", cooldown(3))
	hit.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) {
		go think(w)                                                   // want `goroutine.*\(in hit.On\)`
		*systems.Position.Get(w, e.Target) = systems.At(geom.V(0, 0)) // want `systems.Location.*MoveTo`
		old.Each(w.Donburi(), func(*donburi.Entry) {})                // want `donburi's Each`
		donburi.NewQuery(nil).Count(w.DonburiEntry(e.Target).World)   // want `an Entry's World.*WorldOf`
	})
	var seen []ecs.Entity
	health.OnAttach(w, func(_ *ecs.World, e ecs.Entity, _ *float64) {
		seen = append(seen, e) // want `captured variable seen`
	})
	library.EachTick(w, "wrapped", func() { score++ })      // want `package variable score.*EachTick "wrapped"`
	every(w, func() { _ = rand.Float64() })                 // want `rand.Float64`
	systems.AfterFunc(w, time.Second, func() { score = 0 }) // want `package variable score`
}

func every(w *ecs.World, do func()) { w.AddSystem("every", func(*ecs.World) { do() }) }

func think(w *ecs.World) {
	plan()
	_ = library.Stamp() // want `time.Now depends on the wall clock.*\(in AddSystem "think" -> think -> library.Stamp -> now at library.go:12\)`
	library.Tick(w)
	var b brain = dreamer{}
	b.decide()
	moods["sad"]()
}

func plan() {
	_ = time.Now()  // want `\(in AddSystem "think" -> think -> plan\)`
	_ = math.Sin(1) // want `math.Sin gives other bits on other platforms; use geom.Sin`
}

type brain interface{ decide() }

type dreamer struct{}

func (dreamer) decide() {
	_ = math.Pow(2, 0.3) // want `math.Pow.*think -> dreamer.decide`
}

type spawner struct{ next int }

func (s *spawner) update(*ecs.World) {
	s.next++ // want `receiver s`
}

func cooldown(left int) func(*ecs.World) {
	return func(*ecs.World) {
		left-- // want `captured variable left`
	}
}

func writes(*ecs.World) {
	scores["a"] = 1     // want `package variable scores`
	delete(scores, "a") // want `package variable scores`
	counter.Bump()      // want `package variable counter`
	_ = dice.IntN(6)    // want `package variable dice`
	p := &score
	*p = 2       // want `package variable score`
	bump(&score) // want `package variable score`
}

func bump(n *int) { *n++ }

func floats(w *ecs.World) {
	x, v, dt := w.Seconds(), w.Seconds(), w.Delta()
	x += v * dt   // want `arm64 fuses.*write float64\(v \* dt\).* fix: x \+= float64\(v \* dt\)$`
	_ = x*x - v*v // want `fix: _ = float64\(x\*x\) - float64\(v\*v\)$`
	step := v * dt
	_ = x + step // want `fix: _ = x \+ float64\(step\)$`
	drag := v
	drag *= 0.9
	drag += x                  // want `wrap the product that drag was given`
	_ = x - library.Square(v)  // want `arm64 fuses`
	_ = library.Plus(x, v*0.1) // want `arm64 fuses`
	small := float32(x)
	_ = 1 + -small*small // want `write float32`
}

func ranges(w *ecs.World) {
	m := *stock.Get(w)
	total, last, richest, n := 0.0, ecs.None, 0.0, 0
	var list []ecs.Entity
	for e := range m { // want `order of a map`
		w.Despawn(e)
	}
	for _, v := range m { // want `order of a map`
		total += v
	}
	for e := range m { // want `order of a map`
		list = append(list, e)
	}
	for e, v := range m { // want `order of a map`
		if v > richest {
			last, richest = e, v
		}
	}
	for e := range m { // want `order of a map`
		m[e] = w.Rand().Float64()
	}
	for e := range m { // want `order of a map`
		n++
		m[e] = float64(n)
	}
	for e := range m { // want `order of a map`
		delete(m, e)
		break
	}
	for e := range maps.Keys(m) { // want `order of a map`
		if w.Alive(e) {
			last = e
		}
	}
	_, _ = slices.Collect(maps.Values(m))[0], last // want `order of a map`
	_ = anyOf(m)
}

func anyOf(m map[ecs.Entity]float64) ecs.Entity {
	for e := range m { // want `order of a map`
		return e
	}
	return ecs.None
}
