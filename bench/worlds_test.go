package bench

import (
	"fmt"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

type (
	position struct{ X, Y float64 }
	velocity struct{ X, Y float64 }
	health   struct{ Now, Max int32 }
)

var (
	positions  = ecs.NewComponent[position]("position")
	velocities = ecs.NewComponent[velocity]("velocity")
	healths    = ecs.NewComponent[health]("health")
	burns      = ecs.NewLooseComponent[health]("burn")
	movers     = ecs.NewQuery2(positions, velocities)

	donburiPosition = donburi.NewComponentType[position]()
	donburiVelocity = donburi.NewComponentType[velocity]()
	donburiHealth   = donburi.NewComponentType[health]()
)

// Each of the three worlds below holds n entities at rest at the origin with a
// velocity of (1, 2). Before that, in each of some waves, a quarter as many were
// spawned, and then as many were despawned at random, which leaves gaps.

func populate[E any](n, waves int, spawn func() E, despawn func(E)) []E {
	entities := make([]E, n)
	for i := range entities {
		entities[i] = spawn()
	}
	random := seeded()
	for range waves {
		for range n / 4 {
			entities = append(entities, spawn())
		}
		random.Shuffle(len(entities), func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
		for _, e := range entities[n:] {
			despawn(e)
		}
		entities = entities[:n]
	}
	return entities
}

type tickworkWorld struct {
	*ecs.World
	game     *engine.Game
	entities []ecs.Entity
}

func newTickwork(n, waves int) tickworkWorld {
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(positions, velocities, healths) })
	t := tickworkWorld{World: game.World(), game: game}
	t.entities = populate(n, waves, t.spawn, func(e ecs.Entity) { t.Despawn(e) })
	return t
}

func (t tickworkWorld) spawn() ecs.Entity {
	return t.Spawn(positions.With(position{}), velocities.With(velocity{1, 2}))
}

func (t tickworkWorld) move() {
	movers.Each(t.World, func(_ ecs.Entity, p *position, v *velocity) {
		p.X += v.X
		p.Y += v.Y
	})
}

func (t tickworkWorld) total() (sum position) {
	movers.Each(t.World, func(_ ecs.Entity, p *position, _ *velocity) { sum.add(p) })
	return sum
}

// spread gives the entities tags, so that they fill that many archetypes.
func (t tickworkWorld) spread(archetypes int) {
	for bit := 0; 1<<bit < archetypes; bit++ {
		tag := ecs.NewComponent[ecs.Tag](fmt.Sprint("tag", bit))
		t.Use(tag)
		for i, e := range t.entities {
			if i%archetypes>>bit&1 == 1 {
				tag.Add(t.World, e, ecs.Tag{})
			}
		}
	}
}

type arkWorld struct {
	*ark.World
	mapper   *ark.Map2[position, velocity]
	filter   *ark.Filter2[position, velocity]
	entities []ark.Entity
}

func newArk(n, waves int) arkWorld {
	w := ark.NewWorld(max(n, 1024))
	a := arkWorld{World: w, mapper: ark.NewMap2[position, velocity](w), filter: ark.NewFilter2[position, velocity](w).Register()}
	a.entities = populate(n, waves, a.spawn, a.RemoveEntity)
	return a
}

func (a arkWorld) spawn() ark.Entity { return a.mapper.NewEntity(&position{}, &velocity{1, 2}) }

func (a arkWorld) move() {
	q := a.filter.Query()
	for q.Next() {
		p, v := q.Get()
		p.X += v.X
		p.Y += v.Y
	}
}

func (a arkWorld) total() (sum position) {
	q := a.filter.Query()
	for q.Next() {
		p, _ := q.Get()
		sum.add(p)
	}
	return sum
}

// spread gives the entities that many tags, in every combination.
func (a arkWorld) spread(entities []ark.Entity, bits int) {
	tags := []ark.ID{
		ark.ComponentID[[0]int8](a.World), ark.ComponentID[[0]int16](a.World), ark.ComponentID[[0]int32](a.World),
		ark.ComponentID[[0]int64](a.World), ark.ComponentID[[0]uint8](a.World), ark.ComponentID[[0]uint16](a.World),
		ark.ComponentID[[0]uint32](a.World), ark.ComponentID[[0]uint64](a.World),
	}
	for bit, tag := range tags[:bits] {
		for i, e := range entities {
			if i>>bit&1 == 1 {
				a.Unsafe().Add(e, tag)
			}
		}
	}
}

type donburiWorld struct {
	donburi.World
	query    *donburi.Query
	entities []donburi.Entity
}

func newDonburi(n, waves int) donburiWorld { return populateDonburi(donburi.NewWorld(), n, waves) }

func populateDonburi(w donburi.World, n, waves int) donburiWorld {
	d := donburiWorld{World: w, query: donburi.NewQuery(filter.Contains(donburiPosition, donburiVelocity))}
	d.entities = populate(n, waves, d.spawn, d.Remove)
	return d
}

func (d donburiWorld) spawn() donburi.Entity {
	e := d.Create(donburiPosition, donburiVelocity)
	donburiVelocity.SetValue(d.Entry(e), velocity{1, 2})
	return e
}

func (p *position) add(other *position) {
	p.X += other.X
	p.Y += other.Y
}

// travelled is the sum of the positions after n entities have moved rounds times.
func travelled(n, rounds int) position {
	return position{float64(n) * float64(rounds), 2 * float64(n) * float64(rounds)}
}
