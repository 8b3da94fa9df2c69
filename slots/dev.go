//go:build tickwork_dev

package slots

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// ownFolder stands a folder of the user's cache in for the player's. A state that
// "tickwork dev" has carried through edits is no save that a release could have written.
func ownFolder(path string) folder {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	sum := sha256.Sum256([]byte(path))
	return folder(filepath.Join(cache, "tickwork", "dev-slots", fmt.Sprintf("%s-%x", filepath.Base(path), sum[:4])))
}

// keyPrefix does the same in a browser.
const keyPrefix = "tickwork dev/" //nolint:unused // in a browser
