package geom

import "math"

// Sin returns the sine of x radians, with the same bits on every platform.
// It is within 1e-15 of the true value for |x| up to a million; beyond that the
// error is about |x| times 4e-17. NaN and the infinities give NaN.
func Sin(x float64) float64 {
	if x == 0 {
		return x
	}
	return shiftedSin(x, 0)
}

// Cos returns the cosine of x radians, with the guarantees of [Sin].
func Cos(x float64) float64 { return shiftedSin(x, 1) }

// π/2 in three parts. The first two have at most 33 significant bits, so their
// products with a count of quarter turns below 2^20 are exact.
const (
	quarterHigh = 0x1.921fb544p0
	quarterMid  = 0x1.0b4611a6p-34
	quarterLow  = math.Pi/2 - quarterHigh - quarterMid
)

// shiftedSin returns sin(x + quarters*π/2).
func shiftedSin(x float64, quarters int) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	if math.Abs(x) > 1<<20 {
		x = math.Mod(x, 2*math.Pi)
	}
	turns := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	x = float64(x) - float64(turns*quarterHigh) - float64(turns*quarterMid) - float64(turns*quarterLow)
	quarters += int(turns)

	// Taylor series, which are exact to the last bit or so within π/4.
	z := float64(x * x)
	var y float64
	if quarters&1 == 0 {
		y = x + float64(x*series(z, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800,
			1.0/6227020800, -1.0/1307674368000, 1.0/355687428096000))
	} else {
		y = 1 + series(z, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800,
			1.0/479001600, -1.0/87178291200, 1.0/20922789888000)
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}

// series returns c[0]*z + c[1]*z² + ..., rounding after every operation.
func series(z float64, c ...float64) float64 {
	sum := 0.0
	for i := len(c) - 1; i >= 0; i-- {
		sum = float64((sum + c[i]) * z)
	}
	return sum
}

// Atan2 returns the angle of the point (x, y), from -π to π, with the same
// bits on every platform and within 1e-15 of the true value. Zeros, infinities
// and NaN are treated as by [math.Atan2].
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	var angle float64
	switch ax, ay := math.Abs(x), math.Abs(y); {
	case ay == 0:
	case ay == ax:
		angle = math.Pi / 4
	case ay < ax:
		angle = atan(ay / ax)
	default:
		angle = math.Pi/2 - atan(ax/ay)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atan returns the arctangent of t, which is from 0 to 1.
func atan(t float64) float64 {
	// Subtracting π/6 from larger angles keeps the Taylor series short.
	const sqrt3 = 1.73205080756887729352744634150587237
	base := 0.0
	if t > 2-sqrt3 {
		base, t = math.Pi/6, (float64(t*sqrt3)-1)/(t+sqrt3)
	}
	tail := series(t*t, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, -1.0/15,
		1.0/17, -1.0/19, 1.0/21, -1.0/23, 1.0/25, -1.0/27)
	return base + (t + float64(t*tail))
}
