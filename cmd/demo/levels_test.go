package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
)

// Each level is 4 by 3 cells, with a wall of two cells between the hero at 0,0 and the cell 2,0.
const (
	wallTileset = `{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "none.png", "imagewidth": 16, "imageheight": 16}`
	jsonLevel   = `{"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "tilesets": [` + wallTileset + `], "layers": [
		{"type": "tilelayer", "name": "Rocks", "data": [0,1,0,0, 0,1,0,0, 0,0,0,0]},
		{"type": "objectgroup", "objects": [{"type": "hero", "x": 8, "y": 8}, {"type": "tree", "x": 56, "y": 8}]}]}`
	infiniteLevel = `{"orientation": "orthogonal", "infinite": true, "tilewidth": 16, "tileheight": 16, "tilesets": [` + wallTileset + `], "layers": [
		{"type": "tilelayer", "chunks": [{"x": -4, "y": -3, "width": 4, "height": 3, "data": [1,1,1,1, 1,1,1,1, 1,1,1,1]}]},
		{"type": "tilelayer", "name": "Rocks", "chunks": [{"x": -3, "y": -3, "width": 1, "height": 2, "data": [1,1]}]},
		{"type": "objectgroup", "objects": [{"type": "hero", "x": -56, "y": -40}, {"type": "tree", "x": -8, "y": -40}]}]}`
	ldtkLevel = `{"defs": {"layers": [{"uid": 1}, {"uid": 2, "intGridValues": [{"value": 1, "identifier": "rocks"}]}], "entities": [{"uid": 3}]},
		"levels": [{"pxWid": 64, "pxHei": 48, "layerInstances": [
		{"__type": "Entities", "__gridSize": 16, "layerDefUid": 1, "entityInstances": [
			{"__identifier": "Player", "iid": "a", "defUid": 3, "px": [8, 16], "__pivot": [0.5, 1], "width": 16, "height": 16},
			{"__identifier": "Tree", "iid": "b", "defUid": 3, "px": [48, 0], "__pivot": [0, 0], "width": 16, "height": 16}]},
		{"__type": "IntGrid", "__gridSize": 16, "layerDefUid": 2, "__cWid": 4, "__cHei": 3, "intGridCsv": [0,1,0,0, 0,1,0,0, 0,0,0,0]}]}]}`
)

func TestHeroWalksRoundAWallOnEveryKindOfLevel(t *testing.T) {
	for name, text := range map[string]string{
		"json": jsonLevel, "infinite": infiniteLevel, "ldtk": ldtkLevel, "isometric": strings.Replace(jsonLevel, "orthogonal", "isometric", 1),
	} {
		t.Run(name, func(t *testing.T) {
			level, save := writeTemp(t, name, text), filepath.Join(t.TempDir(), "save")
			open, _ := scripted(t, "1 walk 2 0", "-level", level, "-villagers", "0")
			round, s := scripted(t, "1 walk 2 0", "-level", level, "-villagers", "0", "-solid", "rocks", "-save", save)
			same(t, []any{strings.Contains(open, `"grid_length":2,`), strings.Contains(round, `"grid_length":6,`)}, "[true true]")
			same(t, []any{s.Hero.X, s.Hero.Y, s.Level.Width, s.Level.Height}, "[2.5 0.5 4 3]")
			_, loaded := headless(t, "", "-level", level, "-solid", "rocks", "-load", save, "-ticks", "0")
			same(t, loaded.Hash, s.Hash)
		})
	}
}

func TestHeroPlacedInAWallStartsBesideIt(t *testing.T) {
	level := writeTemp(t, "m.tmj", strings.Replace(jsonLevel, `"x": 8, "y": 8`, `"x": 24, "y": 24`, 1))
	_, s := headless(t, "", "-level", level, "-solid", "rocks", "-ticks", "0")
	same(t, geom.V(s.Hero.X, s.Hero.Y).Dist(geom.V(1.5, 1.5)), "1")
}
