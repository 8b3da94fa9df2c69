package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
)

func TestNeighborAtCarriesAPositionIntoTheNextRoom(t *testing.T) {
	through := func(l *level.Level, x, y float64) string {
		next, at := l.NeighborAt(geom.V(x, y))
		if next == nil {
			return "none"
		}
		return fmt.Sprint(next.Name, at)
	}
	rooms := loadWith(t, level.Loader{}, "m", `{"maps": [{"fileName": "a"}, {"fileName": "fine", "x": 64, "y": 16}, {"fileName": "b", "y": -64}]}`,
		"a", tmx(""), "b", tmx(""), "fine", strings.ReplaceAll(tmx(""), `"16"`, `"8"`))
	equal(t, "east", through(rooms[0], 4.25, 1.5), "fine{0.5 1}")
	equal(t, "back", through(rooms[1], -.5, 1), "a{3.75 1.5}")
	equal(t, "north", through(rooms[0], 1, -.5), "b{1 3.5}")
	equal(t, "past the neighbour's corner", through(rooms[0], 4.25, .5), "none")

	equal(t, "another storey", through(mustLoad(t, cave), 4.5, 2.5), "none")
	equal(t, "LDtk", through(mustLoad(t, strings.Replace(cave, `"worldDepth": 1,`, "", 1)), 4.5, 2.5), "Hall{0.5 0.5}")
}
