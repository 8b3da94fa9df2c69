package atomicfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/tickwork/tickwork/internal/atomicfile"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func expect(t *testing.T, path, content string, files int) {
	t.Helper()
	data, err := os.ReadFile(path)
	assert.NoError(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	assert.NoError(t, err)
	if string(data) != content || len(entries) != files {
		t.Errorf("got %q among %d files, want %q among %d", data, len(entries), content, files)
	}
}

func TestAWriteThatRunsOutOfRoomLeavesTheOldFileWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save")
	assert.NoError(t, atomicfile.Write(path, []byte("old")))

	var limit syscall.Rlimit
	assert.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := atomicfile.Write(path, make([]byte, 2<<20))
	assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 1)
}

func TestALinkAndPermissionsAreKept(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "save"), filepath.Join(dir, "link")
	assert.NoError(t, os.WriteFile(path, nil, 0o600))
	assert.NoError(t, os.Chmod(path, 0o640))
	assert.NoError(t, os.Symlink(path, link))
	assert.NoError(t, atomicfile.Write(link, []byte("new")))
	expect(t, path, "new", 2)
	info, err := os.Stat(path)
	assert.NoError(t, err)
	if info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}
