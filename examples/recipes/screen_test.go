package recipes_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
)

// What these recipes draw is tested in the gallery.

func TestEachLanguageHasAllOfTheEnginesPhrases(t *testing.T) {
	var language int
	translate, err := recipes.Translator(&language)
	if err != nil {
		t.Fatal(err)
	}
	for language = 1; language < len(recipes.Languages); language++ {
		texts, _ := host.Phrases()
		for _, text := range texts {
			if wording := translate(text); wording == "" || strings.Count(wording, "%") != strings.Count(text, "%") {
				t.Errorf("in %s, %q is %q", recipes.Languages[language], text, wording)
			}
		}
	}
}

func TestADialogueFreezesTheWorldUntilEachLineIsRevealedAndRead(t *testing.T) {
	newGame := func() *engine.Game { return engine.New(engine.Config{}, recipes.Dialogue) }
	say, next := recipes.Say.For(events.Broadcast, []string{"One", "Two"}), scene.Continue.For(events.Broadcast, ecs.Tag{})
	g := newGame()
	g.Step(say)
	for _, want := range []string{"One", "Two", "Two", "", "", ""} {
		g.Step(next)
		if line, _ := scene.CurrentLine(g.World()); line.Text != want || scene.Frozen(g.World()) != (want != "") {
			t.Fatalf("the line is %q, want %q", line.Text, want)
		}
	}
	checkSync(t, newGame, map[int64]events.Command{3: say, 20: next, 21: next, 150: next})
}

func TestAHitFlashesAndFades(t *testing.T) {
	var foe ecs.Entity
	newGame := func() *engine.Game {
		return engine.New(engine.Config{}, recipes.Hits, func(w *ecs.World) { foe = w.Spawn(recipes.Health.With(10)) })
	}
	g := newGame()
	flash := func() uint8 { return recipes.FlashOf(g.World(), foe).A }
	before := flash()
	g.Step(recipes.Hit.For(foe, 3))
	if before != 0 || flash() != 255 {
		t.Errorf("the flash went from %d to %d", before, flash())
	}
	enginetest.RunUntil(t, g, 300*time.Millisecond, func(*ecs.World) bool { return flash() == 0 })
	checkSync(t, newGame, map[int64]events.Command{3: recipes.Hit.For(foe, 3)})
}

func TestTheHeroWalksIntoTheNextRoom(t *testing.T) {
	room := &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16"/>`)}
	levels, err := level.LoadAll(fstest.MapFS{"a.tmx": room, "b.tmx": room, "w.world": {Data: []byte(
		`{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 128, "y": 32}]}`)}}, "w.world")
	if err != nil {
		t.Fatal(err)
	}
	newGame := func() *engine.Game {
		return engine.New(engine.Config{}, physics.Plugin, recipes.Rooms(levels), func(w *ecs.World) {
			scene.Begin(w, func(w *ecs.World) {
				*recipes.Hero.Get(w) = w.Spawn(at(4, 5), physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Velocity: geom.V(6, 0)}))
				scene.ChangeLevel(w, "a")
			})
		})
	}
	g := newGame()
	enginetest.RunUntil(t, g, time.Second, func(w *ecs.World) bool { return scene.CurrentLevel(w) == "b" })
	if p := pointOf(g, *recipes.Hero.Get(g.World())); p.Dist(geom.V(0, 3)) > .2 || !scene.Frozen(g.World()) {
		t.Errorf("the hero is at %v", p)
	}
	checkSync(t, newGame, nil)
}
