package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// A game compiles generic code for each of its types on every edit. These
// benchmarks compile a package with 40 of one kind. An item is one type, and its
// time is the processor's, in all threads.
const compiledTypes = 40

// A sample is the source of a package. In each, # stands for the number of a type.
type sample struct{ imports, each string }

const tickwork = "github.com/tickwork/tickwork/"

var donburiSample = sample{"github.com/yohamta/donburi github.com/yohamta/donburi/filter", `
var C# = donburi.NewComponentType[T#]()
var Q# = donburi.NewQuery(filter.Contains(C#))
func Use#(w donburi.World) {
	C#.SetValue(w.Entry(w.Create(C#)), T#{X: 1})
	Q#.Each(w, func(e *donburi.Entry) { C#.Get(e).X++ })
}`}

func BenchmarkCompileComponents(b *testing.B) {
	compare(b, sample{tickwork + "ecs", `
var C# = ecs.NewComponent[T#]("c#")
var Q# = ecs.NewQuery1(C#)
func Use#(w *ecs.World) {
	w.Use(C#)
	w.Spawn(C#.With(T#{X: 1}))
	Q#.Each(w, func(_ ecs.Entity, c *T#) { c.X++ })
}`})
}

func BenchmarkCompileEvents(b *testing.B) {
	compare(b, sample{tickwork + "ecs " + tickwork + "events", `
var E# = events.New[T#]("e#")
func Use#(w *ecs.World) {
	w.Use(E#)
	E#.On(w, events.Default, func(_ *ecs.World, e *events.Event[T#]) { e.Data.X++ })
}`})
}

func BenchmarkCompileResources(b *testing.B) {
	compare(b, sample{tickwork + "ecs", `
var R# = ecs.NewResource[T#]("r#")
func Use#(w *ecs.World) {
	w.Use(R#)
	R#.Get(w).X++
}`})
}

func BenchmarkCompileScripts(b *testing.B) {
	compare(b, sample{tickwork + "ecs " + tickwork + "behaviors/script", `
var S# = script.New("s#", func(s *script.Steps[T#]) {
	s.Sleep(1).Label("waiting")
	s.Do(func(r script.Run[T#]) { r.Locals.X++ })
})
func Use#(w *ecs.World) {
	w.Use(S#)
	S#.Start(w, ecs.None, T#{X: 1})
}`})
}

func BenchmarkCompileTweens(b *testing.B) {
	compare(b, sample{tickwork + "ecs " + tickwork + "behaviors/tween", `
var C# = ecs.NewComponent[T#]("c#")
var P# = tween.Field("p#", C#, func(c *T#) *float64 { return &c.X })
func Use#(w *ecs.World, e ecs.Entity) {
	P#.Plugin(w)
	P#.To(w, e, 1, 1)
}`})
}

// compare sets a sample beside as many donburi components, each with a query and a spawn.
func compare(b *testing.B, ours sample) {
	b.Run("impl=tickwork", ours.compile)
	b.Run("impl=donburi", donburiSample.compile)
}

func (s sample) source() string {
	text := "package sample\n"
	for path := range strings.FieldsSeq(s.imports) {
		text += fmt.Sprintf("import %q\n", path)
	}
	for i := range compiledTypes {
		// Types with other fields share no compiled code.
		text += strings.ReplaceAll("\ntype T# struct { X float64; N# int }"+s.each, "#", strconv.Itoa(i))
	}
	return text
}

// run returns a command's output, and the processor time of it and its children.
func run(b *testing.B, folder, name string, args ...string) (output string, spent time.Duration) {
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = folder, os.Stderr
	data, err := command.Output()
	if err != nil {
		b.Fatalf("%v: %v\n%s", command, err, data)
	}
	return string(data), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func (s sample) compile(b *testing.B) {
	list := []string{"list", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"}
	packages, _ := run(b, ".", "go", append(list, strings.Fields(s.imports)...)...)
	compiler, _ := run(b, ".", "go", "tool", "-n", "compile")
	folder := b.TempDir()
	assert.NoError(b, os.WriteFile(filepath.Join(folder, "imports"), []byte(packages), 0o644))
	assert.NoError(b, os.WriteFile(filepath.Join(folder, "sample.go"), []byte(s.source()), 0o644))
	var total time.Duration
	for b.Loop() {
		_, spent := run(b, folder, strings.TrimSpace(compiler), "-p", "sample", "-complete", "-pack", "-importcfg", "imports", "sample.go")
		total += spent
	}
	b.ReportMetric(float64(total)/float64(b.N)/compiledTypes, "ns/item")
}

// BenchmarkRebuildCaves builds the game again after an edit of one line of its rules.
// An item is a build.
func BenchmarkRebuildCaves(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		rules, err := filepath.Abs("../examples/caves/internal/rules/rules.go")
		assert.NoError(b, err)
		source, err := os.ReadFile(rules)
		assert.NoError(b, err)
		folder := b.TempDir()
		edited, overlay := filepath.Join(folder, "rules.go"), filepath.Join(folder, "overlay.json")
		replacement, _ := json.Marshal(map[string]map[string]string{"Replace": {rules: edited}})
		assert.NoError(b, os.WriteFile(overlay, replacement, 0o644))
		build := func() time.Duration {
			assert.NoError(b, os.WriteFile(edited, fmt.Appendf(source, "\nvar Edit int64 = %d\n", time.Now().UnixNano()), 0o644))
			_, spent := run(b, "..", "go", "build", "-overlay", overlay, "-o", filepath.Join(folder, "caves"), "./examples/caves")
			return spent
		}
		build() // fills the cache with all that the game imports
		var total time.Duration
		for b.Loop() {
			total += build()
		}
		b.ReportMetric(float64(total)/float64(b.N), "ns/item")
	})
}
