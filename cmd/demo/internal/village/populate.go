package village

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const (
	defaultVillagers = 5
	usualTimber      = 50
	mostTimber       = 1_000_000
	cellsPerPile     = 100
	mostPiles        = 5000
	fewSites         = 3
	villagersPerSite = 50
	cellsPerVillager = 2
	cellsPerSite     = 200
	// roomToPass is the free cells for each villager below which they walk through one another.
	roomToPass = 8
)

var sources = ecs.NewQuery2(Source, systems.Position)

// populate spawns all that a village starts with.
func populate(w *ecs.World, config Config) error {
	l, s := config.Level, state.Get(w)
	giveMap(w, l, config.Costs)
	if err := placeObjects(w, l); err != nil {
		return err
	}
	ground := survey(w)
	if ground.free == 0 {
		return errors.New("the level has no walkable cell for the hero to stand on")
	}
	if i := slices.IndexFunc(l.Objects, isHero); i >= 0 {
		s.Start = ground.fit(l.Objects[i].Center())
	} else {
		s.Start = ground.heart()
	}
	spawns, count := l.ObjectsOf("villager"), config.Villagers
	if count == LevelsOwn {
		count = cmp.Or(len(spawns), defaultVillagers)
	}
	if sources.Count(w) == 0 {
		scatterPiles(w, ground, count)
	}
	linkSources(w)
	// In a throng no site would ever be clear, so only the room to spare counts.
	spare := max(ground.free-cellsPerVillager*count, 0)
	s.MaxSites = min(count, fewSites+count/villagersPerSite, spare/cellsPerSite)
	hero, villager := heroBody(cmp.Or(config.Radius, unitRadius)), systems.Body{Speed: villagerSpeed, Radius: unitRadius}
	if count <= ground.free/roomToPass {
		villager.Weight = 1
	}
	start, fits := placeFor(w, s.Start, hero.Radius)
	if !fits {
		return fmt.Errorf("the level has no room for a hero of radius %v", hero.Radius)
	}
	s.Hero = spawnUnit(w, start, hero, config.Wood)
	behaviors.Room.Add(w, s.Hero, spawnVillagers(w, ground, villager, spawns, count))
	return nil
}

// giveMap makes the level the world's map, with its roads and the terrains that have a cost.
func giveMap(w *ecs.World, l *level.Level, given map[string]float64) {
	const road = "road"
	costs := map[string]float64{}
	for i, kind := range l.Terrains(road) {
		// Listing a terrain opens it, so roads that are all solid are left out.
		if kind != 0 && !l.Grid.Blocked(nav.Cell{X: i % l.Width, Y: i / l.Width}) {
			costs[road] = RoadCost
		}
	}
	maps.Copy(costs, given)
	var terrains []nav.Terrain
	for _, name := range slices.Sorted(maps.Keys(costs)) {
		terrains = append(terrains, nav.Terrain{Name: name})
	}
	systems.DefineWalkerKind(w, nav.Kind{Costs: costs})
	squares := *l // the village plays on any level as one of squares, and shows it so
	squares.Orientation = level.Orthogonal
	systems.SetMap(w, squares.Map(terrains...))
}

// isHero also takes the entity that LDtk's samples start the player at.
func isHero(o *level.Object) bool {
	return hasClass(o, "hero") || o.IID != "" && hasClass(o, "player")
}

func hasClass(o *level.Object, class string) bool {
	return strings.EqualFold(strings.TrimSpace(o.Class), class)
}

// Spawns reports whether the village makes something of a level's object, and so draws it itself.
func Spawns(o *level.Object) bool {
	return isHero(o) || hasClass(o, "villager") || hasClass(o, "tree") || hasClass(o, "bell")
}

func placeObjects(w *ecs.World, l *level.Level) error {
	for _, o := range l.Objects {
		var what ecs.Value
		switch strings.ToLower(o.Class) {
		case "bell":
			what = Bell.With(ecs.Tag{})
		case "tree":
			amount := usualTimber
			if p, stated := o.Properties.Get(wood); stated {
				var ok bool
				amount, ok = o.Properties.Int(wood)
				if !ok || amount < 0 || amount > mostTimber {
					return fmt.Errorf("object %d: a tree's wood is %q; make it a whole number from 0 to %d", o.ID, p.Value, mostTimber)
				}
			}
			what = Source.With(Timber{Wood: amount, Capacity: amount, Tree: true})
			state.Get(w).Supplied += int64(amount)
		default:
			continue
		}
		cell := nav.CellAt(o.Center())
		systems.Grid.Get(w).Set(cell, true)
		w.Spawn(what, systems.Position.With(systems.At(cell.Center())))
	}
	return nil
}

