package slots

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tickwork/tickwork/engine"
)

// ErrFull marks a write that the disk or the browser had no room for. The slot
// still holds what it held.
var ErrFull = errors.New("the store is full")

// A Store is the slots of one game. Several goroutines may use it at once. An
// error for an empty slot matches fs.ErrNotExist.
type Store struct{ medium medium }

// A medium holds bytes by valid name. A write is whole or changes nothing, and
// removing what is not there succeeds.
type medium interface {
	names() ([]string, error)
	open(name string) (file io.ReadSeekCloser, size int, err error)
	write(name string, data []byte) error
	remove(name string) error
}

// Open returns the store for a game, whose name follows the rule for a slot's.
// On a desktop that is a folder of that name in os.UserConfigDir, which the first
// write makes. In a browser it is the keys of local storage under "GAME/".
func Open(game string) (*Store, error) {
	game, err := canonical(game)
	if err != nil {
		return nil, fmt.Errorf("slots: %w", err)
	}
	m, err := platformMedium(game)
	if err != nil {
		return nil, fmt.Errorf("slots: %w", err)
	}
	return &Store{m}, nil
}

// OpenDir returns the store in a folder, for tests and for a game that keeps its
// saves beside itself. Each slot is a file NAME.save.
func OpenDir(path string) *Store { return &Store{ownFolder(path)} }

// A Slot describes what is kept under a name.
type Slot struct {
	Name string
	// Size is in bytes. A browser counts a third more against its quota.
	Size int
	// SaveInfo is zero if Err is set.
	engine.SaveInfo
	// Err says why the slot cannot be read as a save.
	Err error
}

// List describes every slot, in order of name. It reads each one whole, so call
// it when a menu opens, and not for every frame.
func (s *Store) List() ([]Slot, error) {
	names, err := s.medium.names()
	if err != nil {
		return nil, fmt.Errorf("slots: cannot list the slots: %w", err)
	}
	slices.Sort(names)
	var list []Slot
	for _, name := range names {
		if valid, err := canonical(name); err != nil || valid != name {
			continue
		}
		slot := Slot{Name: name}
		slot.Err = s.use(name, func(file io.Reader, size int) (err error) {
			slot.Size = size
			slot.SaveInfo, err = engine.ReadSaveInfo(file)
			return err
		})
		list = append(list, slot)
	}
	return list, nil
}

// Save puts the game's state into a slot, as [Store.Write] does. If the config
// gives no date, it is the present one.
func (s *Store) Save(name string, game *engine.Game, config engine.SaveConfig) error {
	if config.Meta.Date.IsZero() {
		config.Meta.Date = time.Now()
	}
	var file bytes.Buffer
	if err := game.SaveWith(&file, config); err != nil {
		return err
	}
	return s.Write(name, file.Bytes())
}

// Load is [engine.Game.Load] from a slot.
func (s *Store) Load(name string, game *engine.Game) error {
	return s.use(name, func(file io.Reader, _ int) error { return game.Load(file) })
}

// Write replaces the bytes in a slot. After an error, such as [ErrFull], or a
// crash, the slot holds either all that it held or all of data.
func (s *Store) Write(name string, data []byte) error {
	return withName("write", name, func(name string) error {
		if len(data) > engine.MaxFileSize {
			return errTooLarge
		}
		return s.medium.write(name, data)
	})
}

// Read returns the bytes in a slot.
func (s *Store) Read(name string) (data []byte, err error) {
	err = s.use(name, func(file io.Reader, size int) error {
		data = make([]byte, size)
		_, err := io.ReadFull(file, data)
		return err
	})
	return data, err
}

// use calls read with a slot's bytes, which need not be in memory.
func (s *Store) use(name string, read func(file io.Reader, size int) error) error {
	var file io.ReadSeekCloser
	var size int
	err := withName("read", name, func(name string) (err error) {
		file, size, err = s.medium.open(name)
		return err
	})
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // the file was only read
	return read(file, size)
}

// Delete empties a slot. An empty one is no error.
func (s *Store) Delete(name string) error { return withName("delete", name, s.medium.remove) }

var errTooLarge = fmt.Errorf("it is larger than the limit of %d bytes", engine.MaxFileSize)

func withName(verb, name string, do func(name string) error) error {
	valid, err := canonical(name)
	if err != nil {
		return fmt.Errorf("slots: %w", err)
	}
	if err := do(valid); err != nil {
		return fmt.Errorf("slots: cannot %s %q: %w", verb, name, err)
	}
	return nil
}

var (
	validName   = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)
	windowsName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// canonical allows only the names that mean the same on every file system.
func canonical(name string) (string, error) {
	switch small := strings.ToLower(name); {
	case !validName.MatchString(name):
		return "", fmt.Errorf("%.80q is not a valid name; use 1 to 64 letters from a to z, digits, '-' and '_'", name)
	case windowsName.MatchString(small):
		return "", fmt.Errorf("%q is not a valid name, since Windows keeps it for a device; choose another", name)
	default:
		return small, nil
	}
}
