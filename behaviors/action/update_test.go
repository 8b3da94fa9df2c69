package action_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// A release is one version of a game in which an entity attacks.
type release struct {
	clip     string // "name marker@tick ..."
	awaits   string // a trigger, or "" for a clip with no action
	priority action.Priority
	label    string
	names    []engine.Migration
	loop     bool
	migrate  func(int, ecs.Definition, string) engine.Migration
}

func (v release) game(t *testing.T, version int) *rig {
	words := strings.Fields(v.clip)
	clip := systems.Clip{Name: words[0], Duration: time.Second, Loop: v.loop}
	for _, word := range words[1:] {
		var ticks time.Duration
		_, err := fmt.Sscan(word[2:], &ticks)
		assert.NoError(t, err)
		clip.Markers = append(clip.Markers, systems.Marker{Name: word[:1], At: ticks * time.Second / 60})
	}
	attack := action.New("attack", v.priority, func(s *steps) {
		action.Play(s, clip.Name)
		action.AwaitTrigger(s, v.awaits).Label("windup" + v.label)
	})
	config := engine.Config{Version: version, Migrations: v.names}
	if v.migrate != nil {
		config.Migrations = []engine.Migration{v.migrate(version, attack, "windup")}
	}
	r := &rig{Game: engine.New(config), t: t}
	r.w = r.World()
	r.w.Use(attack)
	systems.DefineClip(r.w, clip)
	systems.Marked.On(r.w, 0, func(w *ecs.World, e *events.Event[systems.Mark]) { r.note(fmt.Sprint(e.Data.Marker, "@", w.Tick())) })
	action.Ended.On(r.w, 0, func(w *ecs.World, e *events.Event[action.Report]) {
		r.note(fmt.Sprintf("%v(%s)@%d", e.Data.Outcome, e.Data.Reason, w.Tick()))
	})
	r.e = r.w.Spawn()
	if v.awaits == "" {
		systems.PlayClip(r.w, r.e, clip.Name)
	} else {
		attack.Start(r.w, r.e, 0)
	}
	return r
}

func carryOver(t *testing.T, from, to *rig) {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, from.Save(&file))
	assert.NoError(t, to.Load(&file))
}

func TestAClipSavedAtTick24FollowsItsEdits(t *testing.T) {
	for name, c := range map[string]struct {
		before, after release
		want          string
	}{
		"earlier, and past":         {release{clip: "s h@36", awaits: "h"}, release{clip: "s h@18", awaits: "h"}, "h@25 completed()@25"},
		"earlier, and ahead":        {release{clip: "s h@36", awaits: "h"}, release{clip: "s h@30", awaits: "h"}, "h@30 completed()@30"},
		"later":                     {release{clip: "s h@36", awaits: "h"}, release{clip: "s h@48", awaits: "h"}, "h@48 completed()@48"},
		"past, behind the next":     {release{clip: "s a@6 b@30 h@36", awaits: "h"}, release{clip: "s a@6 h@18 b@30", awaits: "h"}, "h@25 completed()@25"},
		"added":                     {release{clip: "s a@6", awaits: "h"}, release{clip: "s a@6 h@30", awaits: "h"}, "h@30 completed()@30"},
		"a trigger that is set":     {release{clip: "s a@6 h@36", awaits: "h"}, release{clip: "s a@6 h@36", awaits: "a"}, "completed()@25"},
		"no action, past":           {release{clip: "s a@6 h@36"}, release{clip: "s a@6 h@18"}, "h@25"},
		"no action, later":          {release{clip: "s a@6 h@36"}, release{clip: "s a@6 h@48"}, "h@48"},
		"passed, now later":         {release{clip: "s h@18 e@54"}, release{clip: "s h@36 e@54"}, "e@54"},
		"passed, now last":          {release{clip: "s h@18"}, release{clip: "s h@36"}, ""},
		"two are now behind":        {release{clip: "s a@30 b@36 c@42"}, release{clip: "s a@6 b@12 c@42"}, "a@25 b@25 c@42"},
		"one of two alike":          {release{clip: "s h@6 h@30"}, release{clip: "s h@36 h@42"}, "h@42"},
		"added to one that is over": {release{clip: "s a@6"}, release{clip: "s a@6 h@12"}, ""},
		"later, in each lap":        {release{clip: "s h@18", loop: true}, release{clip: "s h@36", loop: true}, "h@96"},
		"clip dropped": {
			release{clip: "s h@36", awaits: "h"}, release{clip: "t h@36", awaits: "h", names: []engine.Migration{engine.DropName(2, "clip", "s")}},
			"interrupted(updated)@25",
		},
		"clip and marker renamed": {
			release{clip: "s a@6 h@36", awaits: "h"},
			release{clip: "t b@30 h@36", awaits: "h", names: []engine.Migration{engine.RenameName(2, "clip", "t", "s"), engine.RenameName(2, "marker", "b", "a")}},
			"h@36 completed()@36",
		},
		"restarted": {
			release{clip: "s h@36", awaits: "h"}, release{clip: "s h@12", awaits: "h", label: "2", migrate: engine.RestartRuns},
			"interrupted(updated)@25 h@36 completed()@36",
		},
		"ended": {
			release{clip: "s h@36", awaits: "h"}, release{clip: "s h@12", awaits: "h", label: "2", migrate: engine.EndRuns},
			"interrupted(updated)@25",
		},
	} {
		t.Run(name, func(t *testing.T) {
			old, r := c.before.game(t, 1), c.after.game(t, 2)
			enginetest.Run(old.Game, 400*time.Millisecond)
			carryOver(t, old, r)
			carryOver(t, r, r)
			enginetest.Run(r.Game, 2*time.Second)
			assert.Equal(t, strings.Join(r.log, " "), c.want)
			assert.Equal(t, action.Current(r.w, r.e), "")
		})
	}
}

func TestAClipThatIsNotEditedLoadsAsItWasOnEveryTick(t *testing.T) {
	for _, v := range []release{{clip: "s a@0 b@1 c@2 h@5", awaits: "h"}, {clip: "s a@0 b@1 c@3"}} {
		old := v.game(t, 1)
		for range 7 {
			r := v.game(t, 2)
			carryOver(t, old, r)
			assert.Equal(t, r.Hash(), old.Hash())
			old.Step()
		}
	}
}

func TestALoadedActionHasTodaysPriority(t *testing.T) {
	r := release{clip: "s h@36", awaits: "h", priority: 9}.game(t, 2)
	carryOver(t, release{clip: "s h@36", awaits: "h", priority: 1}.game(t, 1), r)
	walk := action.New("walk", 5, func(*steps) {})
	r.w.Use(walk)
	assert.Equal(t, walk.Start(r.w, r.e, 0), false)
}

func TestNamedFindsAnActionWithItsPriorityAndNoPlainScript(t *testing.T) {
	r := newRig(t)
	walk := action.New("walk", 5, func(*steps) {})
	r.w.Use(walk, script.New("plain", func(*steps) {}))
	assert.Equal(t, action.Named[int](r.w, "walk") == walk, true)
	assert.Panics(t, "script.Named", func() { action.Named[int](r.w, "plain") })
}
