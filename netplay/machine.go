//go:build !js

package netplay

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"

	"github.com/tickwork/tickwork/internal/atomicfile"
)

// Machine returns a secret that is kept in the user's cache folder, or none if
// there is no such folder that takes a file.
func (webSocket) Machine() string { return machineSecret() }

var machineSecret = sync.OnceValue(func() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	path := filepath.Join(cache, "tickwork", "machine")
	secret, _ := os.ReadFile(path)
	if len(secret) == 0 && os.MkdirAll(filepath.Dir(path), 0o700) == nil && atomicfile.Write(path, []byte(rand.Text())) == nil {
		secret, _ = os.ReadFile(path) // that of another window, if it has just written one too
	}
	return string(secret)
})
