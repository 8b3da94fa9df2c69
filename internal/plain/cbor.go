package plain

import (
	"encoding/binary"
	"errors"
	"math"
	"unicode/utf8"

	"github.com/x448/float16"
)

// MaxDepth is how deeply structs, slices and maps may nest in one value.
const MaxDepth = 64

// The major types of CBOR, in the top three bits of an item's first byte.
const (
	majorUint byte = iota << 5
	majorNegative
	majorBytes
	majorText
	majorArray
	majorMap
	majorTag
	majorSimple

	majorMask = majorSimple
)

const (
	codeFalse   = majorSimple | 20
	codeTrue    = majorSimple | 21
	codeNull    = majorSimple | 22
	codeFloat16 = majorSimple | 25
	codeFloat32 = majorSimple | 26
	codeFloat64 = majorSimple | 27
)

var (
	errCutShort = errors.New("the data is cut short")
	errTooDeep  = errors.New("values nest more than 64 deep")
)

func appendHead(b []byte, major byte, n uint64) []byte {
	switch {
	case n < 24:
		return append(b, major|byte(n))
	case n <= math.MaxUint8:
		return append(b, major|24, byte(n))
	case n <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(b, major|25), uint16(n))
	case n <= math.MaxUint32:
		return binary.BigEndian.AppendUint32(append(b, major|26), uint32(n))
	}
	return binary.BigEndian.AppendUint64(append(b, major|27), n)
}

func appendInt(b []byte, n int64) []byte {
	if n < 0 {
		return appendHead(b, majorNegative, uint64(^n))
	}
	return appendHead(b, majorUint, uint64(n))
}

// appendString writes a byte string where s is not valid as CBOR text.
func appendString(b []byte, s string) []byte {
	major := majorText
	if !utf8.ValidString(s) {
		major = majorBytes
	}
	return append(appendHead(b, major, uint64(len(s))), s...)
}

// appendFloat writes the shortest exact form, and one form for every NaN,
// whose bits differ by platform.
func appendFloat(b []byte, f float64) []byte {
	if math.IsNaN(f) {
		return append(b, codeFloat16, 0x7e, 0)
	}
	single := float32(f)
	if float64(single) != f {
		return binary.BigEndian.AppendUint64(append(b, codeFloat64), math.Float64bits(f))
	}
	if half := float16.Fromfloat32(single); half.Float32() == single {
		return binary.BigEndian.AppendUint16(append(b, codeFloat16), half.Bits())
	}
	return binary.BigEndian.AppendUint32(append(b, codeFloat32), math.Float32bits(single))
}

// A head is the first byte of an item and the number that goes with it.
type head struct {
	code byte
	n    uint64
}

func (h head) major() byte { return h.code & majorMask }

func (h head) float() (float64, bool) {
	switch h.code {
	case codeFloat16:
		return float64(float16.Frombits(uint16(h.n)).Float32()), true
	case codeFloat32:
		return float64(math.Float32frombits(uint32(h.n))), true
	case codeFloat64:
		return math.Float64frombits(h.n), true
	}
	return 0, false
}

func (h head) String() string {
	if _, ok := h.float(); ok {
		return "a float"
	}
	if h.code == codeFalse || h.code == codeTrue {
		return "a bool"
	}
	return [...]string{
		"an integer", "a negative integer", "bytes", "a string", "a list", "a struct or map", "a tag", "nothing",
	}[h.code>>5]
}

// A reader takes items from the front of its bytes.
type reader struct{ rest []byte }

// head reads the next head. The length in it is at most the bytes that are left.
func (r *reader) head() (head, error) {
	if len(r.rest) == 0 {
		return head{}, errCutShort
	}
	h := head{code: r.rest[0], n: uint64(r.rest[0] &^ majorMask)}
	r.rest = r.rest[1:]
	if h.n > 27 || h.major() == majorTag {
		return h, errors.New("the data holds a tag or an indefinite length")
	}
	if h.n >= 24 {
		width := 1 << (h.n - 24)
		if len(r.rest) < width {
			return h, errCutShort
		}
		h.n = 0
		for _, b := range r.take(width) {
			h.n = h.n<<8 | uint64(b)
		}
	}
	if major := h.major(); major >= majorBytes && major <= majorMap && h.n > uint64(len(r.rest)) {
		return h, errCutShort
	}
	return h, nil
}

func (r *reader) take(n int) []byte {
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// item takes the next value whole.
func (r *reader) item() (Raw, error) {
	start := r.rest
	for open := uint64(1); open > 0; open-- {
		h, err := r.head()
		if err != nil {
			return nil, err
		}
		switch h.major() {
		case majorBytes, majorText:
			r.take(int(h.n))
		case majorArray:
			open += h.n
		case majorMap:
			open += 2 * h.n
		}
	}
	n := len(start) - len(r.rest)
	return start[:n:n], nil
}
