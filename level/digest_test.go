package level_test

import (
	"image"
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
</object>
<object id="2" gid="1" x="32" y="32" width="20" height="16"/>`))

func TestADigestFollowsWhatRulesReadAndNotHowTheFileIsWritten(t *testing.T) {
	digest := level.Digest(mustLoad(t, furnished))
	equal(t, "with other line ends", level.Digest(mustLoad(t, strings.ReplaceAll(furnished, "\n", "\r\n"))), digest)
	art := encodePNG(t, image.NewRGBA(image.Rect(0, 0, 48, 48)))
	equal(t, "with a picture of another size", level.Digest(mustLoad(t, furnished, "maps/t.png", art)), digest)
	for _, change := range []struct{ text, from, to string }{
		{furnished, `x="16"`, `x="17"`},
		{furnished, `"chest"`, `"trap"`},
		{furnished, `value="5"`, `value="6"`},
		{furnished, "1,0,0", "0,1,0"},
		{furnished, "</object>", "<ellipse/></object>"},
		{furnished, `width="20"`, `width="21"`},
		{furnished, `name="ground"`, `name="ground" offsetx="4"`},
		{furnished, `id="2"`, `id="2" visible="0"`},
		{cave, "[1,0,2,3,", "[1,2,0,3,"},
		{cave, `"src": [0, 0]`, `"src": [8, 0]`}, // under another tile
		{cave, `"px": [35, 0]`, `"px": [36, 0]`}, // within its cell
	} {
		changed := strings.Replace(change.text, change.from, change.to, 1)
		if level.Digest(mustLoad(t, changed)) == level.Digest(mustLoad(t, change.text)) {
			t.Errorf("changing %s to %s leaves the digest alone", change.from, change.to)
		}
	}
	if l := mustLoad(t, furnished); level.Digest(l, l) == digest {
		t.Error("a second level leaves the digest alone")
	}
}

func TestADigestIsTheSameOnEveryPlatform(t *testing.T) {
	turned := strings.NewReplacer(`class="chest"`, `class="solid" rotation="33.3"`, `id="2"`, `id="2" rotation="-71"`, "</object>", "<ellipse/></object>").Replace(furnished)
	isometric := strings.Replace(turned, "orthogonal", "isometric", 1)
	equal(t, "the digest", level.Digest(mustLoad(t, turned), mustLoad(t, isometric), mustLoad(t, cave)), "2a7aa562c76a49ea")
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
