package sprite_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

const ms = time.Millisecond

func heroText(t testing.TB) string {
	t.Helper()
	data, err := fs.ReadFile(art, "hero.json")
	assert.NoError(t, err)
	return string(data)
}

func parse(text string) (*sprite.Sheet, error) {
	return sprite.Load(fstest.MapFS{"art/hero.json": {Data: []byte(text)}}, "art/hero.json")
}

func mustParse(t testing.TB, text string) *sprite.Sheet {
	t.Helper()
	s, err := parse(text)
	assert.NoError(t, err)
	return s
}

// strip returns a sheet in the Array layout, of n frames in a row.
func strip(n int, meta string) string {
	var frames []string
	for i := range n {
		frames = append(frames, fmt.Sprintf(`{"filename":"f %d","frame":{"x":%d,"y":0,"w":8,"h":8},"duration":100}`, i, 8*i))
	}
	return `{"frames":[` + strings.Join(frames, ",") + `],"meta":{` + meta + `}}`
}

func TestFramesKeepTheirTrimmingAndTimes(t *testing.T) {
	s := mustParse(t, heroText(t))
	assert.Equal(t, s.Name, "hero")
	assert.Equal(t, s.Frames[1], sprite.Frame{Source: image.Rect(16, 0, 26, 14), Offset: image.Pt(3, 2), Size: image.Pt(16, 16), Duration: 100 * ms})
	run, slash := s.Tag("run"), s.Tag("slash")
	assert.Equal(t, []any{run.Clip, run.Duration, run.Loop, slash.Loop, slash.Data}, []any{"hero/run", 400 * ms, true, false, "sword"})
	assert.Equal(t, run.Markers, []systems.Marker{{Name: "step", At: 100 * ms}, {Name: "step", At: 350 * ms}})
	assert.Equal(t, s.Tag("fly"), nil)
	for elapsed, want := range map[time.Duration][2]int{
		-ms: {1, 1}, 100*ms - 1: {1, 1}, 100 * ms: {2, 2}, 150 * ms: {3, 3}, 350 * ms: {2, 3}, 400 * ms: {1, 3}, 1<<63 - 1: {1, 3},
	} {
		assert.Equal(t, [2]int{run.At(elapsed), slash.At(elapsed)}, want)
	}
}

func TestInnerPaddingIsLeftOut(t *testing.T) {
	s := mustParse(t, `{"frames":[{"frame":{"x":0,"y":0,"w":12,"h":10},"spriteSourceSize":{"x":1,"y":0,"w":8,"h":6},"duration":1}]}`)
	assert.Equal(t, s.Frames[0].Source, image.Rect(2, 2, 10, 8))
}

func TestDirectionsAndRepeats(t *testing.T) {
	for tag, want := range map[string][]int{
		`"to":3,"direction":"forward"`:                       {1, 2, 3},
		`"to":3,"direction":"reverse"`:                       {3, 2, 1},
		`"to":4,"direction":"pingpong"`:                      {1, 2, 3, 4, 3, 2},
		`"to":3,"direction":"Pingpong_Reverse"`:              {3, 2, 1, 2},
		`"to":2,"direction":"pingpong"`:                      {1, 2},
		`"to":1,"direction":"pingpong"`:                      {1},
		`"to":2,"repeat":2`:                                  {1, 2, 1, 2},
		`"to":3,"direction":"pingpong","repeat":"1"`:         {1, 2, 3},
		`"to":3,"direction":"pingpong","repeat":"2"`:         {1, 2, 3, 2, 1},
		`"to":3,"direction":"pingpong_reverse","repeat":"3"`: {3, 2, 1, 2, 3, 2, 1},
	} {
		got := mustParse(t, strip(5, `"frameTags":[{"name":"a","from":1,`+tag+`}]`)).Tag("a")
		assert.Equal(t, got.Frames, want)
		assert.Equal(t, got.Loop, !strings.Contains(tag, "repeat"))
	}
}

