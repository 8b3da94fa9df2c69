package tween_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"testing"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestEasingsHaveTheSameBitsOnEveryPlatform(t *testing.T) {
	hash := fnv.New64a()
	for e := range tween.InOutBounce + 1 {
		for i := range 998 {
			assert.NoError(t, binary.Write(hash, binary.LittleEndian, e.At(float64(i)/997)))
		}
	}
	assert.Equal(t, hash.Sum64(), 10870268244998463669)
}

func TestEasingsGoFrom0To1WithoutAJump(t *testing.T) {
	for e := range tween.InOutBounce + 1 {
		assert.Equal(t, []float64{e.At(-1), e.At(0), e.At(math.NaN()), e.At(1), e.At(2)}, []float64{0, 0, 0, 1, 1})
		for i := range 10_000 {
			if step := e.At(float64(i+1)/10_000) - e.At(float64(i)/10_000); !(math.Abs(step) < 0.015) {
				t.Fatalf("%v jumps by %v at step %d", e, step, i)
			}
		}
	}
	assert.Panics(t, "Easing(31)", func() { (tween.InOutBounce + 1).At(0) })
}

func TestEasingsAreTheUsualCurves(t *testing.T) {
	for _, c := range []struct {
		easing  tween.Easing
		name    string
		t, want float64
	}{
		{tween.Linear, "Linear", 0.3, 0.3},
		{tween.InQuad, "InQuad", 0.3, 0.09},
		{tween.OutCubic, "OutCubic", 0.5, 0.875},
		{tween.InOutQuart, "InOutQuart", 0.25, 1.0 / 32},
		{tween.InOutQuint, "InOutQuint", 0.75, 63.0 / 64},
		{tween.OutSine, "OutSine", 1.0 / 3, 0.5},
		{tween.InExpo, "InExpo", 0.73, math.Exp2(-2.7)},
		{tween.OutCirc, "OutCirc", 0.4, 0.8},
		{tween.InBack, "InBack", 0.5, -0.0876975},
		{tween.OutElastic, "OutElastic", 0.15, 1 + math.Exp2(-1.5)},
		{tween.OutBounce, "OutBounce", 0.2, 0.3025},
		{tween.OutBounce, "OutBounce", 1.5 / 2.75, 0.75},
		{tween.OutBounce, "OutBounce", 2.25 / 2.75, 0.9375},
		{tween.OutBounce, "OutBounce", 2.625 / 2.75, 0.984375},
	} {
		assert.Equal(t, c.easing.String(), c.name)
		if got := c.easing.At(c.t); math.Abs(got-c.want) > 1e-14 {
			t.Errorf("%v at %v is %v, want %v", c.easing, c.t, got, c.want)
		}
	}
}
