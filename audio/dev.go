//go:build tickwork_dev

package audio

import "github.com/tickwork/tickwork/internal/dev"

// noteDamage lets "tickwork dev" keep the old sound in place of a bad one.
func noteDamage(err error) { dev.NoteDamage(err) }
