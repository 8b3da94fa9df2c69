package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

// A result is what one run of the program gave.
type result struct {
	status         int
	stdout, stderr string
}

// demo runs the program on a machine with no display.
func demo(stdin string, args ...string) result {
	var stdout, stderr strings.Builder
	noDisplay := func(*play) error { return errors.New("no X11") }
	status := program{strings.NewReader(stdin), &stdout, &stderr, noDisplay}.main(args)
	return result{status, stdout.String(), stderr.String()}
}

// headless runs it with JSON output, and returns the events and the summary.
func headless(t *testing.T, stdin string, args ...string) (events string, s report.Summary) {
	t.Helper()
	r := demo(stdin, append([]string{"-headless", "-json"}, args...)...)
	last := strings.LastIndex(strings.TrimSpace(r.stdout), "\n") + 1
	if err := json.Unmarshal([]byte(r.stdout[last:]), &s); err != nil || r.status != 0 || r.stderr != "" {
		t.Fatalf("%v: %+v: %v", args, r, err)
	}
	return r.stdout[:last], s
}

func scripted(t *testing.T, script string, args ...string) (events string, s report.Summary) {
	t.Helper()
	return headless(t, script, append([]string{"-script", "-"}, args...)...)
}

func writeTemp(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func readBack(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func openMap(t *testing.T) string {
	t.Helper()
	return writeTemp(t, "open.map", "type octile\nheight 12\nwidth 12\nmap\n"+strings.Repeat("...........@\n", 12))
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

func TestJSONLinesFollowTheContract(t *testing.T) {
	events, s := scripted(t, `
		1 teleport 1 1
		1 walk 5 1
		1 run wait 1.5s
		1 run countdown 2s
		1 run rollcall
		100 build castle
		101 build hut
		102 build hut
		103 confirm 6 1`, "-level", openMap(t), "-villagers", "0")
	same(t, events, `{"tick":1,"event":"action.started","action":"locomotion"}
{"tick":1,"event":"path.found","grid_length":4,"cost":4}
{"tick":1,"event":"rollcall.failed","reason":"empty room"}
{"tick":60,"event":"action.ended","action":"locomotion","outcome":"completed"}
{"tick":91,"event":"wait.done"}
{"tick":100,"event":"action.started","action":"construct"}
{"tick":100,"event":"action.ended","action":"construct","outcome":"failed","reason":"unknown building \"castle\""}
{"tick":101,"event":"action.started","action":"construct"}
{"tick":102,"event":"action.refused","action":"construct","reason":"already running"}
{"tick":103,"event":"path.found","grid_length":0,"cost":0}
{"tick":121,"event":"countdown.done"}
{"tick":283,"event":"building.placed","kind":"hut","x":6,"y":1}
{"tick":313,"event":"action.ended","action":"construct","outcome":"completed"}
`)
	same(t, []any{s.Tick, len(s.Hash), s.Wood, s.Buildings, s.Ghosts, s.Hero, s.Level}, "[313 16 70 1 0 {5.5 1.5 } {12 12 0 0}]")
}

func TestLeftoverSteerOrPreviewIsCancelledUnlessTicksIsGiven(t *testing.T) {
	for script, action := range map[string]string{"5 steer 1 0": "locomotion", "5 build hut": "construct"} {
		events, s := scripted(t, script)
		same(t, []any{s.Tick, s.Ghosts, s.Hero.Action, strings.Contains(events, `"interrupted"`)}, "[6 0  true]")
		_, s = scripted(t, script+"\n21 cancel", "-ticks", "20")
		same(t, []any{s.Tick, s.Hero.Action, s.Ghosts == 1}, []any{20, action, action == "construct"})
	}
}

func TestZeroTicksOnlyLoadsAndReports(t *testing.T) {
	events, s := headless(t, "", "-tour", "-ticks", "0", "-wood", "010")
	same(t, []any{events, s.Tick, s.Wood, s.Villagers, s.Level.Width, s.Level.Height}, "[ 0 10 5 48 32]")
	_, other := headless(t, "", "-wood", "10", "-seed", "-2")
	same(t, []any{other.Tick, other.Hash == s.Hash}, "[0 false]")
}

func TestNamesFromALevelStayText(t *testing.T) {
	for name, want := range map[string][2]string{"007": {`"007"`, "007"}, `%d&quot;&#10;é`: {`"%d\"\né"`, `%d"\né`}} {
		level := writeTemp(t, "names.tmx", `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">`+
			`<objectgroup><object id="1" type="villager" name="`+name+`" x="8" y="8"/></objectgroup></map>`)
		events, _ := scripted(t, "1 run rollcall", "-level", level)
		same(t, strings.Contains(events, `"event":"rollcall.called","name":`+want[0]+`,"waited":`), true)
		same(t, strings.Contains(demo("1 bell", "-headless", "-script", "-", "-level", level).stdout, "roll-call: "+want[1]+", after"), true)
	}
}

func TestVillageCommandsGatherAndWinOrLoseTheQuest(t *testing.T) {
	events, s := scripted(t, "1 gather 20 4\n600 quest\n601 build hut\n602 confirm 26 14\n1500 quest\n1600 run wait 1h\n3400 stop wait")
	for _, want := range []string{`"wood.gathered","amount":10`, "quest.started", "quest.won", "quest.lost"} {
		same(t, strings.Contains(events, want), true)
	}
	same(t, []any{s.Wood, strings.Contains(events, ".done")}, "[130 false]")
}

func TestTourShowsEveryBehaviourOnAnyLevel(t *testing.T) {
	for _, args := range [][]string{{"-tour"}, {"-tour", "-level", openMap(t)}} {
		events, s := headless(t, "", args...)
		for _, want := range []string{
			"action.refused", `"completed"`, `"interrupted"`, `"failed"`, "path.found", "building.placed", "wait.done", "countdown.done", "rollcall.called",
		} {
			if !strings.Contains(events, want) {
				t.Errorf("%v: no %s", args, want)
			}
		}
		same(t, []int{s.Wood, s.Buildings, s.Ghosts}, "[70 1 0]")
	}
}

func TestHeroCrossesABenchmarkMapAndBuildsAHut(t *testing.T) {
	const path = "../../../shared/data/movingai/den312d.map"
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		t.Skip("the Moving AI maps are not in ../shared")
	}
	problems := strings.Split(strings.TrimSpace(readBack(t, path+".scen")), "\n")
	longest := strings.Fields(problems[len(problems)-1])
	script := fmt.Sprintf("1 teleport %s %s\n2 walk %s %s\n2000 build hut\n2001 confirm 5 5", longest[4], longest[5], longest[6], longest[7])
	events, s := scripted(t, script, "-level", path)
	same(t, strings.Contains(events, `"grid_length":`+longest[8][:5]), true)
	same(t, []any{strings.Count(events, `"completed"`), s.Wood, s.Buildings}, "[2 70 1]")
}

const processVariable = "TICKWORK_TEST_DEMO_ARGS"

func TestTourSavedAtAnyTickEndsInTheSameHashInAFreshProcess(t *testing.T) {
	if args := os.Getenv(processVariable); args != "" {
		fmt.Print(demo("", strings.Split(args, "\n")...).stdout)
		return
	}
	stride := int64(97)
	if os.Getenv("TICKWORK_FULL") == "1" {
		stride = 1
	}
	file := filepath.Join(t.TempDir(), "tour.save")
	whole, end := headless(t, "", "-tour", "-villagers", "200")
	last, err := json.Marshal(end)
	same(t, err, nil)
	for tick := int64(0); tick <= end.Tick; tick += stride {
		before, _ := headless(t, "", "-tour", "-villagers", "200", "-ticks", fmt.Sprint(tick), "-save", file)
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), processVariable+"=-headless\n-json\n-tour\n-load\n"+file)
		after, err := child.Output()
		if err != nil || !strings.HasPrefix(before+string(after), whole+string(last)) {
			t.Fatalf("saved at tick %d: %v\n%s%s", tick, err, before, after)
		}
	}
}

