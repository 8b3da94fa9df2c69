// Package atomicfile replaces a file so that a reader, or a crash, finds either
// the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file that path names or links to, keeping its permissions.
// A new file is private to its owner. It also removes the temporary files that
// killed writers of that file have left. Errors name path.
func Write(path string, data []byte) error {
	err := write(path, data, (*os.File).Sync)
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // it names the temporary file
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}

// A temporary file is named .NAME.RANDOM.partial.
const temporarySuffix = ".partial"

// errTidied means that another writer finished first, and took this one's
// temporary file for a leftover.
var errTidied = errors.New("other programs keep writing it")

func write(path string, data []byte, sync func(*os.File) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	const attempts = 100
	err := errTidied
	for i := 0; i < attempts && errors.Is(err, errTidied); i++ {
		err = replace(path, data, sync)
	}
	if err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return nil //nolint:nilerr // the file is in place, in a folder that may not be read
	}
	defer folder.Close() //nolint:errcheck // the folder was only read
	_ = sync(folder)     // makes the rename last; Windows and some file systems cannot
	tidy(folder, filepath.Base(path))
	return nil
}

func replace(path string, data []byte, sync func(*os.File) error) error {
	old, err := os.Stat(path)
	existed := err == nil
	if existed && !old.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*"+temporarySuffix)
	if err != nil {
		return err
	}
	if existed {
		_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = temporary.Write(data)
	if err == nil {
		err = sync(temporary)
	}
	if closeErr := temporary.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return errTidied
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}

func tidy(folder *os.File, base string) {
	names, _ := folder.Readdirnames(0) // what cannot be tidied does no harm
	for _, name := range names {
		rest, ours := strings.CutPrefix(name, "."+base+".")
		if ours && strings.TrimLeft(rest, "0123456789") == temporarySuffix {
			_ = os.Remove(filepath.Join(folder.Name(), name))
		}
	}
}
