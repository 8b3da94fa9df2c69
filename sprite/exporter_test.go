package sprite_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// An export is a random one by the rules of Aseprite's exporter.
type export struct {
	random                  *rand.Rand
	format, tagFormat       string
	splitTags, ignoresEmpty bool

	untellable  bool
	names, tags []string
	pictures    []string            // of each frame, as its sprite and step
	want        map[string][]string // those of each tag
}

type span struct {
	name     string
	from, to int
}

func (e *export) addSprite(title string, tagNames []string) {
	steps, empty := 1+e.random.IntN(8), e.random.IntN(12)
	var tags []span
	for from := e.random.IntN(2); from < steps && len(tags) < len(tagNames); {
		tag := span{tagNames[len(tags)], from, from + e.random.IntN(min(steps-from, 3))}
		tags, from = append(tags, tag), tag.from+e.random.IntN(tag.to-tag.from+3)
		name := strings.NewReplacer("{title}", title, "{tag}", tag.name).Replace(e.tagFormat)
		e.tags = append(e.tags, fmt.Sprint(name, " ", tag.from, " ", tag.to))
		for step := tag.from; step <= tag.to; step++ {
			e.want[name] = append(e.want[name], fmt.Sprint(title, step))
		}
	}
	parts, before := []span{{"", 0, steps - 1}}, len(e.names)
	if e.splitTags && tags != nil {
		parts = tags
	}
	for _, part := range parts {
		for step := part.from; step <= part.to; step++ {
			inner := part
			for _, tag := range tags {
				if part.name == "" && tag.from <= step && step <= tag.to && (inner.name == "" || tag.to-tag.from < inner.to-inner.from) {
					inner = tag
				}
			}
			if step != empty || !e.ignoresEmpty {
				e.pictures = append(e.pictures, fmt.Sprint(title, step))
				e.names = append(e.names, strings.NewReplacer("{title}", title, "{tag}", inner.name,
					"{frame}", strconv.Itoa(step-part.from), "{tagframe}", strconv.Itoa(step-inner.from)).Replace(e.formatFor(part)))
			}
		}
	}
	// No file tells of a sprite that is all empty. Names of one's own may count from 1, or hide a sprite's title.
	e.untellable = e.untellable || len(e.names) == before || e.format != "" && e.ignoresEmpty && (empty == 0 || before > 0)
}

func (e *export) formatFor(part span) string {
	if e.format != "" {
		return e.format
	}
	format := "{title}"
	if part.name != "" {
		format += " #{tag}"
	}
	if part.to > part.from {
		format += " {frame}"
	}
	return format + ".aseprite"
}

func TestARandomExportIsReadRightOrRefused(t *testing.T) {
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 4000 {
		e := export{
			random: random, splitTags: random.IntN(3) == 0, ignoresEmpty: random.IntN(2) == 0, want: map[string][]string{},
			format:    []string{"", "", "{title}_{tag}_{tagframe}", "{title}_{tag}_{frame}.png", "{tag} {frame}"}[random.IntN(5)],
			tagFormat: []string{"{tag}", "{title}_{tag}"}[random.IntN(2)],
		}
		e.addSprite("elk", []string{"run", "hit2", "eat"})
		if random.IntN(3) == 0 {
			e.addSprite("bat", []string{"fly", "sleep"})
		}
		s, err := parse(exported(strings.Join(e.names, "|"), strings.Join(e.tags, "|"), ""))
		if err != nil || e.untellable || e.tags == nil || len(e.names) == 1 { // a lone number may belong to the title
			continue
		}
		read++
		for _, tag := range s.Tags {
			var got []string
			for _, frame := range tag.Frames {
				got = append(got, e.pictures[frame])
			}
			if fmt.Sprint(got) != fmt.Sprint(e.want[tag.Name]) {
				t.Fatalf("with the frames %q and the tags %q, %s shows %v", e.names, e.tags, tag.Name, got)
			}
		}
	}
	if read < 2000 {
		t.Errorf("only %d were read", read)
	}
}
