//go:build releases

package upgrade

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

const (
	module = "github.com/tickwork/tickwork"
	root   = "../../.."
)

type release struct {
	commit string
	folder string // holds its files
	since  string // the changelog of all later releases
}

// eachRelease runs test for each release that has a heading in the changelog.
func eachRelease(t *testing.T, test func(t *testing.T, r release)) {
	changelog := read(t, filepath.Join(root, "CHANGELOG.md"))
	headings := regexp.MustCompile(`(?m)^## ([0-9a-f]{7}),`).FindAllStringSubmatchIndex(changelog, -1)
	if len(headings) == 0 {
		t.Fatal("the changelog names no release")
	}
	for _, at := range headings {
		commit := changelog[at[2]:at[3]]
		t.Run(commit, func(t *testing.T) {
			archive, folder := filepath.Join(t.TempDir(), "release.tar"), t.TempDir()
			run(t, root, "git", "archive", "-o", archive, commit)
			run(t, folder, "tar", "-xf", archive)
			test(t, release{commit, folder, changelog[:at[0]]})
		})
	}
}

// manual returns all the pages that a release has for its users.
func (r release) manual(t *testing.T) string {
	var text strings.Builder
	for _, name := range filesIn(t, r.folder) {
		if filepath.Ext(name) == ".md" && name != "CHANGELOG.md" && name != "docs/contributing.md" {
			text.WriteString(read(t, filepath.Join(r.folder, name)))
		}
	}
	return text.String()
}

func filesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	assert.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	assert.NoError(t, err)
	return string(data)
}

func run(t *testing.T, folder, program string, args ...string) {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}
