package plain

import "reflect"

// layout returns the size and alignment that a plain type has where a pointer
// takes word bytes. What a file may hold is counted in these, and never in this
// platform's own sizes.
func layout(rt reflect.Type, word int64) (size, align int64) {
	switch rt.Kind() {
	case reflect.Int, reflect.Uint, reflect.Map:
		return word, word
	case reflect.String:
		return 2 * word, word
	case reflect.Slice:
		return 3 * word, word
	case reflect.Array:
		size, align = layout(rt.Elem(), word)
		return size * int64(rt.Len()), align
	case reflect.Struct:
		return structLayout(rt, word)
	}
	return int64(rt.Size()), min(int64(rt.Size()), word)
}

func structLayout(rt reflect.Type, word int64) (size, align int64) {
	roundUp := func(n, to int64) int64 { return (n + to - 1) / to * to }
	align = 1
	var last int64
	for i := range rt.NumField() {
		var fieldAlign int64
		last, fieldAlign = layout(rt.Field(i).Type, word)
		size, align = roundUp(size, fieldAlign)+last, max(align, fieldAlign)
	}
	if size > 0 && last == 0 {
		size++ // Go keeps the address of an empty last field inside its struct
	}
	return roundUp(size, align), align
}

// entryWeight estimates the memory of one map entry, in a table half full.
func entryWeight(keySize, valueSize int64) int64 { return 2 * (keySize + valueSize + 1) }
