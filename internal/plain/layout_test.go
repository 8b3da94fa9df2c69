package plain

import (
	"math/bits"
	"reflect"
	"testing"
)

func TestTheLayoutIsTheCompilersOnEveryPlatform(t *testing.T) {
	type mixed struct {
		A int8
		B int64
		C [3]struct {
			D string
			E bool
		}
		F map[int]int
		G []uint
		_ uint16
		H struct{}
	}
	for _, value := range []any{mixed{}, 0, float32(0), [0]int64{}, struct{}{}, struct {
		A int32
		B [0]int64
	}{}} {
		rt := reflect.TypeOf(value)
		if size, _ := layout(rt, bits.UintSize/8); size != int64(rt.Size()) {
			t.Errorf("%v takes %d bytes, and not %d", rt, rt.Size(), size)
		}
	}
}