func TestRecordingThatBeganAtALoadReplaysToTheSameOutput(t *testing.T) {
	save, recording := filepath.Join(t.TempDir(), "s"), filepath.Join(t.TempDir(), "r")
	headless(t, "", "-tour", "-ticks", "300", "-save", save)
	headless(t, "", "-tour", "-ticks", "100", "-load", save, "-save", save)
	events, end := headless(t, "", "-tour", "-load", save, "-record", recording)
	replayed, s := headless(t, "", "-replay", recording, "-seed", "9", "-villagers", "0")
	same(t, []any{replayed, s}, []any{events, end})
	_, s = headless(t, "", "-replay", recording, "-ticks", "50")
	same(t, s.Tick, 450)

	whole := readBack(t, recording)
	r := demo("", "-headless", "-replay", writeTemp(t, "cut", whole[:len(whole)-40]))
	same(t, []any{r.status, strings.Contains(r.stderr, "cut short")}, "[0 true]")
}

// tamperedRecording is of a game with a rule that the demo lacks.
func tamperedRecording(t *testing.T) string {
	t.Helper()
	g, err := newVillage(options{})
	same(t, err, nil)
	var file bytes.Buffer
	recorder, err := g.Record(&file, engine.RecordConfig{})
	same(t, err, nil)
	g.World().AddSystem("cheat", func(w *ecs.World) { behaviors.Stock.Get(w, village.Hero(w)).Add("wood", 1) })
	g.Step()
	same(t, recorder.Close(), nil)
	return writeTemp(t, "tampered", file.String())
}

