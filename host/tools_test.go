package host_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

func TestInspectorShowsAFieldToALineWithNamesFirstAndHandlesAsLinks(t *testing.T) {
	type person struct {
		owner ecs.Entity
		_     [8]byte
		Name  string
		home  geom.Vec
		rest  time.Duration
		Bag   map[string][]int
	}
	people := ecs.NewComponent[person]("person")
	var dog ecs.Entity
	r := newRig(t, newGame(func(w *ecs.World) {
		w.Use(people)
		ada := w.Spawn(people.With(person{Name: "Ada", Bag: map[string][]int{"nuts": make([]int, 1000)}}))
		dog = w.Spawn(people.With(person{owner: ada, Name: "Rex", home: geom.V(1./3, 20), rest: time.Second}))
	}), host.Config{})
	r.screen = ebiten.NewImage(800, 700)
	r.Inspect(dog)
	r.frame(0)
	r.wantShown("Entity 1v1 Rex", "person\n  Name:Rex\n  owner:0v1 Ada\n  home:{X:0.333 Y:20}\n  rest:1s\n  Bag:[]")
	r.press("owner")
	r.wantShown("Entity 0v1 Ada", "Bag:\n    [nuts]:\n      [0]:0", "… 984 more")
	r.press("World")
	r.wantShown("0v1    Ada: person\n1v1    Rex: person")
	r.press("Kinds")
	r.wantShown("Entities: 2\n  person")
}

func TestToolsFitAPhoneAndAFinger(t *testing.T) {
	r := newRig(t, newGame(town), host.Config{})
	r.screen = ebiten.NewImage(390, 844)
	r.frame(0, input.KeyF1)
	var others []geom.Rect
	for _, label := range []string{"Entity", "World", "Kinds", "Timers", "Events", "Systems", "Lines", "Close", "Pause", "Back", "Step", "−", "1×", "+", "Hide", "bar"} {
		area := r.button(label)
		for _, other := range others {
			if area.Overlaps(other) {
				t.Errorf("%s at %v overlaps %v", label, area, other)
			}
		}
		if min(area.Size().X, area.Size().Y) < 44 || area.Max.X > 390 {
			t.Errorf("%s is at %v", label, area)
		}
		others = append(others, area)
	}
}

func TestTimelineSaysWhyItIsEmpty(t *testing.T) {
	r := newRig(t, newGame(town), host.Config{History: engine.HistoryConfig{Budget: 1}})
	r.frame(oneTick, input.KeyF2)
	r.wantShown("no history: ")
}
