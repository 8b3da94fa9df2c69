// Package geom provides vectors, rectangles and trigonometry that give the
// same bits on every platform, so that a replay made on one machine plays on
// any other.
//
//   - Points and directions: [Vec], made by [V].
//   - Boxes: [Rect], made by [R].
//   - Angles, in radians: [Sin], [Cos], [Atan2], [Vec.Angle], [Vec.Rotate].
//
// Go may fuse x*y + z into one instruction that rounds differently. Every
// function here prevents that; in your own simulation code, write
// float64(x*y) + z. Of package math, Sqrt, Floor and Mod are portable, while
// Sin, Cos, Atan2, Hypot, Exp, Log and Pow are not.
package geom