// scatterPiles leaves the grid as it is, so that paths stay those of the level.
func scatterPiles(w *ecs.World, ground *ground, villagers int) {
	s, piles := state.Get(w), min(max(ground.free/cellsPerPile, 3), mostPiles)
	amount := usualTimber * (1 + villagers/piles)
	for range piles {
		w.Spawn(Source.With(Timber{Wood: amount, Capacity: amount}), systems.Position.With(systems.At(ground.random(s.Start))))
		s.Supplied += int64(amount)
	}
}

// linkSources prefers neighbours in plain sight, to keep the walks short.
func linkSources(w *ecs.World) {
	const hidden = 3 // how much farther a source counts when something is in between
	grid := systems.Grid.Get(w)
	var near []ecs.Entity
	sources.Each(w, func(e ecs.Entity, t *Timber, at *systems.Location) {
		from := at.Point()
		distance := func(other ecs.Entity) float64 {
			to, _ := systems.PointOf(w, other)
			if grid.CanWalk(from.Toward(to, 1), to.Toward(from, 1), 0) {
				return from.Dist(to)
			}
			return hidden * from.Dist(to)
		}
		near = slices.DeleteFunc(sourcesAround(w, from, 2*len(t.Neighbours), near), func(other ecs.Entity) bool { return other == e })
		slices.SortStableFunc(near, func(a, b ecs.Entity) int { return cmp.Compare(distance(a), distance(b)) })
		copy(t.Neighbours[:], near)
	})
}

// sourcesAround returns the sources in a circle that holds at least some, or all.
func sourcesAround(w *ecs.World, center geom.Vec, some int, buffer []ecs.Entity) []ecs.Entity {
	buffer = buffer[:0]
	for radius := 4.0; len(buffer) < some && radius <= 2*nav.MaxSize; radius *= 2 {
		buffer = slices.DeleteFunc(systems.Near(w, center, radius, buffer[:0]), func(e ecs.Entity) bool { return !Source.Has(w, e) })
	}
	return buffer
}

// spawnVillagers uses the level's spawn points first, then random cells.
func spawnVillagers(w *ecs.World, ground *ground, body systems.Body, spawns []*level.Object, count int) []ecs.Entity {
	points, homes := make([]geom.Vec, count), make([]ecs.Entity, count)
	var near []ecs.Entity
	for i := range count { // before any is spawned, so that the searches meet no crowd
		if i < len(spawns) {
			points[i] = ground.fit(spawns[i].Center())
		} else {
			points[i] = ground.random(state.Get(w).Start)
		}
		near = sourcesAround(w, points[i], 1, near)
		if len(near) > 0 {
			homes[i] = near[w.Rand().IntN(len(near))]
		}
	}
	villagers := make([]ecs.Entity, count)
	for i, name := range names(spawns, count) {
		villagers[i] = spawnUnit(w, points[i], body, 0)
		Villager.Add(w, villagers[i], Person{Name: name, Number: i})
		life.Start(w, villagers[i], routine{Source: homes[i]})
	}
	return villagers
}

// names keeps the names that the level gives, and makes up distinct ones for the rest.
func names(spawns []*level.Object, count int) []string {
	stock := []string{"Alma", "Bram", "Cleo", "Dunstan", "Edda", "Finn", "Greta", "Hugo", "Ines", "Joris", "Kaja", "Lorne"}
	list, given := make([]string, count), map[string]bool{"": true}
	for i, spawn := range spawns[:min(count, len(spawns))] {
		list[i], given[spawn.Name] = spawn.Name, true
	}
	next := 0
	for i := range list {
		if list[i] != "" {
			continue
		}
		for ; given[list[i]]; next++ {
			list[i] = stock[next%len(stock)]
			if next >= len(stock) {
				list[i] = fmt.Sprintf("%s %d", list[i], next/len(stock)+1)
			}
		}
	}
	return list
}
