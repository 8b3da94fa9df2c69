package plain

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/callstack"
)

// An Encoder appends values to Bytes. It writes null for a value that nests too
// deeply, and keeps the first error in Err.
type Encoder struct {
	Bytes []byte
	Err   error
	// Weight is at least what decoding the values takes from [Decoder.Budget],
	// and the same on every platform.
	Weight int64
	// Digest has values written in a quicker form, which is only fit for hashing.
	Digest bool
	// Deep allows any depth that can be copied, for bytes that are never decoded.
	Deep bool

	tooDeep     bool // the value under way
	collections int  // the slices and maps that are open
}

// Fail records err unless an error came before it.
func (e *Encoder) Fail(err error) {
	if e.Err == nil {
		e.Err = err
	}
}

// Map starts a map of n pairs, which the caller then writes in key order.
func (e *Encoder) Map(n int) { e.Bytes = appendHead(e.Bytes, majorMap, uint64(n)) }

// Uint writes an unsigned integer.
func (e *Encoder) Uint(n uint64) { e.Bytes = appendHead(e.Bytes, majorUint, n) }

// Text writes a string.
func (e *Encoder) Text(s string) { e.Bytes = appendString(e.Bytes, s) }

// Cut removes and returns what was written since Bytes had the length start.
func (e *Encoder) Cut(start int) Raw {
	raw := bytes.Clone(e.Bytes[start:])
	e.Bytes = e.Bytes[:start]
	return raw
}

// Encode writes *v.
func Encode[T any](e *Encoder, t *Type, v *T) { e.Value(t, unsafe.Pointer(v)) }

// Value writes the value at p.
func (e *Encoder) Value(t *Type, p unsafe.Pointer) {
	if e.Digest {
		e.digest(t, p, 1, 0)
		return
	}
	start := len(e.Bytes)
	e.Weight += t.size64
	e.value(t, p, 0)
	if e.tooDeep {
		e.Bytes, e.tooDeep = append(e.Bytes[:start], codeNull), false
	}
}

// giveUp ends the value under way.
func (e *Encoder) giveUp(err error) {
	e.Fail(err)
	e.tooDeep = true
}

func (e *Encoder) value(t *Type, p unsafe.Pointer, depth int) {
	if depth > MaxDepth && !e.Deep {
		e.giveUp(errTooDeep)
		return
	}
	switch t.kind {
	case reflect.Bool:
		code := codeFalse
		if *(*bool)(p) {
			code = codeTrue
		}
		e.Bytes = append(e.Bytes, code)
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		unused := 64 - 8*t.size
		e.Bytes = appendInt(e.Bytes, int64(loadBits(p, t.size)<<unused)>>unused)
	case reflect.Float32:
		e.Bytes = appendFloat(e.Bytes, float64(*(*float32)(p)))
	case reflect.Float64:
		e.Bytes = appendFloat(e.Bytes, *(*float64)(p))
	case reflect.String:
		e.Text(*(*string)(p))
	case reflect.Struct:
		e.fields(t, p, depth)
	case reflect.Array:
		e.elements(t, p, t.length, depth)
	case reflect.Slice, reflect.Map:
		e.collections++
		callstack.Descend(depth)
		e.collection(t, p, depth)
		e.collections--
	default:
		e.Uint(loadBits(p, t.size))
	}
}

func (e *Encoder) fields(t *Type, p unsafe.Pointer, depth int) {
	start, written := len(e.Bytes), uint64(0)
	e.Bytes = append(e.Bytes, majorMap)
	for i := range t.fields {
		f := &t.fields[i]
		if at := unsafe.Add(p, f.offset); !f.typ.isZero(at) {
			e.Bytes = append(e.Bytes, f.encoded...)
			e.value(f.typ, at, depth+1)
			written++
		}
	}
	if written < 24 {
		e.Bytes[start] |= byte(written)
	} else {
		e.Bytes = slices.Replace(e.Bytes, start, start+1, appendHead(nil, majorMap, written)...)
	}
}

func (e *Encoder) collection(t *Type, p unsafe.Pointer, depth int) {
	switch {
	case t.isZero(p):
		e.Bytes = append(e.Bytes, codeNull)
	case e.tooDeep:
	case e.collections > maxCopyDepth+1:
		e.giveUp(ErrEndless)
	case t.raw:
		e.Bytes = append(e.Bytes, *(*Raw)(p)...)
	case t.kind == reflect.Map:
		e.entries(t, t.at(p), depth)
	default:
		s := (*sliceHeader)(p)
		e.Weight += int64(s.len) * t.elem.size64
		e.elements(t, s.data, s.len, depth)
	}
}

func (e *Encoder) elements(t *Type, base unsafe.Pointer, n, depth int) {
	if t.elem.kind == reflect.Uint8 {
		e.Bytes = append(appendHead(e.Bytes, majorBytes, uint64(n)), bytesAt(base, uintptr(n))...)
		return
	}
	e.Bytes = appendHead(e.Bytes, majorArray, uint64(n))
	for i := 0; i < n && !e.tooDeep; i++ {
		e.value(t.elem, t.element(base, i), depth+1)
	}
}

// entries sorts whole pairs: no encoded key is a prefix of another.
func (e *Encoder) entries(t *Type, m reflect.Value, depth int) {
	e.Map(m.Len())
	e.Weight += int64(m.Len()) * entryWeight(t.key.size64, t.elem.size64)
	start := len(e.Bytes)
	pairs := make([][]byte, 0, m.Len())
	key, value := reflect.New(t.key.rtype), reflect.New(t.elem.rtype)
	for entry := m.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		value.Elem().SetIterValue(entry)
		e.value(t.key, key.UnsafePointer(), depth+1)
		e.value(t.elem, value.UnsafePointer(), depth+1)
		if e.tooDeep {
			return
		}
		pairs = append(pairs, e.Cut(start))
	}
	slices.SortFunc(pairs, bytes.Compare)
	for _, pair := range pairs {
		e.Bytes = append(e.Bytes, pair...)
	}
}

// isZero tells -0 from 0, and an empty slice or map from nil.
func (t *Type) isZero(p unsafe.Pointer) bool {
	switch t.kind {
	case reflect.String:
		return *(*string)(p) == ""
	case reflect.Slice, reflect.Map:
		return *(*unsafe.Pointer)(p) == nil
	case reflect.Struct:
		for i := range t.fields {
			if f := &t.fields[i]; !f.typ.isZero(unsafe.Add(p, f.offset)) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range t.length {
			if !t.elem.isZero(t.element(p, i)) {
				return false
			}
		}
		return true
	}
	return loadBits(p, t.size) == 0
}

func loadBits(p unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}
