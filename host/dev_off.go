//go:build !tickwork_dev

package host

import "github.com/hajimehoshi/ebiten/v2"

func runWindow(h *Host, _ Config) error { return ebiten.RunGame(h) }
