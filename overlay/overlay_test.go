package overlay_test

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/overlay"
)

type labelPrinter struct{ overlay.Canvas }

func (labelPrinter) Label(text string, _ geom.Vec) { fmt.Println(text) }

func markSpawn(w *ecs.World) {
	overlay.Add(w, func(_ *ecs.World, c overlay.Canvas) { c.Label("spawn point", geom.V(4, 2)) })
}

func ExampleAdd() {
	overlay.Draw(engine.New(engine.Config{}, markSpawn).World(), labelPrinter{})
	// Output: spawn point
}

func TestAnOverlayIsNoStateAndAGameNeedsNone(t *testing.T) {
	bare := engine.New(engine.Config{})
	overlay.Draw(bare.World(), nil)
	assert.Equal(t, engine.New(engine.Config{}, markSpawn).Hash(), bare.Hash())
}
