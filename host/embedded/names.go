//go:build tickwork_dev

package embedded

import "github.com/tickwork/tickwork/host/internal/inspector"

// Name tells the inspector what one of the game's constants is called.
func Name(constant any, name string) bool {
	inspector.NameConstant(constant, name)
	return true
}
