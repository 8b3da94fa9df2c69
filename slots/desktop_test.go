//go:build !js

package slots_test

import "testing"

// usePlatform gives the test a config folder of its own.
func usePlatform(t *testing.T) {
	dir := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, dir)
	}
}
