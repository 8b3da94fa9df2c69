// Package view gives the game of package adopted a view type.
package view

import (
	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/cmd/tickvet/internal/check/testdata/adopted"
	"github.com/tickwork/tickwork/ecs"
)

func Plugin(w *ecs.World) {
	adopted.Plugin(w)
	w.Use(ecs.AdoptView(donburi.NewComponentType[*int](), "image")) // want `own query at adopted.go:15.*NewDonburiQuery`
}
