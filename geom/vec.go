package geom

import "math"

// Vec is a point or a direction. X grows to the right and Y downwards.
type Vec struct{ X, Y float64 }

// V returns Vec{x, y}.
func V(x, y float64) Vec { return Vec{x, y} }

// The conversions in Add and Sub stop a product in the caller from being fused
// with the sum once they are inlined.

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{float64(v.X) + float64(o.X), float64(v.Y) + float64(o.Y)} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{float64(v.X) - float64(o.X), float64(v.Y) - float64(o.Y)} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) }

// Cross returns the cross product: positive when o points clockwise of v on
// the screen, and zero when they are parallel.
func (v Vec) Cross(o Vec) float64 { return float64(v.X*o.Y) - float64(v.Y*o.X) }

// Len returns the length of v. It is +Inf for lengths above about 1e154.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to o.
func (v Vec) Dist(o Vec) float64 { return v.Sub(o).Len() }

// Unit returns the vector of length 1 in the direction of v, however short or
// long v is. A vector with no direction (zero, or not finite) gives zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if !(length > 1e-150 && length < 1e150) {
		largest := max(math.Abs(v.X), math.Abs(v.Y))
		if largest == 0 || !v.Finite() {
			return Vec{}
		}
		v = Vec{v.X / largest, v.Y / largest}
		length = v.Len()
	}
	return Vec{v.X / length, v.Y / length}
}

// Finite reports whether neither coordinate is NaN or infinite.
func (v Vec) Finite() bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}

// Lerp returns the point a fraction t of the way from v to to: exactly v at 0
// and exactly to at 1. It does not clamp t.
func (v Vec) Lerp(to Vec, t float64) Vec {
	if t == 1 {
		return to
	}
	return v.Add(to.Sub(v).Scale(t))
}

// Toward returns v moved by step in the direction of to, or exactly to if that
// is no farther than step.
func (v Vec) Toward(to Vec, step float64) Vec {
	dist := v.Dist(to)
	if dist <= step || dist == 0 {
		return to
	}
	return v.Lerp(to, step/dist)
}

// Angle returns the direction of v in radians, from -π to π. Zero is along X,
// and π/2 along Y.
func (v Vec) Angle() float64 { return Atan2(v.Y, v.X) }

// Rotate returns v turned by angle radians from X towards Y, which is
// clockwise on the screen.
func (v Vec) Rotate(angle float64) Vec {
	sin, cos := Sin(angle), Cos(angle)
	return Vec{v.Dot(Vec{cos, -sin}), v.Dot(Vec{sin, cos})}
}
