package scene_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
)

// tell's payload is "restart", "level", or lines with a slash between them.
var tell = events.New[string]("tell")

// A letter takes a tick.
func newTalk() *engine.Game {
	return engine.New(engine.Config{Rate: 40}, scene.Dialogue, scene.Dialogue, func(w *ecs.World) {
		w.Use(tell)
		scene.DefineLevel(w, "inn", func(*ecs.World) {})
		tell.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
			switch e.Data {
			case "restart":
				scene.Restart(w)
			case "level":
				scene.ChangeLevel(w, "inn")
			default:
				scene.Say(w, strings.FieldsFunc(e.Data, func(r rune) bool { return r == '/' })...)
			}
		})
		scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "inn") })
	})
}

func TestLinesAppearAndFreezeTheWorldAndASaveOnAnyTickHoldsThat(t *testing.T) {
	// Each tick has an order, of which ">" is Continue, and then shows some letters, or "-" with no line.
	for orders, want := range map[string]string{
		"äb,,,,>,>":         ",ä,äb,äb,-,-",
		"abcd/ef,>,>,,>,>":  ",abcd,,e,-,-",
		"ab,cd,,>,,":        ",a,ab,,c,cd",
		"/,>":               "-,-",
		"ab,level,":         ",a,ab",
		"ab/cd,restart,e,,": ",-,,e,e",
	} {
		g := newTalk()
		var got []string
		for order := range strings.SplitSeq(orders, ",") {
			switch order {
			case "":
				g.Step()
			case ">":
				g.Step(scene.Continue.For(events.Broadcast, ecs.Tag{}))
			default:
				g.Step(tell.For(events.Broadcast, order))
			}
			var file bytes.Buffer
			assert.NoError(t, g.Save(&file))
			g = newTalk()
			assert.NoError(t, g.Load(&file))

			line, ok := scene.CurrentLine(g.World())
			assert.Equal(t, scene.Frozen(g.World()), ok)
			if got = append(got, "-"); ok {
				got[len(got)-1] = string([]rune(line.Text)[:line.Letters(line.Text)])
			}
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%q gives %q, want %q", orders, got, want)
		}
	}
}

func TestSayNeedsItsPlugin(t *testing.T) {
	assert.Panics(t, "scene.Dialogue", func() { scene.Say(engine.New(engine.Config{}, scene.Plugin).World(), "Hello") })
}

func TestDialogueLeavesAGameItsUndefinedFreezes(t *testing.T) {
	old := engine.New(engine.Config{}, scene.Plugin)
	scene.Freeze(old.World(), "pause")
	var save bytes.Buffer
	assert.NoError(t, old.Save(&save))
	g := engine.New(engine.Config{Version: 1}, scene.Dialogue)
	assert.NoError(t, g.Load(&save))
	scene.Thaw(g.World(), "pause")
	assert.Equal(t, scene.Frozen(g.World()), false)

	scene.DefineFreeze(g.World(), "shop")
	assert.Panics(t, `"shop"`, func() { scene.Freeze(g.World(), "pause") })
	scene.Say(g.World(), "hello")
	assert.Equal(t, scene.Frozen(g.World()), true)
}
