//go:build !js

package page

// A desktop has no page. See page_js.go for what these do in one.

// Hidden is never so.
func Hidden() bool { return false }

// Parameter returns "".
func Parameter(string) string { return "" }

// SetParameter does nothing.
func SetParameter(_, _ string) {}

// Keep does nothing.
func Keep(string) {}

// Kept returns "".
func Kept() string { return "" }

// CanCopy is never so.
func CanCopy() bool { return false }

// CopyLink does nothing.
func CopyLink(func(copied bool), ...string) {}