func TestEachErrorIsOneLineWithItsStatus(t *testing.T) {
	level, junk, kept := openMap(t), writeTemp(t, "junk", "1 cancel\n2 dance\n"), writeTemp(t, "kept", "precious")
	save, recording := filepath.Join(t.TempDir(), "s"), filepath.Join(t.TempDir(), "r")
	headless(t, "", "-level", level, "-ticks", "5", "-save", save, "-record", recording)
	for _, c := range []struct {
		status int
		want   string
		args   []string
	}{
		{1, "missing.map", []string{"-level", "missing.map"}},
		{1, "junk:1:", []string{"-level", junk}},
		{1, "wall.map: the level has no walkable cell", []string{"-level", writeTemp(t, "wall.map", "type octile\nheight 1\nwidth 1\nmap\n@")}},
		{1, `two\nlines`, []string{"-script", "two\nlines"}},
		{1, `junk:2: unknown command "dance"`, []string{"-script", junk, "-record", kept}},
		{1, "junk: ", []string{"-load", junk, "-save", kept}},
		{1, "junk: ", []string{"-replay", junk}},
		{1, "s: it was made on another level", []string{"-load", save}},
		{1, "r: it was made on another level", []string{"-replay", recording}},
		{1, "tampered: the replay diverges", []string{"-replay", tamperedRecording(t), "-save", kept}},
		{1, "missing/s", []string{"-save", "missing/s"}},
		{1, "missing/r", []string{"-record", "missing/r"}},
		{2, "ws://HOST:PORT/NAME", []string{"-join", "ws://127.0.0.1:1/a,127.0.0.1:8900"}},
		{2, "HOST:PORT", []string{"-serve", "8900"}},
		{2, "from 1 to 8", []string{"-serve", "127.0.0.1:0", "-players", "9"}},
		{2, "are for a match", []string{"-watch"}},
		{2, "its own match", []string{"-serve", "127.0.0.1:0", "-join", "ws://127.0.0.1:1/a"}},
		{2, "a new village", []string{"-serve", "127.0.0.1:0", "-load", save}},
		{2, "no hero", []string{"-serve", "127.0.0.1:0", "-watch", "-tour"}},
		{1, "on one line", []string{"-join", "ws://127.0.0.1:1/a", "-name", "a\nb", "-record", kept}},
		{2, "-fly", []string{"-fly"}},
		{2, "unexpected argument", []string{"village.tmx"}},
		{2, "-ticks", []string{"-ticks", "-1"}},
		{2, "from 0 to 1000000", []string{"-villagers", "1000001"}},
		{2, "-seed", []string{"-seed", "x"}},
		{2, "file's name", []string{"-save", ""}},
		{2, "give one", []string{"-tour", "-script", junk}},
		{2, "its own start", []string{"-replay", recording, "-load", save}},
		{2, "needs a window", []string{"-screenshot", "x.png"}},
		{2, "would overwrite", []string{"-load", kept, "-record", kept}},
		{2, "would overwrite", []string{"-save", "new", "-record", "./new"}},
	} {
		r := demo("", append([]string{"-headless", "-json"}, c.args...)...)
		if r.status != c.status || r.stdout != "" || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, c.want) {
			t.Errorf("%v: got %+v, want status %d and %q", c.args, r, c.status, c.want)
		}
	}
	same(t, readBack(t, kept), "precious")
}

func TestAPathThatCannotTakeASaveIsRefusedBeforeThePlay(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing", "s"), filepath.Join(writeTemp(t, "file", ""), "s")} {
		r := demo("", "-headless", "-tour", "-save", path)
		same(t, []any{r.status, r.stdout, strings.HasPrefix(r.stderr, "demo: "+path+": ")}, []any{1, "", true})
	}
}

func TestHelpAndVersionGoToStandardOutput(t *testing.T) {
	for flag, want := range map[string]string{"-help": "-screenshot FILE", "-version": "tickwork demo "} {
		r := demo("", flag)
		same(t, []any{r.status, strings.Contains(r.stdout, want), r.stderr}, "[0 true ]")
	}
}
