package level_test

import (
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
)

func TestAnObjectsBoundsAreItsBox(t *testing.T) {
	o := level.Object{Pos: geom.V(1, 2), Size: geom.V(3, 4)}
	assert.Equal(t, o.Bounds(), geom.R(1, 2, 4, 6))
}
