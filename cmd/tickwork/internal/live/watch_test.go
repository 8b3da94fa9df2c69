package live

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestAnEditBeneathARenamedFolderIsToldByItsNewPath(t *testing.T) {
	root := t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	assert.NoError(t, os.MkdirAll(in("old/rules"), 0o755))
	assert.NoError(t, os.WriteFile(in("old/rules/hero.go"), nil, 0o644))
	w, err := newWatcher()
	assert.NoError(t, err)
	defer w.close()
	assert.NoError(t, w.watch([]string{root}))
	next := func(name string) (path string) {
		for filepath.Base(path) != name {
			path = <-w.paths
		}
		return path
	}

	assert.NoError(t, os.Rename(in("old"), in("new")))
	assert.Equal(t, next("hero.go"), in("new/rules/hero.go"))
	assert.NoError(t, os.WriteFile(in("new/rules/foe.go"), nil, 0o644))
	assert.Equal(t, next("foe.go"), in("new/rules/foe.go"))
}
