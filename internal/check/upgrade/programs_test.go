//go:build releases

package upgrade

import (
	"context"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/imports"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/relay"
)

// steps are those of the changelog's upgrade steps that old examples need, in order.
// Each applies to a release only if the changelog has the name after that release.
var steps = []struct{ name, old, new string }{
	{"Watch", `\.Watch\((w, .*), nil\)`, `.OnAttach($1)`},
	{"Heroes", `\.Heroes\[0\]\n(.*)hero\.Pos\.X, hero\.Pos\.Y`, ".ObjectsOf(\"hero\")[0]\n${1}hero.Center().X, hero.Center().Y"},
	{"Spectators", `Role: netplay.Referee}\)\n\tplayer :=`, "Role: netplay.Referee, Spectators: 1})\n\tplayer :="},
}

// excerpts match the part that the manual needs, in files that have other tests too.
var excerpts = map[string]string{
	"engine/update_test.go": `(?s)^.*func TestEverySaveStillLoads.*?\n}\n`,
	"level/ldtk_test.go":    `(?s)^.*?\nconst \(.*?\n\)\n`,
}

// outdated matches the examples that print a result which the changelog corrects: an infinite
// map, which loads; a listener's panic, which a match survives; the list of the demo's files.
const outdated = "^Example(Load_refused|Session_Err|FS)$"

func TestTheExamplesAndTheManualsCodeOfEachReleaseRun(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		folder, tests := r.asAUsersModule(t)
		run(t, folder, "go", "test", "-vet=off", "-skip", outdated, "-run", "^(Example.*|"+strings.Join(tests, "|")+")$", "./...")

		programs := t.TempDir()
		run(t, folder, "go", "build", "-o", programs, "./examples/...")
		for _, name := range filesIn(t, programs) {
			t.Run(name, func(t *testing.T) { play(t, filepath.Join(programs, name)) })
		}
	})
}

// asAUsersModule copies the examples, and the tests that the manual quotes, into a
// module that uses today's engine. It returns the tests that run the manual's code.
func (r release) asAUsersModule(t *testing.T) (folder string, tests []string) {
	folder = t.TempDir()
	manual, testName := r.manual(t), regexp.MustCompile(`func (Test\w+)\(`)
	own := regexp.MustCompile(`"` + module + `/(examples/|internal/(check/)?assert)`)
	for _, name := range filesIn(t, r.folder) {
		isTest, isRecipe := strings.HasSuffix(name, "_test.go"), strings.HasPrefix(name, "examples/recipes/")
		excerpt := excerpts[name]
		switch {
		case isRecipe, excerpt != "", strings.Contains(name, "/testdata/") && path.Ext(name) != ".go":
		case isTest && (strings.Contains(path.Base(name), "example") || strings.Contains(manual, "<!-- from: "+name)):
		case !isTest && (strings.HasPrefix(name, "examples/") || strings.Contains(name, "/assert/")):
		default:
			continue
		}
		text := read(t, filepath.Join(r.folder, name))
		if excerpt != "" {
			tidied, err := imports.Process(name, []byte(regexp.MustCompile(excerpt).FindString(text)), nil)
			assert.NoError(t, err)
			text = string(tidied)
		}
		if path.Ext(name) == ".go" {
			text = r.upgraded(own.ReplaceAllString(text, `"game/$1`))
			for _, test := range testName.FindAllStringSubmatch(text, -1) {
				if isRecipe || strings.Contains(manual, test[0]) {
					tests = append(tests, test[1])
				}
			}
		}
		write(t, filepath.Join(folder, name), text)
	}
	checkout, err := filepath.Abs(root)
	assert.NoError(t, err)
	write(t, filepath.Join(folder, "go.mod"), "module game\n\ngo 1.25.0\n")
	run(t, folder, "go", "work", "init", ".", checkout)
	return folder, tests
}

func (r release) upgraded(source string) string {
	named := wordsInCode(r.since)
	for _, step := range steps {
		if named[step.name] {
			source = regexp.MustCompile(step.old).ReplaceAllString(source, step.new)
		}
	}
	return source
}

func write(t *testing.T, name, text string) {
	t.Helper()
	assert.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	assert.NoError(t, os.WriteFile(name, []byte(text), 0o644))
}

// play fails unless the program ends well, or is still playing after three seconds.
func play(t *testing.T, program string) {
	limit, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	command := exec.CommandContext(limit, program)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+command.Dir)
	if filepath.Base(program) == "online" {
		server, err := relay.Listen("127.0.0.1:0", relay.Config{})
		assert.NoError(t, err)
		defer func() { assert.NoError(t, server.Close()) }()
		command.Args = append(command.Args, "-join", server.URL()+"/fireflies")
	}
	if output, err := command.CombinedOutput(); err != nil && limit.Err() == nil {
		t.Errorf("%v\n%s", err, output)
	}
}
