package geom_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickwork/tickwork/geom"
)

// randomFloat returns a number of either sign below 2^maxExp, of any size down
// to about 2^-20, made without rounding.
func randomFloat(rng *rand.Rand, maxExp int) float64 {
	return math.Ldexp(float64(rng.Int64()>>10-1<<52), rng.IntN(maxExp+21)-72)
}

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200000 {
		x, y := randomFloat(rng, 20), randomFloat(rng, 20)
		worst := max(math.Abs(geom.Sin(x)-math.Sin(x)), math.Abs(geom.Cos(x)-math.Cos(x)), math.Abs(geom.Atan2(y, x)-math.Atan2(y, x)))
		if !(worst <= 1e-15) {
			t.Fatalf("off by %v at %v, %v", worst, x, y)
		}
	}
	for _, x := range []float64{2e6, -3e9, 1e13, math.MaxFloat64} {
		if sin := geom.Sin(x); !(math.Abs(sin) <= 1) || math.Abs(sin-math.Sin(x)) > math.Abs(x)*5e-17 {
			t.Errorf("Sin(%v) = %v, want %v", x, sin, math.Sin(x))
		}
	}
}

func TestTrigonometryKeepsTheSpecialCases(t *testing.T) {
	same := func(a, b float64) bool {
		return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
	}
	special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range special {
		if !same(geom.Sin(x), math.Sin(x)) || !same(geom.Cos(x), math.Cos(x)) {
			t.Errorf("at %v, Sin is %v and Cos %v", x, geom.Sin(x), geom.Cos(x))
		}
		for _, y := range append(special, 1, -1) {
			if !same(geom.Atan2(y, x), math.Atan2(y, x)) || !same(geom.Atan2(x, y), math.Atan2(x, y)) {
				t.Errorf("Atan2 of %v and %v is %v, and reversed %v", y, x, geom.Atan2(y, x), geom.Atan2(x, y))
			}
		}
	}
}

// A change to this hash changes how recorded games play.
func TestResultsHaveTheSameBitsEverywhere(t *testing.T) {
	rng, hash := rand.New(rand.NewPCG(2, 2)), fnv.New64a()
	for range 5000 {
		a, b := geom.V(randomFloat(rng, 4), randomFloat(rng, 4)), geom.V(randomFloat(rng, 4), randomFloat(rng, 4))
		k := randomFloat(rng, 30)
		for _, v := range []geom.Vec{
			{geom.Sin(k), geom.Cos(k)}, {geom.Sin(a.X * k), a.Angle()}, {a.Dot(b), a.Cross(b)}, {a.Len(), a.Dist(b)},
			a.Add(b.Scale(k)), a.Sub(geom.V(b.X*k, b.Y*k)), a.Unit(), a.Lerp(b, k), a.Toward(b, 0.1), a.Rotate(k),
			geom.R(a.X, a.Y, b.X, b.Y).Grow(k * a.X).Center(),
		} {
			if err := binary.Write(hash, binary.LittleEndian, v); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got, want := hash.Sum64(), uint64(0x578f7e54e16b84ad); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}

func TestVectorArithmetic(t *testing.T) {
	a, b := geom.V(3, 4), geom.V(-1, 2)
	for name, c := range map[string][2]geom.Vec{
		"Add":                  {a.Add(b), {2, 6}},
		"Sub":                  {a.Sub(b), {4, 2}},
		"Scale":                {a.Scale(-2), {-6, -8}},
		"Dot and Cross":        {{a.Dot(b), a.Cross(b)}, {5, 10}},
		"Len and Angle":        {{a.Len(), geom.V(0, 2).Angle()}, {5, math.Pi / 2}},
		"Lerp":                 {a.Lerp(b, 0.25), {2, 3.5}},
		"Lerp ends exactly":    {geom.V(1e20, 0.7).Lerp(geom.V(0.1, 0.1), 1), {0.1, 0.1}},
		"Toward stops there":   {a.Toward(b, 99), b},
		"Toward stays there":   {a.Toward(a, -1), a},
		"Unit of zero":         {geom.Vec{}.Unit(), {}},
		"Unit of NaN":          {geom.V(math.NaN(), 1).Unit(), {}},
		"Unit of infinity":     {geom.V(1, math.Inf(-1)).Unit(), {}},
		"Unit of a tiny value": {geom.V(0, -5e-324).Unit(), {0, -1}},
		"Unit of a huge value": {a.Scale(0x1p1000).Unit(), {0.6, 0.8}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
	if got := a.Rotate(math.Pi / 2); got.Dist(geom.V(-4, 3)) > 1e-15 {
		t.Errorf("a quarter turn gave %v", got)
	}
}

func TestRectanglesIncludeMinAndExcludeMax(t *testing.T) {
	r := geom.R(4, 6, 1, 2)
	for name, holds := range map[string]bool{
		"corners are ordered":  r == geom.Rect{Min: geom.V(1, 2), Max: geom.V(4, 6)},
		"size and centre":      r.Size() == geom.V(3, 4) && r.Center() == geom.V(2.5, 4),
		"contains Min":         r.Contains(r.Min),
		"excludes Max":         !r.Contains(geom.V(4, 3)) && !r.Contains(geom.V(2, 6)),
		"overlaps":             r.Overlaps(r.Add(geom.V(2.9, -3.9))),
		"touching is apart":    !r.Overlaps(r.Add(geom.V(3, 0))) && !r.Overlaps(r.Add(geom.V(0, -4))),
		"empty overlaps none":  !r.Overlaps(geom.R(2, 3, 2, 5)) && !geom.R(2, 3, 2, 5).Overlaps(r),
		"grows":                r.Grow(1) == geom.R(0, 1, 5, 7),
		"shrinks to nothing":   r.Grow(-2).Empty() && !r.Grow(-1).Empty(),
		"clamps onto its edge": r.Clamp(geom.V(9, 0)) == geom.V(4, 2) && r.Clamp(geom.V(2, 3)) == geom.V(2, 3),
	} {
		if !holds {
			t.Error(name)
		}
	}
}
