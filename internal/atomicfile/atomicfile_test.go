package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	assert.NoError(t, err)
	return string(data)
}

func filesBeside(t *testing.T, path string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	assert.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func oldSave(t *testing.T) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "save")
	assert.NoError(t, Write(path, []byte("old")))
	return path
}

func TestTheDataIsSyncedBeforeTheRenameAndTheFolderAfterIt(t *testing.T) {
	path := oldSave(t)
	var synced []string
	assert.NoError(t, write(path, []byte("new"), func(f *os.File) error {
		what := "the folder"
		if filepath.Ext(f.Name()) == temporarySuffix {
			what = "a file with " + content(t, f.Name())
		}
		synced = append(synced, what+", while the save is "+content(t, path))
		return nil
	}))
	assert.Equal(t, synced, []string{"a file with new, while the save is old", "the folder, while the save is new"})
}

func TestDataThatCannotBeSyncedReplacesNothing(t *testing.T) {
	path := oldSave(t)
	assert.Mentions(t, write(path, []byte("new"), func(*os.File) error { return errors.New("bad sector") }), "bad sector")
	assert.Equal(t, content(t, path), "old")
	assert.Equal(t, filesBeside(t, path), []string{"save"})
}

func TestTheNextWriteRemovesWhatAKilledWriterLeftAndNothingElse(t *testing.T) {
	path := oldSave(t)
	assert.Panics(t, "killed", func() {
		_ = write(path, []byte("lost"), func(f *os.File) error {
			assert.NoError(t, f.Close())
			panic("killed")
		})
	})
	assert.Equal(t, len(filesBeside(t, path)), 2)
	others := []string{".save.1", ".save.2.77.partial", ".save.notes.partial"}
	for _, name := range others {
		assert.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), name), nil, 0o600))
	}
	assert.NoError(t, Write(path, []byte("new")))
	assert.Equal(t, filesBeside(t, path), append(others, "save"))
}

func TestAWriterThatAnotherOvertakesStillSucceeds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed there")
	}
	path, overtaken := oldSave(t), false
	assert.NoError(t, write(path, []byte("slow"), func(*os.File) error {
		if overtaken {
			return nil
		}
		overtaken = true
		return Write(path, []byte("quick"))
	}))
	assert.Equal(t, content(t, path), "slow")
	assert.Equal(t, filesBeside(t, path), []string{"save"})
}
