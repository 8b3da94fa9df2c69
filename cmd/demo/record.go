package main

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
)

// A recording is the file of -record. It holds the starting state back until the
// first tick, so that only a play that starts replaces what the file held.
type recording struct {
	end   func() error // writes the last of it
	file  *os.File     // nil without -record
	isNew bool
	held  *bytes.Buffer // nil once the play has started
}

// open does nothing if path is empty. From then on, a write starts the play.
func (r *recording) open(path string) (err error) {
	if path != "" {
		_, err = os.Lstat(path)
		r.isNew = errors.Is(err, fs.ErrNotExist)
		r.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	}
	return err
}

func (r *recording) Write(data []byte) (int, error) {
	if r.file == nil {
		return r.held.Write(data)
	}
	if r.held != nil {
		if err := r.replaceContent(); err != nil {
			return 0, err
		}
	}
	return r.file.Write(data)
}

func (r *recording) replaceContent() error {
	start := r.held.Bytes()
	r.held = nil
	info, err := r.file.Stat()
	if err == nil && info.Mode().IsRegular() { // a pipe has nothing to replace
		err = r.file.Truncate(0)
	}
	if err == nil {
		_, err = r.file.Write(start)
	}
	return err
}

// finish ends the recording. A play that failed before its first tick leaves the
// path as it was.
func (r *recording) finish(played bool) error {
	switch {
	case r.file == nil:
		return r.end()
	case played || r.held == nil:
		return cmp.Or(about(r.file.Name(), r.end()), r.file.Close())
	}
	file := r.file
	r.file = nil // so that the end goes nowhere
	err := cmp.Or(r.end(), file.Close())
	if r.isNew {
		return cmp.Or(err, os.Remove(file.Name()))
	}
	return err
}
