package plain

import (
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// The digest form has no field names and fixed widths, so it is quick to write
// and cannot be read back. Two values of one type have the same digest form if
// they have the same encoding, on any platform.

// digest writes n values in a row.
func (e *Encoder) digest(t *Type, first unsafe.Pointer, n, depth int) {
	if depth > MaxDepth {
		e.Fail(errTooDeep)
		return
	}
	out := e.Bytes
	for i := range uintptr(n) {
		for _, part := range t.parts {
			p := unsafe.Add(first, i*t.size+part.offset)
			switch part.kind {
			case reflect.Bool, reflect.Int8, reflect.Uint8:
				out = append(out, *(*byte)(p))
			case reflect.Int16, reflect.Uint16:
				out = binary.LittleEndian.AppendUint16(out, *(*uint16)(p))
			case reflect.Int32, reflect.Uint32:
				out = binary.LittleEndian.AppendUint32(out, *(*uint32)(p))
			case reflect.Int64, reflect.Uint64:
				out = binary.LittleEndian.AppendUint64(out, *(*uint64)(p))
			case reflect.Int:
				out = binary.LittleEndian.AppendUint64(out, uint64(*(*int)(p)))
			case reflect.Uint:
				out = binary.LittleEndian.AppendUint64(out, uint64(*(*uint)(p)))
			case reflect.Float32:
				out = binary.LittleEndian.AppendUint64(out, floatBits(float64(*(*float32)(p))))
			case reflect.Float64:
				out = binary.LittleEndian.AppendUint64(out, floatBits(*(*float64)(p)))
			case reflect.String:
				out = appendText(out, *(*string)(p))
			default:
				e.Bytes = out
				e.digestCollection(part.typ, p, depth+1)
				out = e.Bytes
			}
		}
	}
	e.Bytes = out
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
		e.digestElements(t, p, t.length, depth)
	case *(*unsafe.Pointer)(p) == nil:
		e.Bytes = append(e.Bytes, 0)
	case t.kind == reflect.Slice:
		s := (*sliceHeader)(p)
		e.Bytes = appendLength(e.Bytes, s.len)
		e.digestElements(t, s.data, s.len, depth)
	default:
		e.digestMap(t, p, depth)
	}
}

func (e *Encoder) digestElements(t *Type, first unsafe.Pointer, n, depth int) {
	if t.elem.kind == reflect.Uint8 {
		e.Bytes = append(e.Bytes, bytesAt(first, uintptr(n))...)
	} else {
		e.digest(t.elem, first, n, depth)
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
