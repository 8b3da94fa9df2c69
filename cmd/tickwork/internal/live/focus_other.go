//go:build !unix || darwin

package live

// denyFocus has nothing to add to what Ebitengine does here.
func denyFocus(int) error { return nil }
