//go:build !js

package controls

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

func leaveBrowserItsKeys() {}

func browserKeeps(input.Key) bool { return false }

type touchScreen struct{ ids []ebiten.TouchID }

func newTouchScreen() *touchScreen { return new(touchScreen) }

func (*touchScreen) isMainDevice() bool { return runtime.GOOS == "android" || runtime.GOOS == "ios" }

func (s *touchScreen) appendTouches(touches []Touch) []Touch {
	s.ids = ebiten.AppendTouchIDs(s.ids[:0])
	for _, id := range s.ids {
		touches = append(touches, Touch{ID: int(id), Pos: geom.V(ebiten.TouchPositionF(id))})
	}
	return touches
}
