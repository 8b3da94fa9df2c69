package village_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func equal(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func pointOf(w *ecs.World, e ecs.Entity) geom.Vec {
	p, _ := systems.PointOf(w, e)
	return p
}

func namesIn(g *village.Game) (names []string) {
	villagers.Each(g.World(), func(_ ecs.Entity, p *village.Person) { names = append(names, p.Name) })
	return names
}

func buildHut(g *village.Game, x, y int) {
	hero := village.Hero(g.World())
	g.Step(behaviors.Build.For(hero, behaviors.Plan{Kind: "hut", Urgent: true}), behaviors.Confirm.For(hero, nav.Cell{X: x, Y: y}))
}

// tiled makes an open Tiled map of 8 by 8 cells.
func tiled(objects string) string {
	return `<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">` +
		`<objectgroup id="1" name="objects">` + objects + `</objectgroup></map>`
}

func TestVillagersAreTheLevelsOwnOrHaveDistinctNames(t *testing.T) {
	equal(t, namesIn(newVillage(t, embedded(t), 1, 2)), "[Alma Bram]")
	equal(t, namesIn(newVillage(t, embedded(t), 1, 0)), "[]")
	equal(t, len(namesIn(newVillage(t, meadow(t), 1, village.LevelsOwn))), 5)
	equal(t, len(slices.Compact(slices.Sorted(slices.Values(namesIn(newVillage(t, embedded(t), 1, 300)))))), 300)
	own := inline(t, tiled(`<object id="1" type="Villager" x="8" y="8"/><object id="2" type="villager" name="Alma" x="40" y="8"/>`))
	equal(t, namesIn(newVillage(t, own, 1, village.LevelsOwn)), "[Bram Alma]")
}

func TestTreesBlockTheirCellsAndScatteredPilesBlockNothing(t *testing.T) {
	w := newVillage(t, inline(t, tiled(`<object id="1" type="TREE" x="24" y="24"/><object id="2" type="hero" x="24" y="24"/>`)), 1, 0).World()
	equal(t, []any{sources.Count(w), systems.Grid.Get(w).Blocked(nav.Cell{X: 1, Y: 1}), village.Check(w)}, "[1 true <nil>]")

	l := meadow(t)
	a, b := newVillage(t, l, 1, 0).World(), newVillage(t, l, 2, 0).World()
	equal(t, systems.Grid.Get(a).Stamp(), l.Grid.Stamp())
	equal(t, pointOf(a, village.Hero(a)), pointOf(b, village.Hero(b)))
	first := slices.Collect(sources.Entities(a))[0]
	equal(t, pointOf(a, first) != pointOf(b, first), true)
}

func TestHeroStartsInTheLargestArea(t *testing.T) {
	w := newVillage(t, inline(t, "type octile\nheight 3\nwidth 9\nmap\n...@@@@@@\n...@.@@@.\n...@@@@@@\n"), 1, 3).World()
	equal(t, pointOf(w, village.Hero(w)), geom.V(2.5, 1.5))
}

func TestUnplayableLevelsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"type octile\nheight 1\nwidth 1\nmap\n@\n": "no walkable cell",
		tiled(`<object id="7" type="tree"><properties><property name="wood" value="lots"/></properties></object>`): `object 7: a tree's wood is "lots"`,
	} {
		if _, err := village.New(village.Config{Level: inline(t, text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTeleportLandsOnAFreeCellAndSparesOnlyWhatThePlayerHolds(t *testing.T) {
	g := newVillage(t, meadow(t), 1, 0)
	w, hero := g.World(), village.Hero(g.World())
	for to, want := range map[nav.Cell]geom.Vec{{X: 3, Y: 3}: geom.V(3.5, 3.5), {X: 30, Y: 3}: geom.V(29.5, 3.5), {X: -9, Y: 1 << 30}: geom.V(0.5, 38.5)} {
		g.Step(behaviors.Walk.For(hero, behaviors.ClickOrder(geom.V(60, 5))), village.Teleport.For(hero, to))
		equal(t, []any{pointOf(w, hero), action.Current(w, hero)}, []any{want, ""})
	}
	g.Step(behaviors.Build.For(hero, behaviors.Plan{Kind: "hut"}), village.Teleport.For(hero, nav.Cell{X: 3, Y: 3}))
	equal(t, action.Current(w, hero), "construct")
}

func TestHeroEmptiesASourceWhichGrowsBack(t *testing.T) {
	tree := `<object id="1" type="tree" x="24" y="24"><properties><property name="wood" type="int" value="15"/></properties></object>`
	g := newVillage(t, inline(t, tiled(tree)), 1, 0)
	w, hero := g.World(), village.Hero(g.World())
	gathered, ended := enginetest.Record(g.Game, village.Gathered), enginetest.Record(g.Game, action.Ended)
	for _, seconds := range []time.Duration{5, 5, 30, 5} {
		g.Step(village.Gather.For(hero, village.Errand{Source: systems.Nearest(w, geom.Vec{}, 9, village.Source.Has)}))
		enginetest.Run(g.Game, seconds*time.Second)
	}
	equal(t, []any{gathered.Data(), village.Wood(w, hero), ended.Data()[2].Reason, village.Check(w)}, "[[10 5 10] 125 no wood there <nil>]")
}

func TestVillagersBuildOutOfTheWayUpToTheirCapAndThenGoOnGathering(t *testing.T) {
	for seed := range uint64(sized(3, 50)) {
		for _, g := range []*village.Game{newVillage(t, embedded(t), seed, 5), newVillage(t, meadow(t), seed, 100)} {
			w := g.World()
			before, s := systems.Grid.Get(w).Clone(), village.StateOf(w)
			settle(t, g)
			enginetest.Run(g.Game, 2*time.Minute)
			gathered := enginetest.Record(g.Game, village.Gathered)
			enginetest.Run(g.Game, time.Minute)
			equal(t, []any{buildings.Count(w), s.MaxSites >= 3, len(gathered.Events) >= 5, village.Check(w)}, []any{s.MaxSites, true, true, nil})
			buildings.Each(w, func(_ ecs.Entity, b *behaviors.Structure) {
				equal(t, b.Footprint.Rect().Clamp(s.Start).Dist(s.Start) >= 10, true)
			})
			var finder nav.Finder
			for i := range before.Width() * before.Height() {
				c := nav.Cell{X: i % before.Width(), Y: i / before.Width()}
				if !systems.Grid.Get(w).Blocked(c) && finder.Reachable(before, s.Start, nav.To(c)) != systems.Reachable(w, s.Start, nav.To(c)) {
					t.Fatalf("seed %d: %v was sealed off", seed, c)
				}
			}
		}
	}
}

func TestVillagersLetTheHeroBuildWhereTheyStand(t *testing.T) {
	for seed := range uint64(sized(40, 1000)) {
		g := newVillage(t, embedded(t), seed, 30)
		w, hero := g.World(), village.Hero(g.World())
		enginetest.Run(g.Game, time.Duration(seed%15)*time.Second)
		for e := range villagers.Entities(w) {
			if c := nav.CellAt(pointOf(w, e)); behaviors.CheckSite(w, hero, "hut", c) == "" {
				placed := enginetest.Record(g.Game, behaviors.Placed)
				g.Step(village.Teleport.For(hero, c))
				buildHut(g, c.X, c.Y)
				enginetest.RunUntil(t, g.Game, time.Minute, func(w *ecs.World) bool { return action.Current(w, hero) == "" })
				if len(placed.Events) == 0 || village.Wood(w, hero) != 70 {
					t.Errorf("seed %d: the hut at %v was not placed", seed, c)
				}
				break
			}
		}
	}
}

func TestBellStartsOneRollCallAndTheCalledVillagerAnswers(t *testing.T) {
	g := newVillage(t, embedded(t), 1, 5)
	w, ring := g.World(), village.Ring.For(village.Hero(g.World()), ecs.Tag{})
	announced, called := enginetest.Record(g.Game, behaviors.Announced), enginetest.Record(g.Game, behaviors.Called)
	g.Step(ring, ring)
	enginetest.RunUntil(t, g.Game, 13*time.Second, func(*ecs.World) bool { return len(called.Events) > 0 })
	member := called.Data()[0].Member
	equal(t, []any{len(announced.Events), village.Answering(w, member), village.StateOf(w).Rung}, []any{1, true, w.Tick()})
	enginetest.Run(g.Game, 3*time.Second)
	equal(t, village.Answering(w, member), false)
	enginetest.RunUntil(t, g.Game, time.Minute, func(w *ecs.World) bool { return action.Current(w, member) == "gather" })
}

func TestAVillagerWhoAnswersOnASiteLeavesItAtOnce(t *testing.T) {
	g := newVillage(t, meadow(t), 1, 1)
	w, hero := g.World(), village.Hero(g.World())
	member := villagers.First(w)
	g.Step(village.Teleport.For(hero, nav.Cell{X: 4, Y: 5}), village.Ring.For(hero, ecs.Tag{}))
	enginetest.RunUntil(t, g.Game, 13*time.Second, func(w *ecs.World) bool { return village.Answering(w, member) })
	systems.Teleport(w, member, geom.V(5.5, 5.5))
	buildHut(g, 5, 5)
	enginetest.RunUntil(t, g.Game, 3*time.Second, func(w *ecs.World) bool { return !village.Answering(w, member) })
	equal(t, action.Current(w, member), "locomotion")
	enginetest.Run(g.Game, time.Second)
	equal(t, buildings.Count(w), 1)
}

func TestQuestIsLostByWaitingAndWonByAHutInTime(t *testing.T) {
	g := newVillage(t, inline(t, tiled("")), 1, 0)
	w, hero := g.World(), village.Hero(g.World())
	changes, accept := enginetest.Record(g.Game, village.QuestChanged), village.AcceptQuest.For(hero, ecs.Tag{})
	g.Step(accept, accept)
	enginetest.Run(g.Game, 10*time.Second)
	equal(t, village.StateOf(w).Quest.SecondsLeft, 20)
	enginetest.Run(g.Game, 20*time.Second)
	buildHut(g, 0, 0)
	enginetest.Run(g.Game, 10*time.Second)
	equal(t, village.Wood(w, hero), 70)
	g.Step(accept)
	buildHut(g, 5, 5)
	enginetest.Run(g.Game, time.Minute)
	equal(t, changes.Data(), []village.QuestStage{village.QuestActive, village.QuestLost, village.QuestActive, village.QuestWon})
	equal(t, []any{village.Wood(w, hero), village.Check(w)}, []any{40 + village.QuestReward, nil})
}

func TestCheckCatchesEachBrokenInvariant(t *testing.T) {
	hut := func(w *ecs.World, builder ecs.Entity) {
		w.Spawn(behaviors.Building.With(behaviors.Structure{Builder: builder, Footprint: nav.Footprint{W: 2, H: 2}}))
	}
	for want, spoil := range map[string]func(w *ecs.World, hero ecs.Entity){
		"blocked cell": func(w *ecs.World, hero ecs.Entity) { systems.Teleport(w, hero, geom.V(31, 3)) },
		"supplied":     func(w *ecs.World, hero ecs.Entity) { behaviors.Stock.Get(w, hero).Add("wood", 1) },
		"has -1 wood":  func(w *ecs.World, _ ecs.Entity) { w.Spawn(behaviors.Stock.With(behaviors.Goods{"wood": -1})) },
		"another site": func(w *ecs.World, hero ecs.Entity) { hut(w, hero); hut(w, hero) },
		"cap of 0":     func(w *ecs.World, _ ecs.Entity) { hut(w, 0) },
		"outlived":     func(w *ecs.World, hero ecs.Entity) { w.Spawn(behaviors.Ghost.With(behaviors.Site{Builder: hero})) },
	} {
		w := newVillage(t, meadow(t), 1, 0).World()
		spoil(w, village.Hero(w))
		if err := village.Check(w); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
