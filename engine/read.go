package engine

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
)

const gzipMagic = "\x1f\x8b"

// readFile reads all of r, once its first bytes have shown it to be the kind of
// file that is wanted. It unpacks gzip, and cut tells if that ended early.
func readFile(r io.Reader, magic, kind string) (data []byte, cut bool, err error) {
	size, err := sizeOf(r)
	if err != nil {
		return nil, false, err
	}
	head, err := readHead(r, len(magic))
	packed := bytes.HasPrefix(head, []byte(gzipMagic))
	if err == nil && packed {
		r, err = gzip.NewReader(io.MultiReader(bytes.NewReader(head), r))
		if err == nil {
			head, err = readHead(r, len(magic))
		}
	}
	switch {
	case err != nil:
	case string(head) != magic:
		err = fmt.Errorf("%w, or is not a Tickwork %s", ErrDamaged, kind)
	case size > MaxFileSize:
		err = errTooLarge
	default:
		data, err = readRest(r, head, int(size), MaxFileSize)
	}
	switch {
	case packed && data != nil && errors.Is(err, io.ErrUnexpectedEOF):
		return data, true, nil
	case packed && isGzipDamage(err):
		return nil, false, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return data, false, err
}

func isGzipDamage(err error) bool {
	return errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.As(err, new(flate.CorruptInputError))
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
