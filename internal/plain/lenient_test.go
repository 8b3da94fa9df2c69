package plain_test

import (
	"errors"
	"math"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/plain"
)

func TestALenientDecoderKeepsAllThatStillFits(t *testing.T) {
	type inner struct{ Gone, Kept int }
	type before struct {
		ToFloat, Negative, TooLarge, Signed, ToText int
		ToInt, ToUint, NaN                          float64
		Removed                                     []inner
		ToNumber                                    inner
		List                                        []inner
		Values                                      map[string]int
		Keys                                        map[string]int
		Shorter                                     [3]string
		Bytes                                       [3]byte
		Zed                                         string
	}
	type kept struct{ Kept, New int }
	type after struct {
		ToFloat, Negative float32
		TooLarge          int8
		Signed            uint
		ToText            string
		ToInt, NaN        int
		ToUint            uint8
		ToNumber          int
		List              []kept
		Values            map[string]float64
		Keys              map[int]int
		Shorter           [2]string
		Bytes             [2]byte
		Zed               string
	}
	var e plain.Encoder
	plain.Encode(&e, plain.MustOf[before](), &before{
		7, -3, 300, -1, 5, -2.75, 9.5, math.NaN(), []inner{{1, 2}}, inner{3, 4}, []inner{{5, 6}},
		map[string]int{"a": 1}, map[string]int{"a": 1}, [3]string{"x", "y", "z"}, [3]byte{1, 2, 3}, "last",
	})
	var got after
	if err := plain.Decode(&plain.Decoder{Budget: 1 << 20}, plain.MustOf[after](), e.Bytes, &got); !errors.Is(err, plain.ErrMismatch) {
		t.Errorf("a strict decoder gives %v", err)
	}
	got = after{}
	assert.NoError(t, plain.Decode(&plain.Decoder{Budget: 1 << 20, Lenient: true}, plain.MustOf[after](), e.Bytes, &got))
	assert.Equal(t, got, after{
		ToFloat: 7, Negative: -3, ToInt: -2, ToUint: 9, List: []kept{{Kept: 6}}, Values: map[string]float64{"a": 1},
		Shorter: [2]string{"x", "y"}, Bytes: [2]byte{1, 2}, Zed: "last",
	})
}
