//go:build !js

package page

import (
	"os"
	"path/filepath"
)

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

// Prompt gets no answer.
func Prompt(_, _ string) (answer string, ok bool) { return "", false }

// CanCopy is never so.
func CanCopy() bool { return false }

// CopyLink does nothing.
func CopyLink(func(copied bool), ...string) {}

// SaveFile writes into the working folder, and returns the file's whole path.
func SaveFile(name string, data []byte) (string, error) {
	if whole, err := filepath.Abs(name); err == nil {
		name = whole
	}
	return name, os.WriteFile(name, data, 0o644)
}
