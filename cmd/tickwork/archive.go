package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"
)

// An archive is files by name, of which one may be a program.
type archive struct {
	files   map[string][]byte
	program string
}

func (a archive) mode(name string) fs.FileMode {
	if name == a.program {
		return 0o755
	}
	return 0o644
}

func (a archive) zip() ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(a.mode(name))
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = file.Write(a.files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

func (a archive) tarGz() ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		err := w.WriteHeader(&tar.Header{Name: name, Size: int64(len(a.files[name])), Mode: int64(a.mode(name)), ModTime: time.Now().Truncate(time.Second)})
		if err == nil {
			_, err = w.Write(a.files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressed.Close())
	return out.Bytes(), err
}
