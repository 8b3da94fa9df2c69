// Package atomicfile replaces a file so that a reader, or a crash, finds either
// the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file that path names or links to, keeping its permissions.
// A new file is private to its owner. Errors name path.
func Write(path string, data []byte) error {
	err := write(path, data)
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // it names the temporary file
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}

func write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	existed := err == nil
	if existed && !old.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	if existed {
		_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = temporary.Write(data)
	if err == nil {
		err = temporary.Sync()
	}
	if closeErr := temporary.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}
