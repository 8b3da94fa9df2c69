//go:build tickwork_dev

package embedded

import (
	"embed"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/dev"
)

//go:embed testdata
var built embed.FS

func TestDevAPatchedFileSystemHasTheFilesAsTheyAreNow(t *testing.T) {
	files := built
	apply(dev.Files{
		"testdata/art/hero.txt": []byte("new"), "testdata/sounds/step.txt": nil,
		"testdata/art-2/a b/c.txt": []byte("added"), "testdata/art.txt": {}, "a.txt": []byte("first"),
	}, &files)
	want := map[string]string{
		"testdata/art/hero.txt": "new", "testdata/art/tree.txt": "kept\n", "testdata/art-2/a b/c.txt": "added", "testdata/art.txt": "", "a.txt": "first",
	}
	got := map[string]string{}
	assert.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := files.ReadFile(name)
		got[name] = string(content)
		return err
	}))
	assert.Equal(t, got, want)
	assert.NoError(t, fstest.TestFS(files, "a.txt"))
}

func TestDevAStringOrBytesTakeTheirOneFile(t *testing.T) {
	type source []byte
	text, data := "old", source("old")
	apply(dev.Files{"glow.kage": []byte("new")}, &text)
	apply(dev.Files{"glow.kage": []byte("new")}, &data)
	assert.Equal(t, text+string(data), "newnew")
}
