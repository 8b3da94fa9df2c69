package level_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
)

var furnished = tmx(`<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="t.png" width="16" height="16"/></tileset>` +
	layer(`name="ground"`, 1, 0, 0, 0, 0, 0) + objects(`
<object id="1" class="chest" x="16" y="8" width="16" height="16">
<properties><property name="gold" type="int" value="5"/></properties>
</object>`))

func TestADigestFollowsWhatRulesReadAndNotHowTheFileIsWritten(t *testing.T) {
	digest := level.Digest(mustLoad(t, furnished))
	equal(t, "with other line ends", level.Digest(mustLoad(t, strings.ReplaceAll(furnished, "\n", "\r\n"))), digest)
	for _, change := range [][2]string{{`x="16"`, `x="17"`}, {`"chest"`, `"trap"`}, {`value="5"`, `value="6"`}, {"1,0,0", "0,1,0"}} {
		if level.Digest(mustLoad(t, strings.Replace(furnished, change[0], change[1], 1))) == digest {
			t.Errorf("changing %s to %s leaves the digest alone", change[0], change[1])
		}
	}
	if l := mustLoad(t, furnished); level.Digest(l, l) == digest {
		t.Error("a second level leaves the digest alone")
	}
}

func TestPropertiesGiveTextsColoursAndPoints(t *testing.T) {
	ps := level.Properties{
		{Name: "kind", Value: "Rocket"}, {Name: "tint", Value: "#80FF8000"}, {Name: "unset", Type: "color"},
		{Name: "goal", Members: level.Properties{{Name: "x", Value: "2.5"}, {Name: "y", Value: "-1"}}},
	}
	text, hasText := ps.Text("kind")
	tint, hasTint := ps.Color("tint")
	goal, hasGoal := ps.Point("goal")
	equal(t, "the text", text, "Rocket")
	equal(t, "the colour", tint, color.NRGBA{R: 255, G: 128, A: 128})
	equal(t, "the point", goal, geom.V(2.5, -1))
	equal(t, "all are there", hasText && hasTint && hasGoal, true)
	_, hasText = ps.Text("absent")
	_, hasTint = ps.Color("unset")
	_, isColour := ps.Color("kind")
	_, hasGoal = ps.Point("kind")
	equal(t, "one of the others is there", hasText || hasTint || isColour || hasGoal, false)
}
