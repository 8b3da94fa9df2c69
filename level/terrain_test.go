package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestTerrainsComeFromTilesAndLayersAndTheTopOneDecides(t *testing.T) {
	property := func(name, value string) string {
		return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
	}
	set := `<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a" width="96" height="16"/><tile id="0" type="Swamp"/>
		<tile id="1">` + property("Terrain", "road") + `</tile><tile id="2">` + property("swamp", "true") + `</tile>
		<tile id="3">` + property("swamp", "false") + `</tile><tile id="4" type="flower"/></tileset>`
	l := mustLoad(t, tmx(set+layer("", 1, 2, 3, 4, 1, 1)+layer(`visible="0"`, 0, 0, 0, 0, 5, 2)+layer(`class="road"`, 0, 0, 0, 0, 0, 0, 6, 1)))
	assert.Equal(t, l.Terrains("swamp", "road", "")[:9], []uint8{1, 2, 1, 0, 1, 2, 2, 1, 0})
	assert.Equal(t, l.Terrains(), make([]uint8, 16))
}

func TestTerrainsComeFromIntGridsTagsAndLetters(t *testing.T) {
	assert.Equal(t, mustLoad(t, cave).Terrains("walls", "Water", "9", "spike", "0"), []uint8{1, 0, 2, 0, 0, 4, 3, 1})
	covered := strings.NewReplacer(`"src": [0, 0]`, `"src": [8, 8]`, `"src": [8, 8]`, `"src": [0, 0]`).Replace(cave)
	assert.Equal(t, mustLoad(t, covered).Terrains("spike"), []uint8{0, 0, 0, 0, 0, 1, 0, 0})
	assert.Equal(t, mustLoad(t, "height 1\nwidth 4\nmap\n.SWG").Terrains("s", "W", "."), []uint8{3, 1, 2, 0})
}
