package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

const checkout = "../.."

// tickwork runs a command line, and returns all that it printed.
func tickwork(t *testing.T, wantStatus int, args ...string) string {
	t.Helper()
	var said strings.Builder
	if status := run(t.Context(), args, &said, &said); status != wantStatus {
		t.Fatalf("tickwork %q ended with %d, want %d:\n%s", args, status, wantStatus, &said)
	}
	return said.String()
}

func goIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = folder
	said, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, said)
	}
	return string(said)
}

func readFile(t *testing.T, parts ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(parts...))
	assert.NoError(t, err)
	return string(content)
}

func TestANewGamePassesItsTestsUnderItsOwnName(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my games", "Zoë & the Fox")
	assert.Mentions(t, tickwork(t, 0, "new", folder, "-engine", checkout), `cd "`+folder+`"`)
	assert.Mentions(t, readFile(t, folder, "go.mod"), "module example.com/zoe-the-fox\n")
	assert.Mentions(t, readFile(t, folder, "main.go"), `slots.Open("zoe-the-fox")`)
	assert.Mentions(t, readFile(t, folder, "view.go"), `Title: "Zoë & the Fox"`)
	assert.Mentions(t, goIn(t, folder, "test", "./..."), "ok  \texample.com/zoe-the-fox/internal/rules")
}

func TestNoCopyOfAnExampleLeansOnTheRepository(t *testing.T) {
	for _, example := range templates {
		files, err := newProject(`a "b"`).files(engineSource{Dir: checkout, Version: "v1.2.3"}, example)
		assert.NoError(t, err)
		assert.Mentions(t, string(files["go.mod"]), engineModule+" v1.2.3")
		var all strings.Builder
		for name, content := range files {
			if filepath.Ext(name) == ".go" {
				all.Write(content)
			}
		}
		assert.Mentions(t, &all, `"a \"b\""`)
		for _, trace := range []string{engineModule + "/examples", engineModule + "/internal", "go:generate", `slots.Open("tickwork`} {
			if strings.Contains(all.String(), trace) {
				t.Errorf("the copy of %s has %s", example, trace)
			}
		}
	}
}

func TestNewRefusesAndLeavesAllAsItWas(t *testing.T) {
	parent := t.TempDir()
	assert.NoError(t, os.WriteFile(filepath.Join(parent, "main.go"), []byte("mine"), 0o644))
	fresh := filepath.Join(parent, "fresh")
	assert.Mentions(t, tickwork(t, 1, "new", "-engine", checkout, parent), "not empty", "main.go")
	tickwork(t, 1, "new", "-engine", checkout, filepath.Join(parent, "main.go"))
	assert.Mentions(t, tickwork(t, 1, "new", "-engine", parent, fresh), "no checkout")
	assert.Mentions(t, tickwork(t, 2, "new", "-from", "chess", fresh), "caves")
	assert.Mentions(t, tickwork(t, 2, "new", "my", "game"), "quotes")
	t.Setenv("GOFLAGS", "-no-such-flag")
	assert.Mentions(t, tickwork(t, 1, "new", "-engine", checkout, fresh), "go mod failed")

	entries, err := os.ReadDir(parent)
	assert.NoError(t, err)
	assert.Equal(t, len(entries), 1)
	assert.Equal(t, readFile(t, parent, "main.go"), "mine")
}

func TestEveryNameGivesASlugOfItsOwnThatSlotsTake(t *testing.T) {
	for name, want := range map[string]string{"Café Noir": "cafe-noir", "Tom's  2nd_game!": "toms-2nd-game", "con": "con-game", "v1": "v1-game"} {
		assert.Equal(t, slug(name), want)
	}
	seen := map[string]bool{}
	for _, name := range []string{"狐", "猫", "Лиса 2", "Кот 2", "!", "?", strings.Repeat("a ", 99), strings.Repeat("a ", 98)} {
		_, err := slots.Open(slug(name))
		assert.NoError(t, err)
		seen[slug(name)] = true
	}
	assert.Equal(t, len(seen), 8)
}
