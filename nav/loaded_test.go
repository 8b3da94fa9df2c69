package nav

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
)

// These tests fill in unexported fields, as a loader does.

func TestSavedFieldsKeepTheirNamesAndValues(t *testing.T) {
	g := NewGrid(65, 2)
	g.Fill(Footprint{63, 1, 2, 1}, true)
	got := fmt.Sprintf("%+v %#x %+v", *g, g.Stamp(), Beside(Footprint{1, 2, 3, 4}).OrNearest())
	const want = "{width:65 height:2 blocked:[0 0 9223372036854775808 1] checksum:10539341776421707928 covered:[] beneath:[] coverSum:0} " +
		"0x9e7d9c6538fa03bc {area:{X:1 Y:2 W:3 H:4} beside:true nearest:true}"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestValidateNamesTheDamage(t *testing.T) {
	for cause, g := range map[string]Grid{
		"each side":      {width: -1},
		"want 4":         {width: 65, height: 2, blocked: make([]uint64, 3)},
		"want 0":         {height: 2, blocked: make([]uint64, 1)},
		"end of row 1":   {width: 3, height: 2, blocked: []uint64{0, 8}, checksum: wordSum(1, 8)},
		"their checksum": {width: 3, height: 1, blocked: []uint64{1}},
		"covered cells":  {width: 3, height: 1, blocked: []uint64{0}, covered: []uint64{0}},
		"from 0 to 8192": {width: 1, height: MaxSize + 1, blocked: make([]uint64, MaxSize+1)},
	} {
		if err := g.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestGridsThatShareAStampCannotCrashAFinder(t *testing.T) {
	for i := range 16 {
		seen, forged := NewGrid(4, 1), NewGrid(4, 1)
		seen.write(0, uint64(i), true)
		forged.checksum = seen.checksum
		var finder Finder
		finder.Reachable(seen, geom.V(0, 0), To(Cell{3, 0}))
		_, res := finder.Search(forged, geom.V(0, 0), To(Cell{3, 0}).OrNearest(), nil)
		if res.Reached != (i == 0) {
			t.Errorf("cells %04b: %+v", i, res)
		}
	}
}

func TestValidateNamesTheDamageOfAMap(t *testing.T) {
	for cause, m := range map[string]Map{
		"too many":     {terrains: make([]Terrain, 256)},
		"not listed":   {rows: []string{"\x00\x01"}},
		"its checksum": {rows: []string{"\x01"}, terrains: []Terrain{{Name: "road"}}},
		"each side":    {cells: Grid{width: -1}},
		"cell size":    {cellSize: geom.V(1, 0)},
		"cut short":    {pieces: "\x04\x00"},
	} {
		if err := m.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}
