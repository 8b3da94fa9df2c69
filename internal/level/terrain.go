package level

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tickwork/tickwork/nav"
)

// Terrain returns a cell's letter in a .map: '.' or 'G' for ground, 'S' for
// swamp, 'T' for trees, 'W' for water, '@' or 'O' for walls. It returns 0 off
// the map and for any other kind of level.
func (l *Level) Terrain(c nav.Cell) byte {
	if l.letters == nil || !l.contains(c) {
		return 0
	}
	return l.letters[c.Y*l.Width+c.X]
}

// Terrains says which of up to 255 kinds of ground each cell has. The cell x, y is
// at y*Width+x, and holds 1 + the index of its kind, or 0 if it has none of them.
//
// In any letter case, a kind is a .map's letter; an IntGrid value's name, group or
// number; or what a tile or its layer has as its class, as a tag, as its property
// "terrain" or as the name of a true property. The top layer that gives a cell one of
// the kinds decides, hidden or not, so a flower on a swamp leaves it a swamp. A
// layer's Offset is left out. What blocks is in Grid, whatever its kind.
func (l *Level) Terrains(kinds ...string) []uint8 {
	if len(kinds) > math.MaxUint8 {
		panic("level: Terrains takes at most 255 kinds; leave out those that the rules treat alike")
	}
	kindOf := func(ps Properties, names ...string) uint8 {
		terrain := ps.find("terrain")
		return uint8(1 + slices.IndexFunc(kinds, func(kind string) bool {
			return kind != "" && (Is(terrain, kind) || among(kind, names) || ps.anyTrue([]string{kind}))
		}))
	}
	cells := make([]uint8, l.Width*l.Height)
	var ofLetter [math.MaxInt8]uint8
	for letter := range ofLetter {
		ofLetter[letter] = kindOf(nil, string(rune(letter)))
	}
	for i, letter := range l.letters {
		cells[i] = ofLetter[letter]
	}
	ofTile := map[*Tile]uint8{}
	for _, t := range l.Tiles {
		ofTile[t] = kindOf(t.Properties, append([]string{t.Class}, t.Tags...)...)
	}
	set := func(i int, kind uint8) { cells[i] = cmp.Or(kind, cells[i]) }
	for _, layer := range l.Layers {
		ofLayer := kindOf(layer.Properties, layer.Class)
		for _, run := range layer.loose { // for those under another tile
			for _, loose := range run.tiles {
				if c := nav.CellAt(loose.box.Center()); l.contains(c) {
					t, _ := l.unpackCell(loose.cell)
					set(c.Y*l.Width+c.X, ofTile[t])
				}
			}
		}
		for i, cell := range layer.cells {
			if cell != 0 {
				t, _ := l.unpackCell(cell)
				set(i, cmp.Or(ofTile[t], ofLayer))
			}
		}
		if layer.values == nil {
			continue
		}
		ofValue := make([]uint8, len(layer.values.Palette))
		for i, v := range layer.values.Palette[1:] {
			ofValue[i+1] = kindOf(nil, v.Name, v.Group, strconv.Itoa(v.Number))
		}
		for i := range cells {
			set(i, ofValue[layer.valueIndex(nav.Cell{X: i % l.Width, Y: i / l.Width})])
		}
	}
	return cells
}
