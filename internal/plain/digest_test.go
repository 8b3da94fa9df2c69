package plain_test

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/plain"
)

func digest[T any](v T) []byte {
	e := plain.Encoder{Digest: true}
	plain.Encode(&e, plain.MustOf[T](), &v)
	return e.Bytes
}

func TestDigestsAreEqualExactlyWhenEncodingsAre(t *testing.T) {
	fresh := func(seed uint64) everything { return randomValue(rand.New(rand.NewPCG(seed, 0)), 1) }
	for seed := range uint64(100) {
		for _, change := range []func(v *everything){
			func(*everything) {},
			func(v *everything) { v.Flag = true },
			func(v *everything) { v.small, v.Medium = 0, 0 },
			func(v *everything) { v.single = 0 },
			func(v *everything) { v.Double = -v.Double },
			func(v *everything) { v.text = "" },
			func(v *everything) { v.Names = []string{} },
			func(v *everything) { v.Grid[0], v.Grid[1] = v.Grid[1], v.Grid[0] },
			func(v *everything) { clear(v.byCell) },
			func(v *everything) { v.Stock = nil },
			scribble,
		} {
			a, b := fresh(seed), fresh(seed)
			change(&b)
			assert.Equal(t, bytes.Equal(digest(a), digest(b)), bytes.Equal(encode(a), encode(b)))
		}
	}
}

func TestTheDigestIsTheSameOnEveryPlatform(t *testing.T) {
	type sample struct {
		A int
		B uint
		C float32
		D float64
	}
	got := digest(sample{-2, 3, float32(math.NaN()), math.Copysign(math.NaN(), -1)})
	assert.Equal(t, hex.EncodeToString(got), "feffffffffffffff"+"0300000000000000"+"ffffffffffffffff"+"ffffffffffffffff")
	assert.Equal(t, digest(map[string]int{"a": -1, "b": 2}), digest(map[string]int64{"b": 2, "a": -1}))
}

func TestACopyOfAValueThatHoldsItselfStops(t *testing.T) {
	type ring map[int]ring
	a, b := ring{}, ring{}
	a[0], b[0] = b, a
	assert.Panics(t, "holds itself", func() { plain.MustOf[ring]().Detach(unsafe.Pointer(&a)) })
}
