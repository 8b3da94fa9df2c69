package plain_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

type cell struct{ X, Y int8 }

type everything struct {
	Flag     bool
	small    int8
	Medium   int16
	Word     int32
	Large    int64
	Natural  uint16
	Huge     uint64
	single   float32
	Double   float64
	text     string
	Bytes    []byte
	Digest   [3]byte
	Names    []string
	Grid     [2][]int
	Stock    map[string][]int
	byCell   map[cell]struct{}
	Children []everything
	_        int
	cell
}

func randomValue(r *rand.Rand, depth int) (v everything) {
	number := func() int64 { return int64(r.Uint64()) >> r.IntN(64) * int64(r.IntN(2)) }
	v = everything{
		Flag: r.IntN(2) == 0, small: int8(number()), Medium: int16(number()), Word: int32(number()), Large: number(),
		Natural: uint16(number()), Huge: uint64(number()), single: float32(number()) / 3, Double: float64(number()) / float64(1+r.IntN(4)),
		text: []string{"", "é", "\xff\x00"}[r.IntN(3)], Digest: [3]byte{1: byte(number())}, cell: cell{Y: int8(number())},
	}
	if n := r.IntN(4) - 1; n >= 0 {
		v.Bytes, v.Names, v.Stock, v.byCell = make([]byte, n*200), make([]string, n), map[string][]int{}, map[cell]struct{}{}
		for i := range n {
			v.Bytes[i], v.Names[i], v.Grid[i] = 7, v.text, []int{r.IntN(9)}
			v.Stock[fmt.Sprint(number())], v.byCell[cell{int8(number()), 1}] = []int{r.IntN(9)}, struct{}{}
			if depth > 0 {
				v.Children = append(v.Children, randomValue(r, depth-1))
			}
		}
	}
	return v
}

// scribble overwrites all that v shares with any shallow copy of it.
func scribble(v *everything) {
	clear(v.Bytes)
	clear(v.Names)
	clear(v.Grid[0])
	clear(v.byCell)
	for _, list := range v.Stock {
		clear(list)
	}
	for i := range v.Children {
		scribble(&v.Children[i])
	}
	clear(v.Children)
}

func encode[T any](v T) plain.Raw {
	var e plain.Encoder
	plain.Encode(&e, plain.MustOf[T](), &v)
	return e.Bytes
}

func decode[T any](raw plain.Raw) (v T, err error) {
	err = plain.Decode(&plain.Decoder{Budget: 1 << 20}, plain.MustOf[T](), raw, &v)
	return v, err
}

func TestCopiesAndEncodingsAreEqualAndIndependent(t *testing.T) {
	plan := plain.MustOf[everything]()
	var arena plain.Arena
	for seed := range uint64(500) {
		fresh := func() everything { return randomValue(rand.New(rand.NewPCG(seed, 0)), 2) }
		original := fresh()
		detached := original
		plan.Detach(unsafe.Pointer(&detached))
		inArena := []everything{original}
		arena.Reset()
		plan.DetachAll(unsafe.Pointer(&inArena[0]), len(inArena), &arena)
		reused := inArena[0]

		var e plain.Encoder
		var decoded everything
		plain.Encode(&e, plan, &original)
		if err := plain.Decode(&plain.Decoder{Budget: e.Weight}, plan, e.Bytes, &decoded); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !bytes.Equal(encode(reused), e.Bytes) {
			t.Fatalf("seed %d: equal values have different encodings", seed)
		}
		scribble(&original)
		clear(e.Bytes)
		for name, got := range map[string]everything{"Detach": detached, "DetachAll": reused, "Decode": decoded} {
			if want := fresh(); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: %s gave\n%+v\nwant\n%+v", seed, name, got, want)
			}
		}
	}
}

