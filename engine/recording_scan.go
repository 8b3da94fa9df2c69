package engine

import (
	"bufio"
	"hash/crc32"
	"io"
)

// An itemScanner checks the items of a recording, and keeps none in memory. Its
// methods return io.EOF where the file ends, as it may in the middle of an item.
type itemScanner struct {
	file      *bufio.Reader
	offset    int // of the next byte
	sum       uint32
	started   bool // an entry has been read
	idleTicks int64
}

// scanRecording reads up to the first item.
func scanRecording(r io.Reader) (*itemScanner, error) {
	s := &itemScanner{file: bufio.NewReaderSize(r, 32<<10)}
	head, err := s.take(len(recordingMagic) + 1)
	if err != nil {
		return nil, err
	}
	return s, checkFormat(head[len(recordingMagic)])
}

// The first bytes of the CBOR items in an envelope.
const (
	cborUint  = 0x00
	cborBytes = 0x40
	cborPair  = 0x82
)

// next counts the idle ticks up to the next entry, and returns where that lies.
func (s *itemScanner) next() (start, end int, err error) {
	if s.started {
		s.skipIdleTicks()
	}
	first, err := s.take(1)
	if err != nil {
		return 0, 0, err
	}
	if first[0] != cborPair {
		return 0, 0, ErrDamaged
	}
	left, err := s.number(cborBytes)
	start = s.offset
	for err == nil && left > 0 {
		var part []byte
		part, err = s.take(int(min(left, uint64(s.file.Size()))))
		s.sum, left = crc32.Update(s.sum, crc32.IEEETable, part), left-uint64(len(part))
	}
	if err != nil {
		return 0, 0, err
	}
	end, s.started = s.offset, true
	sum, err := s.number(cborUint)
	if err == nil && sum != uint64(s.sum) {
		err = ErrDamaged
	}
	return start, end, err
}

func (s *itemScanner) skipIdleTicks() {
	for {
		ahead, _ := s.file.Peek(max(s.file.Buffered(), 1)) // the next read meets any error again
		n := 0
		for n < len(ahead) && ahead[n] == idleTick {
			n++
		}
		if n == 0 {
			return
		}
		idle, _ := s.take(n)
		s.sum, s.idleTicks = crc32.Update(s.sum, crc32.IEEETable, idle), s.idleTicks+int64(n)
	}
}

// number reads the head of a CBOR item of one type.
func (s *itemScanner) number(major byte) (n uint64, err error) {
	const inHead, widest = 24, 27
	head, err := s.take(1)
	if err != nil {
		return 0, err
	}
	code := head[0] - major
	if code < inHead {
		return uint64(code), nil
	}
	if code > widest {
		return 0, ErrDamaged
	}
	digits, err := s.take(1 << (code - inHead))
	for _, digit := range digits {
		n = n<<8 | uint64(digit)
	}
	return n, err
}

// take returns bytes that are valid until the next call.
func (s *itemScanner) take(n int) ([]byte, error) {
	data, err := s.file.Peek(n)
	n, _ = s.file.Discard(len(data)) // they have been read
	s.offset += n
	return data, err
}
