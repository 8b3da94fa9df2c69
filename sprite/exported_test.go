package sprite_test

import (
	"errors"
	"image"
	"io/fs"
	"os"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/sprite"
)

func TestASheetThatAsepriteExported(t *testing.T) {
	s, err := sprite.Load(os.DirFS("../../shared/data/aseprite"), "16x16Deliveryman.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the outside test data is absent: %v", err)
	}
	assert.NoError(t, err)
	img, err := s.Image()
	assert.NoError(t, err)
	assert.Equal(t, img.Bounds(), image.Rect(0, 0, 96, 16))
	assert.Equal(t, s.Frames[5].Source, image.Rect(80, 0, 96, 16))
	assert.Equal(t, s.Tag("idle").Duration, 1050*ms)
	assert.Equal(t, s.Tag("walk").Frames, []int{2, 3, 4, 5})
}
