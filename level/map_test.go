package level_test

import (
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
)

func firstRow(m *nav.Map) (row []nav.Terrain) {
	for x := range m.Width() {
		row = append(row, m.At(nav.Cell{X: x}))
	}
	return row
}

func TestAMapGivesATerrainThatIsItselfSolidItsOwnStops(t *testing.T) {
	wall, water, swamp := nav.Terrain{Stops: nav.Everything}, nav.Terrain{Name: "W", Stops: nav.Walkers}, nav.Terrain{Name: "s"}
	l := mustLoad(t, "height 1\nwidth 4\nmap\n.SWT")
	assert.Equal(t, firstRow(l.Map()), []nav.Terrain{{}, {}, wall, wall})
	assert.Equal(t, firstRow(l.Map(water, swamp)), []nav.Terrain{{}, swamp, water, wall})
}

func TestAWallOnARoadStaysAWallAndAShapeStopsBodiesByItsOutline(t *testing.T) {
	set := `<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a" width="32" height="16"/><tile id="0" type="road"/></tileset>`
	rock := `<objectgroup name="collision"><object id="1" x="36" y="4" width="8" height="8"/></objectgroup>`
	road := nav.Terrain{Name: "road"}
	m := mustLoad(t, tmx(set+layer("", 1, 1, 1)+layer(`class="collision"`, 0, 2)+rock)).Map(road)
	assert.Equal(t, firstRow(m)[:3], []nav.Terrain{road, {Stops: nav.Everything}, {Stops: nav.Walkers | nav.Sight}})
	var first []geom.Vec
	m.Pieces(func(corners []geom.Vec, _ bool) { first = append(first, corners[0]) })
	assert.Equal(t, first, []geom.Vec{{X: 2.25, Y: .25}})
}

func TestALevelWithOtherNeighboursGivesNoMap(t *testing.T) {
	l := mustLoad(t, strings.Replace(tmx(""), `"orthogonal"`, `"staggered" staggeraxis="y" staggerindex="odd"`, 1))
	assert.Panics(t, "staggered", func() { l.Map() })
}
