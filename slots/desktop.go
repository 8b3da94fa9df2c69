//go:build !js

package slots

import (
	"os"
	"path/filepath"
)

func platformMedium(game string) (medium, error) {
	config, err := os.UserConfigDir()
	return ownFolder(filepath.Join(config, game)), err
}