func TestBothLayoutsAgreeEvenWithSortedKeys(t *testing.T) {
	var entries []string
	for i := range 12 {
		entries = append(entries, fmt.Sprintf(`"f2 %d.ase":{"frame":{"x":%d,"y":0,"w":8,"h":8},"duration":100}`, i, 8*i))
	}
	slices.Sort(entries)
	hash, array := mustParse(t, `{"frames":{`+strings.Join(entries, ",")+`}}`), mustParse(t, strip(12, ""))
	assert.Equal(t, hash.Frames, array.Frames)
	slices.Reverse(entries)
	assert.Equal(t, mustParse(t, `{"frames":{`+strings.Join(entries, ",")+`}}`).Frames, array.Frames)
	assert.Equal(t, hash.Tag("all").Duration, 1200*ms)

	named := mustParse(t, `{"frames":{"b 1":{"frame":{"w":1},"duration":1},"a 0":{"frame":{"w":1},"duration":2}}}`)
	assert.Equal(t, named.Frames[0].Duration, ms)
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	text := heroText(t)
	assert.Equal(t, mustParse(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")).Tags, mustParse(t, text).Tags)
}

func TestNumbersMayHaveAPointOrQuotes(t *testing.T) {
	text, number := heroText(t), regexp.MustCompile(`: (\d+)`)
	for _, form := range []string{`: $1.0`, `: "$1"`} {
		s := mustParse(t, number.ReplaceAllString(text, form))
		assert.Equal(t, []any{s.Frames, s.Tags}, []any{mustParse(t, text).Frames, mustParse(t, text).Tags})
	}
}

func TestASliceHoldsFromItsKey(t *testing.T) {
	s := mustParse(t, heroText(t))
	blade := sprite.Slice{Name: "blade", Bounds: image.Rect(10, 4, 16, 12), Pivot: image.Pt(11, 6), HasPivot: true, Data: "sharp"}
	panel := sprite.Slice{Name: "panel", Bounds: image.Rect(2, 2, 14, 14), Center: image.Rect(5, 5, 11, 11), Pivot: image.Pt(2, 2)}
	for frame, want := range [][]sprite.Slice{{panel}, {panel}, {blade, panel}, {panel}} {
		assert.Equal(t, slices.Collect(s.Slices(frame)), want)
	}
	assert.Equal(t, testing.AllocsPerRun(10, func() { s.Slice("panel", 2) }), 0)
}

func TestABadFileIsAClearError(t *testing.T) {
	text := heroText(t)
	edit := func(from, to string) string { return strings.Replace(text, from, to, 1) }
	for _, c := range [][2]string{
		{"", "tick JSON Data"},
		{"\x89PNG", "tick JSON Data"},
		{"{}", "no frames"},
		{`{"frames":3}`, "neither an array nor an object"},
		{`{"frames":[{}]}`, `frame 0: it has no "frame"`},
		{text[:300], "line 11"},
		{edit(`"duration": 100`, `"duration": 2.5`), `frame 1: Duration has a value of the wrong type ("2.5")`},
		{edit(`"duration": 100`, `"duration": 0`), "frame 1: its duration is 0 ms"},
		{edit(`"rotated": false`, `"rotated": true`), "rotated"},
		{edit(`"w": 10`, `"w": -10`), "negative"},
		{edit(`"x": 16`, `"x": -16`), "outside the image"},
		{edit(`"w": 6`, `"w": 2000000`), `slice "blade"`},
		{edit(`"to": 3`, `"to": 4`), `tag "run": it has frames 1 to 4`},
		{edit(`"pingpong"`, `"sideways"`), `"sideways"`},
		{edit(`"idle"`, `"run"`), `two tags are named "run"`},
		{edit(`"repeat": "1"`, `"repeat": "-1"`), "repeat"},
		{edit(`"repeat": "1"`, `"repeat": "2000000000"`), "with their repeats"},
	} {
		_, err := parse(c[0])
		assert.Mentions(t, err, "art/hero.json: ", c[1])
	}
	_, err := sprite.Load(art, "none.json")
	assert.Equal(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestTheImageIsFoundBesideTheSheetAndChecked(t *testing.T) {
	load := func(named string, width int) error {
		var picture bytes.Buffer
		assert.NoError(t, png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, width, 8))))
		s, err := sprite.Load(fstest.MapFS{
			"art/a.json": {Data: []byte(strip(2, fmt.Sprintf(`"image":%q`, named)))},
			"art/a.png":  {Data: picture.Bytes()},
		}, "art/a.json")
		assert.NoError(t, err)
		_, err = s.Image()
		return err
	}
	for _, named := range []string{"", "a.png", `..\art\a.png`, `C:\Users\me\a.png`, "/home/me/a.png"} {
		assert.NoError(t, load(named, 16))
	}
	assert.Mentions(t, load("a.png", 15), "15 by 8", "frame 1")
	assert.Mentions(t, load("a.png", 20000), "limit")
	assert.Mentions(t, load("a.json", 16), "as PNG")
	assert.Equal(t, errors.Is(load("b.png", 16), fs.ErrNotExist), true)
}

func TestTheFrameShownIsSavedState(t *testing.T) {
	hero := mustParse(t, heroText(t))
	sum := ecs.NewComponent[int]("frames shown")
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{Duration: 2 * time.Second, New: func() *engine.Game {
		return engine.New(engine.Config{}, hero.DefineClips, func(w *ecs.World) {
			w.Use(sum)
			e := w.Spawn(sum.With(0))
			_, ok := hero.Playing(w, e)
			assert.Equal(t, ok, false)
			systems.PlayClip(w, e, "hero/run")
			w.AddSystem("sum", func(w *ecs.World) {
				frame, _ := hero.Playing(w, e)
				*sum.Get(w, e) += frame
			})
		})
	}}))
}

func TestTwoFilesCannotShareAClip(t *testing.T) {
	other, err := sprite.Load(art, "hero.json")
	assert.NoError(t, err)
	w := engine.New(engine.Config{}, other.DefineClips, other.DefineClips).World()
	assert.Panics(t, `"hero/idle"`, func() { mustParse(t, heroText(t)).DefineClips(w) })
}

func FuzzLoad(f *testing.F) {
	f.Add(heroText(f))
	f.Add(strip(3, `"frameTags":[{"name":"a","to":2,"direction":"pingpong","repeat":"3"}]`))
	f.Add(exported("owl #fly 0.ase|owl #fly 1.ase|toad 0.ase|toad 2.ase|x_1", "owl_fly 1 2|toad_sit 2 2", ""))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if err != nil {
			return
		}
		engine.New(engine.Config{}, s.DefineClips)
		for _, tag := range s.Tags {
			var elapsed time.Duration
			for _, frame := range tag.Frames {
				assert.Equal(t, tag.At(elapsed), frame)
				elapsed += s.Frames[frame].Duration
			}
			assert.Equal(t, elapsed, tag.Duration)
		}
	})
}
