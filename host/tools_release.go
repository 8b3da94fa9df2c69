//go:build tickwork_release

package host

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// This file stands in for tools.go in what "tickwork build" writes, which so links neither tool.

const hasTools = false

type inspectorTool struct {
	Match func(line func(name, value string))
}

func (h *Host) newInspector() *inspectorTool { return new(inspectorTool) }

func (*inspectorTool) ForgetEvents()                      {}
func (*inspectorTool) Rename(func(ecs.Entity) ecs.Entity) {}

// Inspect does nothing in a release.
func (h *Host) Inspect(ecs.Entity) {}

func (h *Host) updateTools()                {}
func (h *Host) drawTools(*Frame, toolAreas) {}
func (h *Host) drawOverlay(*Frame)          {}

func (h *Host) layOut(size geom.Vec) toolAreas { return toolAreas{game: geom.Rect{Max: size}} }

type toolAreas struct{ game geom.Rect }
