package plain

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// The digest form has no field names and fixed widths, so it is quick to write
// and cannot be read back. Two values of one type have the same digest form if
// they have the same encoding, on any platform.

// A span is parts that lie side by side and are written alike. The bytes do not
// depend on how parts are joined, which differs between platforms.
type span struct {
	offset, size uintptr
	how          spanKind
	typ          *Type // of a collection
}

type spanKind uint8

const (
	asBytes spanKind = iota // integers and bools. Every supported platform is little-endian
	asFloat64s
	asFloat32
	asNarrowInt // an int of 32 bits
	asNarrowUint
	asText
	asCollection
)

func spansOf(parts []part) (spans []span) {
	byOffset := func(a, b part) int { return cmp.Compare(a.offset, b.offset) }
	for _, p := range slices.SortedStableFunc(slices.Values(parts), byOffset) {
		next, last := span{p.offset, p.typ.size, spanKindOf(p.typ), p.typ}, len(spans)-1
		if last >= 0 && next.how <= asFloat64s && spans[last].how == next.how && spans[last].offset+spans[last].size == next.offset {
			spans[last].size += next.size
		} else {
			spans = append(spans, next)
		}
	}
	return spans
}

func spanKindOf(t *Type) spanKind {
	switch {
	case t.kind == reflect.Float64:
		return asFloat64s
	case t.kind == reflect.Float32:
		return asFloat32
	case t.kind == reflect.Int && t.size == 4:
		return asNarrowInt
	case t.kind == reflect.Uint && t.size == 4:
		return asNarrowUint
	case t.kind == reflect.String:
		return asText
	case t.kind == reflect.Array || t.kind == reflect.Slice || t.kind == reflect.Map:
		return asCollection
	}
	return asBytes
}

// DigestRow writes the digest form of n values of type t that lie in a row.
func (e *Encoder) DigestRow(t *Type, first unsafe.Pointer, n int) { e.digest(t, first, n, 0) }

func (e *Encoder) digest(t *Type, first unsafe.Pointer, n, depth int) {
	if depth > MaxDepth {
		e.Fail(errTooDeep)
		return
	}
	spans := t.spans
	if len(spans) == 1 && spans[0].how <= asFloat64s && spans[0].size == t.size {
		spans, n = []span{{size: uintptr(n) * t.size, how: spans[0].how}}, 1
	}
	out := e.Bytes
	for i := range uintptr(n) {
		for j := range spans {
			s := &spans[j]
			p := unsafe.Add(first, i*t.size+s.offset)
			switch s.how {
			case asBytes:
				out = appendBytes(out, bytesAt(p, s.size))
			case asFloat64s:
				out = appendFloats(out, unsafe.Slice((*float64)(p), s.size/8))
			case asFloat32:
				out = binary.LittleEndian.AppendUint64(out, floatBits(float64(*(*float32)(p))))
			case asNarrowInt:
				out = binary.LittleEndian.AppendUint64(out, uint64(*(*int32)(p)))
			case asNarrowUint:
				out = binary.LittleEndian.AppendUint64(out, uint64(*(*uint32)(p)))
			case asText:
				out = appendText(out, *(*string)(p))
			case asCollection:
				e.Bytes = out
				e.digestCollection(s.typ, p, depth+1)
				out = e.Bytes
			}
		}
	}
	e.Bytes = out
}

// appendBytes spares the usual size a call.
func appendBytes(out, more []byte) []byte {
	if len(more) == 8 {
		return binary.LittleEndian.AppendUint64(out, binary.LittleEndian.Uint64(more))
	}
	return append(out, more...)
}

func appendFloats(out []byte, floats []float64) []byte {
	start := len(out)
	out = append(out, bytesAt(unsafe.Pointer(unsafe.SliceData(floats)), uintptr(8*len(floats)))...)
	for i, f := range floats {
		if math.IsNaN(f) {
			binary.LittleEndian.PutUint64(out[start+8*i:], floatBits(f))
		}
	}
	return out
}

// floatBits gives every NaN the same bits, which differ between processors.
func floatBits(f float64) uint64 {
	if math.IsNaN(f) {
		return math.MaxUint64
	}
	return math.Float64bits(f)
}

func appendText(out []byte, s string) []byte { return append(appendLength(out, len(s)), s...) }

// appendLength keeps zero for nil.
func appendLength(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)+1) }

func (e *Encoder) digestCollection(t *Type, p unsafe.Pointer, depth int) {
	switch {
	case e.Err != nil:
	case t.kind == reflect.Array:
		e.digest(t.elem, p, t.length, depth)
	case *(*unsafe.Pointer)(p) == nil:
		e.Bytes = append(e.Bytes, 0)
	case t.kind == reflect.Slice:
		s := (*sliceHeader)(p)
		e.Bytes = appendLength(e.Bytes, s.len)
		e.digest(t.elem, s.data, s.len, depth)
	default:
		e.digestMap(t, p, depth)
	}
}

// digestMap writes the sum of the entries' hashes, which needs no order.
func (e *Encoder) digestMap(t *Type, p unsafe.Pointer, depth int) {
	var sum uint64
	start, count := len(e.Bytes), 0
	addEntry := func() {
		sum, count = sum+xxh3.Hash(e.Bytes[start:]), count+1
		e.Bytes = e.Bytes[:start]
	}
	if t.counts {
		for key, value := range *(*counts)(p) {
			e.Bytes = binary.LittleEndian.AppendUint64(appendText(e.Bytes, key), uint64(value))
			addEntry()
		}
	} else {
		key, value := reflect.New(t.key.rtype), reflect.New(t.elem.rtype)
		for entries := t.at(p).MapRange(); entries.Next(); {
			key.Elem().SetIterKey(entries)
			value.Elem().SetIterValue(entries)
			e.digest(t.key, key.UnsafePointer(), 1, depth)
			e.digest(t.elem, value.UnsafePointer(), 1, depth)
			addEntry()
		}
	}
	e.Bytes = binary.LittleEndian.AppendUint64(appendLength(e.Bytes, count), sum)
}
