//go:build !js

package host

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
)

func leaveBrowserItsKeys() {}

type touchScreen struct{ ids []ebiten.TouchID }

func newTouchScreen() *touchScreen { return new(touchScreen) }

func (s *touchScreen) appendTouches(touches []Touch) []Touch {
	s.ids = ebiten.AppendTouchIDs(s.ids[:0])
	for _, id := range s.ids {
		touches = append(touches, Touch{int(id), geom.V(ebiten.TouchPositionF(id))})
	}
	return touches
}
