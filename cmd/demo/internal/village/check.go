package village

import (
	"errors"
	"fmt"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

var (
	units     = ecs.NewQuery1(systems.Position).With(systems.Walker)
	stocks    = ecs.NewQuery1(behaviors.Stock)
	ghosts    = ecs.NewQuery1(behaviors.Ghost)
	buildings = ecs.NewQuery1(behaviors.Building)
)

// Check returns an error if a unit overlaps a blocked cell, buildings or reserved
// sites overlap, a ghost has outlived its action, the villagers have built past
// their cap, or any wood is unaccounted for.
func Check(w *ecs.World) error { return errors.Join(CheckUnits(w), checkSites(w), checkWood(w)) }

// CheckUnits is the part of [Check] that is about units and walls.
func CheckUnits(w *ecs.World) (err error) {
	grid := systems.Grid.Get(w)
	units.Each(w, func(e ecs.Entity, at *systems.Location) {
		body := geom.Rect{Min: at.Point(), Max: at.Point()}.Grow(ecs.DirectIn(w, systems.Walker).Get(e).Radius)
		if p := at.Point(); !grid.Free(nav.FootprintOf(body)) {
			err = fmt.Errorf("tick %d: unit %v at %v overlaps a blocked cell", w.Tick(), e, p)
		}
	})
	return err
}

func checkSites(w *ecs.World) (err error) {
	grid, s, sites := systems.Grid.Get(w), state.Get(w), 0
	covered := nav.NewGrid(grid.Width(), grid.Height())
	cover := func(e ecs.Entity, area nav.Footprint) {
		if !covered.Free(area) || !behaviors.Taken(w, area) {
			err = fmt.Errorf("tick %d: %v at %v overlaps another site, or is not marked as taken", w.Tick(), e, area)
		}
		covered.Fill(area, true)
	}
	buildings.Each(w, func(e ecs.Entity, b *behaviors.Structure) {
		cover(e, b.Footprint)
		if !IsHero(w, b.Builder) {
			sites++
		}
	})
	ghosts.Each(w, func(e ecs.Entity, site *behaviors.Site) {
		if site.Reserved {
			cover(e, site.Footprint)
		}
		if !IsHero(w, site.Builder) {
			sites++
		}
		if behaviors.GhostOf(w, site.Builder) != e {
			err = fmt.Errorf("tick %d: ghost %v has outlived its action", w.Tick(), e)
		}
	})
	if err == nil && (sites != s.Sites || sites > s.MaxSites) {
		err = fmt.Errorf("tick %d: the villagers have %d sites, counted as %d, with a cap of %d", w.Tick(), sites, s.Sites, s.MaxSites)
	}
	return err
}

func checkWood(w *ecs.World) (err error) {
	var total int64
	count := func(e ecs.Entity, amount int) {
		total += int64(amount)
		if amount < 0 {
			err = fmt.Errorf("tick %d: %v has %d wood", w.Tick(), e, amount)
		}
	}
	sources.Each(w, func(e ecs.Entity, t *Timber, _ *systems.Location) { count(e, t.Wood) })
	stocks.Each(w, func(e ecs.Entity, stock *behaviors.Goods) { count(e, (*stock)[wood]) })
	ghosts.Each(w, func(e ecs.Entity, s *behaviors.Site) { count(e, s.Cost[wood]) })
	buildings.Each(w, func(e ecs.Entity, b *behaviors.Structure) { count(e, b.Cost[wood]) })
	if supplied := state.Get(w).Supplied; err == nil && total != supplied {
		err = fmt.Errorf("tick %d: the village holds %d wood, but %d was supplied", w.Tick(), total, supplied)
	}
	return err
}
