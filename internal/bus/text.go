package bus

import (
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// EachText implements [core.TextHolder].
func (s *mailboxSnapshot[T]) EachText(t *plain.Type, visit func(string)) {
	s.pool.(core.TextHolder).EachText(t, visit)
	plain.EachText(t, s.payloads, visit)
}
