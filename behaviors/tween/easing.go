package tween

import (
	"fmt"
	"math"

	"github.com/tickwork/tickwork/geom"
)

// An Easing is the curve of a tween's progress, and an [Option]. In starts
// gently, Out ends gently, and InOut does both. Back and Elastic overshoot.
type Easing uint8

// The easings. Their numbers are part of the save format.
const (
	Linear Easing = iota
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InQuart
	OutQuart
	InOutQuart
	InQuint
	OutQuint
	InOutQuint
	InSine
	OutSine
	InOutSine
	InExpo
	OutExpo
	InOutExpo
	InCirc
	OutCirc
	InOutCirc
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

// families has the In curve of each three easings after Linear.
var families = [...]struct {
	name string
	in   func(t float64) float64
}{
	{"Quad", func(t float64) float64 { return t * t }},
	{"Cubic", func(t float64) float64 { return t * t * t }},
	{"Quart", func(t float64) float64 { return t * t * t * t }},
	{"Quint", func(t float64) float64 { return t * t * t * t * t }},
	{"Sine", func(t float64) float64 { return 1 - geom.Cos(float64(t*(math.Pi/2))) }},
	{"Expo", expo},
	{"Circ", func(t float64) float64 { return 1 - math.Sqrt(1-float64(t*t)) }},
	{"Back", func(t float64) float64 { return t * t * (float64((overshoot+1)*t) - overshoot) }},
	{"Elastic", func(t float64) float64 { return expo(t) * geom.Cos(float64((1-t)*(2*math.Pi/0.3))) }},
	{"Bounce", bounce},
}

// overshoot makes Back go a tenth of the way too far.
const overshoot = 1.70158

// At returns the progress at a fraction t of the time: exactly 0 up to t = 0, and
// exactly 1 from t = 1. It has the same bits on every platform.
func (e Easing) At(t float64) float64 {
	e.check()
	switch {
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case e == Linear:
		return t
	}
	in := families[(e-1)/3].in
	switch way := (e - 1) % 3; {
	case way == 0:
		return in(t)
	case way == 1:
		return 1 - float64(in(1-t))
	case t < 0.5:
		return float64(in(2*t) / 2)
	}
	return 1 - float64(in(2*(1-t))/2)
}

// String returns the constant's name, such as "OutQuad".
func (e Easing) String() string {
	switch {
	case e == Linear:
		return "Linear"
	case e > InOutBounce:
		return fmt.Sprintf("Easing(%d)", uint8(e))
	}
	return [...]string{"In", "Out", "InOut"}[(e-1)%3] + families[(e-1)/3].name
}

func (e Easing) check() {
	if e > InOutBounce {
		panic(fmt.Sprintf("tween: there is no %v; use one of the constants", e))
	}
}

// expo is 2 to the power 10(t-1). math.Exp2 differs between platforms.
func expo(t float64) float64 {
	power := float64(10 * (t - 1))
	whole := math.Floor(power)
	x, sum := float64((power-whole)*math.Ln2), 1.0
	for n := 16.0; n > 0; n-- { // Taylor's series for e to the x
		sum = 1 + float64(sum*x/n)
	}
	return math.Ldexp(sum, int(whole))
}

// bounce is a ball's fall and its three hops, backwards. Each hop lasts half as
// long as the last, and so is a quarter as high.
func bounce(t float64) float64 {
	since := float64((1 - t) * 2.75) // the fall takes 1
	top, half := 0.0, 1.0
	for since > top+half {
		top, half = top+float64(1.5*half), float64(half/2)
	}
	return float64(half*half) - float64((since-top)*(since-top))
}
