package slots_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

// The tests in this file run on each platform's own medium: see usePlatform.

func open(t *testing.T, game string) *slots.Store {
	t.Helper()
	store, err := slots.Open(game)
	assert.NoError(t, err)
	return store
}

func listed(t *testing.T, store *slots.Store) (lines []string) {
	t.Helper()
	list, err := store.List()
	assert.NoError(t, err)
	for _, s := range list {
		lines = append(lines, fmt.Sprintf("%s %q %d %t", s.Name, s.Title, s.Tick, errors.Is(s.Err, engine.ErrDamaged)))
	}
	return lines
}

func TestSlotsAreSavedListedLoadedAndDeleted(t *testing.T) {
	usePlatform(t)
	store, g, before := open(t, "game"), engine.New(engine.Config{}), time.Now().Truncate(time.Millisecond)
	assert.Equal(t, listed(t, store), nil)
	for _, name := range []string{"b", "a-1", "a", "B"} {
		g.Step()
		assert.NoError(t, store.Save(name, g, engine.SaveConfig{Meta: engine.Meta{Title: name}, Compress: name == "a"}))
	}
	assert.NoError(t, store.Write("junk", []byte("junk")))
	assert.Equal(t, listed(t, open(t, "Game")), []string{`a "a" 3 false`, `a-1 "a-1" 2 false`, `b "B" 4 false`, `junk "" 0 true`})
	assert.Equal(t, listed(t, open(t, "gam")), nil)

	list, _ := store.List()
	assert.Equal(t, list[0].Date.Before(before), false)
	assert.Equal(t, list[3].Size, 4)
	assert.NoError(t, store.Load("a", g))
	assert.Equal(t, errors.Is(store.Load("junk", g), engine.ErrDamaged), true)

	for range 2 {
		assert.NoError(t, store.Delete("a"))
	}
	assert.Equal(t, errors.Is(store.Load("a", g), fs.ErrNotExist), true)
	assert.Equal(t, len(listed(t, store)), 3)
	assert.Equal(t, g.World().Tick(), 3)
}

func TestASlotHoldsAnyBytes(t *testing.T) {
	usePlatform(t)
	store := open(t, "game")
	for _, data := range []string{"\x00\xff\xed\xa0\x80", ""} {
		assert.NoError(t, store.Write("keys", []byte(data)))
		got, err := store.Read("keys")
		assert.NoError(t, err)
		assert.Equal(t, string(got), data)
	}
}

func TestOnlyNamesThatWorkEverywhereAreTaken(t *testing.T) {
	usePlatform(t)
	store := open(t, "game")
	for _, name := range []string{"", "..", "../x", `a\b`, "a b", "a\n", "é", "\u212a", "NUL", "com1", strings.Repeat("a", 65)} {
		_, openErr := slots.Open(name)
		_, readErr := store.Read(name)
		for _, err := range []error{openErr, readErr, store.Write(name, nil), store.Delete(name)} {
			assert.Mentions(t, err, "not a valid name")
		}
	}
}

func TestAFullStoreIsAnErrorThatLosesNothing(t *testing.T) {
	usePlatform(t)
	store := open(t, "game")
	assert.NoError(t, store.Write("a", []byte("old")))
	withRoomFor(t, 1<<20, func() {
		for _, name := range []string{"a", "b"} {
			assert.Equal(t, errors.Is(store.Write(name, make([]byte, 2<<20)), slots.ErrFull), true)
		}
	})
	got, err := store.Read("a")
	assert.NoError(t, err)
	assert.Equal(t, string(got), "old")
	assert.Equal(t, len(listed(t, store)), 1)
}

func TestOtherFilesInTheFolderAreNotSlots(t *testing.T) {
	dir := t.TempDir()
	store := slots.OpenDir(dir)
	assert.NoError(t, store.Write("a", nil))
	assert.NoError(t, os.Mkdir(filepath.Join(dir, "b.save"), 0o700))
	for _, name := range []string{"notes.txt", "._a.save", "a (copy).save", ".a.save.1.partial"} {
		assert.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	assert.Equal(t, listed(t, store), []string{`a "" 0 true`})
}
