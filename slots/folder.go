package slots

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/atomicfile"
)

// A folder is a medium with a file for each slot.
type folder string

const extension = ".save"

func (f folder) path(name string) string { return filepath.Join(string(f), name+extension) }

func (f folder) names() (names []string, err error) {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && !entry.IsDir() {
			names = append(names, name)
		}
	}
	return names, err
}

func (f folder) read(name string) ([]byte, error) {
	switch info, err := os.Stat(f.path(name)); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > engine.MaxFileSize:
		return nil, errTooLarge
	}
	return os.ReadFile(f.path(name))
}

func (f folder) write(name string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(f.path(name)), 0o755)
	if err == nil {
		err = atomicfile.Write(f.path(name), data)
	}
	if outOfRoom(err) {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}

func outOfRoom(err error) bool {
	if runtime.GOOS == "windows" {
		const handleDiskFull, diskFull, quotaExceeded = syscall.Errno(39), syscall.Errno(112), syscall.Errno(1295)
		return errors.Is(err, handleDiskFull) || errors.Is(err, diskFull) || errors.Is(err, quotaExceeded)
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

func (f folder) remove(name string) error {
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
