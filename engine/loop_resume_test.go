package engine_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestThePictureDoesNotGoBackOnResuming(t *testing.T) {
	loop := engine.NewLoop(engine.New(engine.Config{Rate: 10}), engine.LoopConfig{})
	loop.Advance(125 * time.Millisecond)
	loop.Pause()
	loop.Resume()
	loop.Advance(25 * time.Millisecond)
	assert.Equal(t, loop.Fraction(), 1)
	loop.Advance(75 * time.Millisecond)
	assert.Equal(t, loop.Fraction(), 0.25)
}
