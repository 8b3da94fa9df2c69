package sprite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

// exported returns a sheet. Its frames' names and its tags, each "name from to", have bars between them.
func exported(names, tags, meta string) string {
	var frames, list []string
	for name := range strings.SplitSeq(names, "|") {
		frames = append(frames, fmt.Sprintf(`{"filename":%q,"frame":{"w":8,"h":8},"duration":100}`, name))
	}
	for tag := range strings.SplitSeq(tags, "|") {
		if parts := strings.Fields(tag); len(parts) == 3 {
			list = append(list, fmt.Sprintf(`{"name":%q,"from":%s,"to":%s}`, parts[0], parts[1], parts[2]))
		}
	}
	return `{"frames":[` + strings.Join(frames, ",") + `],"meta":{"app":"https://www.aseprite.org/",` + meta + `"frameTags":[` + strings.Join(list, ",") + `]}}`
}

func TestTheFramesNamesSayWhichOnesATagMeans(t *testing.T) {
	for option, c := range map[string]struct{ names, tags, want string }{
		"several sprites":             {"bat 0.ase|bat 1.ase|bat_king 0.ase|bat_king 1.ase", "bat_fly 0 1|bat_king_fly 1 1", "bat_fly[0 1] bat_king_fly[3]"},
		"and one of a single frame":   {"key2.ase|bat 0.ase|bat 1.ase", "key2-shine 0 0|bat-fly 0 1", "key2-shine[0] bat-fly[1 2]"},
		"and a format of one's own":   {"bat_1|bat_2|elk_1|elk_2", "bat_fly 0 1|elk_run 0 1", "bat_fly[0 1] elk_run[2 3]"},
		"Ignore Empty":                {"elk 1.ase|elk 2.ase|elk 4.ase|elk 5.ase", "run 1 2|eat 4 4", "run[0 1] eat[2]"},
		"and a tag named as the file": {"elk 0.ase|elk 2.ase|elk 3.ase", "elk 0 0|eat 2 3", "elk[0] eat[1 2]"},
		"and {frame}":                 {"0|2|3|4", "run 0 0|eat 2 3", "run[0] eat[1 2]"},
		"and {tag}{tagframe}":         {"run0|run1|eat0|5", "run 0 1|eat 3 3", "run[0 1] eat[2]"},
		"one tag":                     {"elk #eat 0.ase|elk #eat 1.ase", "run 0 1|eat 2 3|chew 3 3", "eat[0 1] chew[1]"},
		"Split Tags":                  {"elk #all 0.ase|elk #all 1.ase|elk #hit2.ase|elk #7.ase", "all 1 2|hit2 2 2|7 3 3", "all[0 1] hit2[2] 7[3]"},
		"and several sprites":         {"bat #go 0.ase|bat #go 1.ase|elk #go.ase", "bat_go 1 2|elk_go 0 0", "bat_go[0 1] elk_go[2]"},
		"and {tag} {frame}":           {"run 0.png|run 1.png|eat 0.png", "run 1 2|eat 4 4", "run[0 1] eat[2]"},
		"one layer":                   {"elk (body) 0.ase|elk (body) 1.ase", "run 1 1", "run[1]"},
		"Split Layers with no tags":   {"elk (a) 0.ase|elk (b) 0.ase", "", "all[0 1]"},
		"a title with a number":       {"elk 2.ase", "stand 0 0", "stand[0]"},
		"{frame001}":                  {"elk 001.ase|elk 002.ase|elk 003.ase", "run 0 1|eat 2 2", "run[0 1] eat[2]"},
		"{tag}{tagframe}":             {"hit10|hit11|hit20|3", "hit1 0 1|hit2 2 2", "hit1[0 1] hit2[2]"},
		"{innertag}":                  {"elk_all_0|elk_hit_0|elk_all_2", "all 0 2|hit 1 1", "all[0 1 2] hit[1]"},
		"no names":                    {"||", "run 1 2", "run[1 2]"},
		"a # in the title":            {"elk #2 0.ase|elk #2 1.ase", "run 1 1", "run[1]"},
	} {
		t.Run(option, func(t *testing.T) {
			var got []string
			for _, tag := range mustParse(t, exported(c.names, c.tags, "")).Tags {
				got = append(got, fmt.Sprint(tag.Name, tag.Frames))
			}
			assert.Equal(t, strings.Join(got, " "), c.want)
		})
	}
}

func TestAnotherToolsTagsCountTheSheetsFrames(t *testing.T) {
	s := mustParse(t, exported("stand_0.png|stand_1.png|walk_0.png|up.png", "Idle 0 1|Move 2 3", `"app":"packer",`))
	assert.Equal(t, s.Tag("Move").Frames, []int{2, 3})
}

const (
	hornFromFrame2 = `"slices":[{"name":"elk horn","keys":[{"frame":2,"bounds":{"w":1,"h":1}}]}],`
	stepOnFrame3   = `"layers":[{"name":"elk legs","cels":[{"frame":3,"data":"step"}]}],`
)

func TestAnExportThatTheNamesCannotExplainIsRefused(t *testing.T) {
	for _, c := range []struct{ names, tags, meta, remedy string }{
		{"elk 0.ase|elk 2.ase|elk 3.ase", "blink 0 2", "", "Ignore Empty off"},
		{"elk 1.ase|elk 2.ase|elk 3.ase", "appear 0 1", "", "Ignore Empty off"},
		{"elk #blink 0.ase|elk #blink 2.ase", "blink 4 6", "", "Ignore Empty off"},
		{"elk_1|elk_3|elk_4", "run 1 1", "", "Ignore Empty off"},
		{"elk 0.ase|elk 1.ase", "run 0 1|eat 2 3", "", "export all frames"},
		{"bat 0.ase|bat 1.ase|elk 0.ase|elk 1.ase", "fly 0 1|run 0 1", "", "--tagname-format"},
		{"elk (a) 0.ase|elk (a) 1.ase|elk (b) 0.ase|elk (b) 1.ase", "run 0 1", "", "Split Layers"},
		{"elk (a) #run.ase|elk (b) #run.ase", "run 0 0", "", "Split Layers"},
		{"0|1|0|1", "run 0 1", "", "Split Layers"},
		{"elk 0.ase|elk 0.ase|elk 1.ase|elk 1.ase", "run 0 1", "", "Split Grid"},
		{"bat 0.ase|owl 0.ase", "", hornFromFrame2, "start its name with its sprite's"},
		{"bat 0.ase|owl 0.ase", "", stepOnFrame3, "start its name with its sprite's"},
		{"elk #run 0.ase|elk #run 1.ase", "", hornFromFrame2, "Tags ticked"},
	} {
		_, err := parse(exported(c.names, c.tags, c.meta))
		assert.Mentions(t, err, c.remedy)
	}
}

func TestMarkersAndSlicesFollowTheirFrames(t *testing.T) {
	for names, horns := range map[string][]bool{
		"elk 0.ase|elk 2.ase|elk 3.ase":                     {false, true, true},
		"elk #run 0.ase|elk #run 1.ase":                     {true, true},
		"elk 1.ase|elk 2.ase|elk 3.ase|bat 2.ase|bat 3.ase": {false, true, true, false, false},
	} {
		s := mustParse(t, exported(names, "elk_run 2 3", hornFromFrame2+stepOnFrame3))
		assert.Equal(t, s.Tag("elk_run").Markers, []systems.Marker{{Name: "step", At: 100 * ms}})
		for frame, want := range horns {
			_, has := s.Slice("elk horn", frame)
			assert.Equal(t, has, want)
		}
	}
}