func TestEncodingsArePinned(t *testing.T) {
	type wide struct{ A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X uint8 }
	full := wide{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}
	for want, got := range map[string]plain.Raw{
		"3b7fffffffffffffff": encode(int64(math.MinInt64)),
		"1903e8":             encode(1000),
		"f98000":             encode(math.Copysign(0, -1)),
		"f97e00":             encode(float32(math.NaN())),
		"f9fc00":             encode(math.Inf(-1)),
		"fa47c35000":         encode(100000.0),
		"fb3ff199999999999a": encode(1.1),
		"41ff":               encode("\xff"),
		"f6":                 encode([]int(nil)),
		"80":                 encode([]int{}),
		"a20a012002":         encode(map[int]int{-1: 2, 10: 1}),
		"a2615a0262414101":   encode(struct{ AA, Zero, Z int }{1, 0, 2}),
		"b818614101":         encode(full)[:5],
	} {
		if hex.EncodeToString(got) != want {
			t.Errorf("got %x, want %s", got, want)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestTypesThatAreNotPlainAreRefusedByField(t *testing.T) {
	for want, err := range map[string]error{
		"field Image is a pointer": errorOf(plain.Of[struct{ Image *int }]()),
		"field A.b[].call is a func": errorOf(plain.Of[struct {
			A struct{ b []struct{ call func() } }
		}]()),
		"field Queues[] is a channel":      errorOf(plain.Of[struct{ Queues map[int]chan int }]()),
		"field [key] is an interface":      errorOf(plain.Of[map[any]int]()),
		"field At.loc is a pointer":        errorOf(plain.Of[struct{ At time.Time }]()),
		"the type is a pointer":            errorOf(plain.Of[unsafe.Pointer]()),
		"a map with floats in its keys":    errorOf(plain.Of[map[[2]float64]int]()),
		"field [] is a complex number and": errorOf(plain.Of[[1]complex128]()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAValueThatDoesNotFitExactlyIsAMismatch(t *testing.T) {
	for name, err := range map[string]error{
		"a narrower int":    errorOf(decode[int8](encode(128))),
		"a narrower uint":   errorOf(decode[uint8](encode(256))),
		"a negative uint":   errorOf(decode[uint](encode(-1))),
		"a huge int":        errorOf(decode[int64](encode(uint64(math.MaxUint64)))),
		"a narrower float":  errorOf(decode[float32](encode(0.1))),
		"a float as an int": errorOf(decode[int](encode(1.0))),
		"a bool as an int":  errorOf(decode[int](encode(true))),
		"a shorter array":   errorOf(decode[[1]int](encode([2]int{}))),
		"a removed field":   errorOf(decode[struct{ X int }](encode(cell{1, 2}))),
		"a map as a struct": errorOf(decode[cell](encode(map[int]int{1: 1}))),
		"a map's key":       errorOf(decode[map[int]int](encode(map[string]int{"": 1}))),
		"a map's value":     errorOf(decode[map[int]int](encode(map[int]string{1: ""}))),
	} {
		if !errors.Is(err, plain.ErrMismatch) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if got, err := decode[[3]int](encode([2]int8{1, 2})); got != [3]int{1, 2} || err != nil {
		t.Errorf("a longer array: got %v, %v", got, err)
	}
}

func TestMalformedDataIsRefusedWithItsCause(t *testing.T) {
	type nest []nest
	for want, err := range map[string]error{
		"cut short":        errorOf(decode[[]int](plain.Raw("\x9a\xff\xff\xff\xff"))),
		"indefinite":       errorOf(decode[[]int](plain.Raw("\x9f\xff"))),
		"follow the end":   errorOf(decode[int](plain.Raw("\x01\x01"))),
		"comes twice":      errorOf(decode[map[int]int](plain.Raw("\xa2\x01\x01\x01\x02"))),
		"more than 64":     errorOf(decode[nest](append(bytes.Repeat([]byte{0x81}, 65), 0x80))),
		"more memory":      errorOf(decode[[][1 << 20]byte](plain.Raw("\x82\x40\x40"))),
		"out of order":     plain.Pairs(plain.Raw("\xa2\x02\x01\x01\x01"), func(uint64, plain.Raw) error { return nil }),
		"a map is missing": plain.Pairs(nil, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for seed := range uint64(8) {
		f.Add([]byte(encode(randomValue(rand.New(rand.NewPCG(seed, 0)), 1))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := decode[everything](data)
		if err != nil {
			return
		}
		again, err := decode[everything](encode(v))
		if err != nil || !bytes.Equal(encode(again), encode(v)) {
			t.Fatalf("what was decoded does not survive a round trip: %v", err)
		}
	})
}
