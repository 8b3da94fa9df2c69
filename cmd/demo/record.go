package main

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/tickwork/tickwork/engine"
)

// A recording is the file of -record. It holds the starting state back until the
// first tick, so that only a play that starts replaces what the file held.
type recording struct {
	recorder *engine.Recorder
	file     *os.File
	isNew    bool
	held     *bytes.Buffer // nil once the play has started
}

// startRecording returns nil if path is empty.
func startRecording(game *engine.Game, path string) (r *recording, err error) {
	if path == "" {
		return nil, nil
	}
	_, err = os.Lstat(path)
	r = &recording{isNew: errors.Is(err, fs.ErrNotExist), held: new(bytes.Buffer)}
	r.recorder, err = game.Record(r, engine.RecordConfig{})
	if err != nil {
		return nil, about(path, err)
	}
	r.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	return r, err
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
	case r == nil:
		return nil
	case played || r.held == nil:
		return cmp.Or(about(r.file.Name(), r.recorder.Close()), r.file.Close())
	case r.isNew:
		return cmp.Or(r.file.Close(), os.Remove(r.file.Name()))
	}
	return r.file.Close()
}
