package live

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/dev"
)

const embedding = "package main\r\n\r\nimport (\r\n\t\"embed\"\r\n\r\n\t_ \"example.com/game/rules\"\r\n)\r\n" + `
//go:embed assets "two words/*.txt"

// A comment may come between.
var files embed.FS

var plain int

var (
	//go:embed assets/glow.kage
	glow []byte
	other int
	//go:embed all:hidden
	hidden embed.FS
)

func main() {}
`

func listGame(t *testing.T) (p *project, in func(name string) string) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	assert.NoError(t, err)
	in = func(name string) string { return filepath.Join(dir, "my game", name) }
	for name, content := range map[string]string{
		"go.mod": "module example.com/game\n", "main.go": embedding, "rules/rules.go": "package rules\n", "tool/main.go": "package main\n",
		"assets/glow.kage": "old", "assets/gone.txt": "", "two words/a.txt": "", "hidden/.a": "",
	} {
		assert.NoError(t, os.MkdirAll(filepath.Dir(in(name)), 0o755))
		assert.NoError(t, os.WriteFile(in(name), []byte(content), 0o644))
	}
	tool := newGoTool(Config{Package: in(".")}, t.TempDir())
	p, err = tool.list(t.Context())
	assert.NoError(t, err)
	return p, in
}

func TestOnlyWhatTheGameIsMadeOfCountsAsAnEdit(t *testing.T) {
	p, in := listGame(t)
	for want, names := range map[role][]string{
		codeRole:     {"main.go", "new.go", "rules/hero.go", "rules", "go.mod"},
		embeddedRole: {"assets/new/hero.png", "assets", "two words/b.txt", "hidden/.b"},
		looseRole:    {"maps/yard.TMX", "numbers.toml"},
		noRole: {
			"main_test.go", "tool/main.go", ".#main.go", "main.go~", "README.md", "dist/icon.png", "two words/b.md",
			"assets/.hero.png.swp", "assets/_old/hero.txt", "assets/hero.png.tmp", "assets/4913",
		},
	} {
		for _, name := range names {
			if got := p.roleOf(in(name)); got != want {
				t.Errorf("%s has the role %d, want %d", name, got, want)
			}
		}
	}
}

func TestAPatchReachesEachVariableThatEmbedsAFile(t *testing.T) {
	p, in := listGame(t)
	built := new(assets).read(p, nil)
	now := contents{in("assets/glow.kage"): "new", in("two words/a.txt"): "", in("two words/b.txt"): "", in("hidden/.a"): ""}
	assert.Equal(t, p.patch(built, now), map[string]dev.Files{
		"example.com/game.files": {"assets/glow.kage": []byte("new"), "assets/gone.txt": nil, "two words/b.txt": {}},
		"example.com/game.glow":  {"assets/glow.kage": []byte("new")},
	})
}

func TestAPanicIsCutDownToTheGamesOwnCalls(t *testing.T) {
	p, in := listGame(t)
	for _, root := range []string{filepath.ToSlash(in(".")), "example.com/game"} { // the second under -trimpath
		said := "2026/01/02 03:04:05 hello\npanic: oops\n\ngoroutine 1 [running]:\n" +
			"main.main.func1()\n\t" + root + "/main.go:3 +0x1\n" +
			"panic({0x1, 0x2})\n\truntime/panic.go:860 +0x13a\n" +
			"example.com/game/rules.(*Fox).jump(0xc0, {0x1})\n\t" + root + "/rules/rules.go:12 +0x2f\n" +
			"example.org/engine.Step(...)\n\texample.org/engine/step.go:40\n\n" +
			"goroutine 2 [sleep]:\nmain.idle()\n\t" + root + "/main.go:9 +0x1\n"
		cause := (&tail{[]byte(said)}).cause(os.ErrClosed)
		assert.Equal(t, p.explain(cause.Error()), "panic: oops\n"+filepath.FromSlash("rules/rules.go")+":12: in rules.(*Fox).jump")
	}
	assert.Equal(t, (&tail{[]byte("noise\n2026/01/02 03:04:05 a.tmx:3: bad\nmore\n")}).cause(os.ErrClosed).Error(), "a.tmx:3: bad\nmore")
}

func TestAFolderWithNoProgramIsRefused(t *testing.T) {
	_, in := listGame(t)
	for folder, why := range map[string]string{in("rules"): "is no program", in("assets"): "no Go files", t.TempDir(): "go.mod"} {
		assert.Mentions(t, Run(t.Context(), Config{Package: folder}), why)
	}
	t.Chdir(in("."))
	for _, name := range []string{"main.go", "./..."} {
		tool := newGoTool(Config{Package: name}, t.TempDir())
		_, err := tool.list(t.Context())
		assert.Mentions(t, err, "is not one package; give the folder")
	}
}
