package slots

import (
	"errors"
	"fmt"
	"io"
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

func (f folder) open(name string) (io.ReadSeekCloser, int, error) {
	if info, err := os.Stat(f.path(name)); err == nil && !info.Mode().IsRegular() {
		return nil, 0, errors.New("not a regular file") // opening a pipe would block
	}
	file, err := os.Open(f.path(name))
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat() // a write may have replaced the first one
	if err == nil && info.Size() > engine.MaxFileSize {
		err = errTooLarge
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, int(info.Size()), nil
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
