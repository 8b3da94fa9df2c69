package engine

import (
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
)

const gzipMagic = "\x1f\x8b"

// A fileKind is a save or a recording.
type fileKind struct {
	name, magic string
	// check reads a whole file in little memory, and reports damage.
	check func(r io.Reader) error
}

// readFile reads all of r, once its first bytes have shown it to be of the kind
// that is wanted. It unpacks gzip, and cut tells if that ended early.
func readFile(r io.Reader, kind fileKind) (data []byte, cut bool, err error) {
	size, err := sizeOf(r)
	if err != nil {
		return nil, false, err
	}
	head, err := readHead(r, len(kind.magic))
	switch {
	case err != nil:
		return nil, false, err
	case !bytes.HasPrefix(head, []byte(gzipMagic)) && string(head) != kind.magic:
		return nil, false, kind.mismatch()
	case size > MaxFileSize:
		return nil, false, errTooLarge
	case string(head) == kind.magic:
		data, err = readRest(r, head, int(size), MaxFileSize)
		return data, false, err
	}
	if size == 0 { // a stream, which cannot be read twice
		packed, err := readRest(r, head, 0, MaxFileSize)
		if err != nil {
			return nil, false, err
		}
		r = bytes.NewReader(packed)
	} else if _, err := r.(io.Seeker).Seek(-int64(len(head)), io.SeekCurrent); err != nil {
		return nil, false, err
	}
	data, cut, err = unpack(r.(io.ReadSeeker), kind)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.As(err, new(flate.CorruptInputError)) {
		err = fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return data, cut, err
}

func (k fileKind) mismatch() error {
	return fmt.Errorf("%w, or is not a Tickwork %s", ErrDamaged, k.name)
}

// uncheckedSize is how much of a compressed file is unpacked into memory before
// the file is known to be whole and within the limit.
const uncheckedSize = 16 << 20

// unpack reads a large file twice, and keeps nothing the first time.
func unpack(file io.ReadSeeker, kind fileKind) (data []byte, cut bool, err error) {
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, false, err
	}
	open := func() (*unpacker, error) {
		if _, err := file.Seek(start, io.SeekStart); err != nil {
			return nil, err
		}
		r, err := gzip.NewReader(file)
		return &unpacker{r: r}, err
	}
	u, err := open()
	if err != nil {
		return nil, false, err
	}
	head, err := readHead(u, len(kind.magic))
	if err == nil && string(head) != kind.magic {
		err = kind.mismatch()
	}
	if err == nil {
		data, err = readRest(u, head, 0, uncheckedSize)
	}
	if !errors.Is(err, errTooLarge) {
		return data, u.cut, err
	}

	if u, err = open(); err != nil {
		return nil, false, err
	}
	damage := kind.check(u)
	if _, err := io.Copy(io.Discard, u); err != nil || damage != nil {
		return nil, false, cmp.Or(err, damage)
	}
	size := u.size
	if u, err = open(); err != nil {
		return nil, false, err
	}
	data, err = readRest(u, nil, size, size)
	return data, u.cut, err
}

// An unpacker reads gzip up to the limit. One that was cut short just ends.
type unpacker struct {
	r    *gzip.Reader
	size int
	cut  bool
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.size <= MaxFileSize {
		n, err = u.r.Read(p)
		u.size += n
	}
	switch {
	case u.size > MaxFileSize:
		return 0, errTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		u.cut, err = true, io.EOF
	}
	return n, err
}

// sizeOf returns the bytes that are left in r, or 0 if it cannot tell.
func sizeOf(r io.Reader) (int64, error) {
	s, ok := r.(io.Seeker)
	if !ok {
		return 0, nil
	}
	start, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, nil //nolint:nilerr // a pipe
	}
	end, err := s.Seek(0, io.SeekEnd)
	if err != nil {
		end = start
	}
	_, err = s.Seek(start, io.SeekStart)
	return max(end-start, 0), err
}

func readHead(r io.Reader, n int) ([]byte, error) { return io.ReadAll(io.LimitReader(r, int64(n))) }

// readRest returns head and what follows it, up to any error. It joins its
// pieces only at the end, so an endless stream takes no more than limit bytes.
func readRest(r io.Reader, head []byte, expected, limit int) (data []byte, err error) {
	const smallest, largest = 4 << 10, 16 << 20
	var pieces [][]byte
	piece, total := append(make([]byte, 0, max(expected+1, smallest)), head...), len(head)
	for err == nil {
		if len(piece) == cap(piece) {
			pieces = append(pieces, piece)
			piece = make([]byte, 0, min(total, largest, limit+1-total))
		}
		var n int
		n, err = r.Read(piece[len(piece):cap(piece)])
		piece, total = piece[:len(piece)+n], total+n
		if total > limit {
			return nil, errTooLarge
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if pieces == nil {
		return piece, err
	}
	return slices.Concat(append(pieces, piece)...), err
}
