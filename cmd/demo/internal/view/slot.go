//go:build !js

package view

import (
	"os"
	"path/filepath"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
)

// A slot is a quick save, in the user's config folder.
type slot string

func (s slot) path() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "tickwork", string(s)+".save"), err
}

func (s slot) save(game *village.Game) error {
	path, err := s.path()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return game.SaveFile(path)
}

func (s slot) load(game *village.Game) error {
	path, err := s.path()
	if err != nil {
		return err
	}
	return game.LoadFile(path)
}
