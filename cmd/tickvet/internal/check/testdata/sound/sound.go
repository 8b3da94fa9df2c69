// Package sound is correct code that looks like the faults.
package sound

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickwork/tickwork/cmd/tickvet/internal/check/testdata/library"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

type unit struct{ Speed, Armour int }

var (
	health = ecs.NewComponent[int]("health")
	stock  = ecs.NewResource[map[ecs.Entity]int]("stock")
	gold   = ecs.NewResource[int]("gold")
	hit    = events.New[int]("hit")
	living = ecs.NewQuery1(health)

	units   = map[string]unit{"orc": {2, 1}}
	counter library.Counter
	heard   int
)

func New() (game *engine.Game, hero ecs.Entity) {
	game = engine.New(engine.Config{Seed: rand.Uint64()}, Plugin, func(w *ecs.World) { hero = w.Spawn() })
	return game, hero
}

func Plugin(w *ecs.World) {
	purse := gold.Get(w)
	hit.On(w, events.Default, func(_ *ecs.World, e *events.Event[int]) {
		*purse += e.Data
		e.Data++
		w.Despawn(e.Target)
	})
	hit.Observe(w, func(events.Effect[int]) { heard += rand.IntN(2) })
	w.AddSystem("sound", func(w *ecs.World) {
		sum := 0
		living.Each(w, func(_ ecs.Entity, h *int) { sum += *h })
		orc := units["orc"]
		orc.Speed += counter.Read()
		_ = rand.New(rand.NewPCG(uint64(w.Tick()), 0)).IntN(3)
		_ = library.Profile()
		//tickvet:ignore the time is only logged
		_ = time.Now()
		_ = time.Duration(sum) * time.Second
		floats(w)
		ranges(w)
	})
}

func Draw(w *ecs.World) {
	heard += int(math.Sin(w.Seconds())*3 + 1)
	library.Subscribe(func() { heard++ })
	systems.Nearest(w, geom.V(0, 0), 1, func(*ecs.World, ecs.Entity) bool { return time.Now().IsZero() })
}

func floats(w *ecs.World) {
	const gravity = 9.8 * 3
	x, v, dt := w.Seconds(), w.Seconds(), w.Delta()
	x += float64(v * dt)
	step := float64(v * dt)
	_ = x + step + gravity + v/dt + 2*v - v*0.5 + math.Sqrt(v*v)
	_ = geom.V(x, x).Add(geom.V(v*dt, 0)).Add(geom.V(x, v).Scale(dt))
	_ = w.Tick()*3 + 1
}

func ranges(w *ecs.World) bool {
	m, copied := *stock.Get(w), map[ecs.Entity]int{}
	total, most, least, found := 0, 0, 0, false
	var list []ecs.Entity
	for e, n := range m {
		if n == 0 || !w.Alive(e) {
			delete(m, e)
			continue
		}
		total += n * units["orc"].Speed
		copied[e] = n + 1
		least = min(least, n)
		if n > most {
			most = n
		}
		if h := health.Get(w, e); h != nil {
			*h = n
		}
		list = append(list, e)
	}
	slices.Sort(list)
	for _, e := range slices.Sorted(maps.Keys(m)) {
		w.Despawn(e)
	}
	keys := slices.Collect(maps.Keys(m))
	slices.Sort(keys)
	for _, n := range m {
		if n < 0 {
			found = true
			break
		}
	}
	for _, n := range m {
		if n > total {
			return false
		}
	}
	return found
}
