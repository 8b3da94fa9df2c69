package level_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

func TestWhatBlocksTheGrid(t *testing.T) {
	const solid = `<properties><property name="solid" type="bool" value="true"/></properties>`
	const open = ".... .... .... ...."
	wall := func(attrs, inside string) string {
		return objects(`<object class="COLLISION" ` + attrs + `>` + inside + `</object>`)
	}
	for name, c := range map[string]struct{ body, want string }{
		"nothing":               {layer("", 1) + objects(`<object width="32" height="32"/>`), open},
		"solid tile":            {layer("", 1, 2, 0x80000002), ".##. .... .... ...."},
		"hidden layer by name":  {layer(`name="Collision" visible="0"`, 1), "#... .... .... ...."},
		"layer by class":        {layer(`class="collision"`, 0, 1), ".#.. .... .... ...."},
		"solid group":           {"<group>" + solid + layer("", 1) + "</group>", "#... .... .... ...."},
		"solid as a string":     {`<group><properties><property name="Solid" value="TRUE"/></properties>` + layer("", 1) + "</group>", "#... .... .... ...."},
		"whole offset":          {layer(`name="collision" offsetx="32" offsety="16"`, 1, 0, 1), ".... ..#. .... ...."},
		"part offset":           {layer(`name="collision" offsetx="8" offsety="8"`, 1), "##.. ##.. .... ...."},
		"object layer offset":   {`<objectgroup name="collision" offsety="32"><object width="16" height="16"/></objectgroup>`, ".... .... #... ...."},
		"solid object":          {objects(`<object width="17" height="16">` + solid + `</object>`), "##.. .... .... ...."},
		"rounded edges":         {wall(`x="15.999" y="16.001" width="16.002" height="16"`, ""), ".... .#.. .... ...."},
		"partly off the map":    {wall(`x="-1e6" y="48" width="1e7" height="1e7"`, ""), ".... .... .... ####"},
		"off the map":           {wall(`x="-16" width="16" height="64"`, ""), open},
		"quarter turn":          {wall(`x="32" width="48" height="16" rotation="90"`, ""), ".#.. .#.. .#.. ...."},
		"diamond":               {wall(`x="32" width="45.2548" height="45.2548" rotation="45"`, ""), ".##. #### #### .##."},
		"ellipse":               {wall(`x="10" y="10" width="44" height="44"`, "<ellipse/>"), ".##. #### #### .##."},
		"circle in a cell":      {wall(`x="16" y="16" width="16" height="16"`, "<ellipse/>"), ".... .#.. .... ...."},
		"capsule":               {wall(`x="12" y="12" width="40" height="32"`, "<capsule/>"), ".##. #### #### ...."},
		"triangle":              {wall("", `<polygon points="0,0 64,64 0,64"/>`), "#... ##.. ###. ####"},
		"concave":               {wall("", `<polygon points="0,0 16,0 16,48 48,48 48,0 64,0 64,64 0,64"/>`), "#..# #..# #..# ####"},
		"polyline is open":      {wall(`x="8" y="8"`, `<polyline points="0,0 48,0 48,48"/>`), "#### ...# ...# ...#"},
		"line on a grid line":   {wall(`y="16"`, `<polyline points="0,0 48,0"/>`), ".... ###. .... ...."},
		"diagonal line":         {wall(`y="64"`, `<polyline points="0,0 64,-64"/>`), "...# ..#. .#.. #..."},
		"rectangle of no width": {wall(`x="16" height="32"`, ""), ".#.. .#.. .... ...."},
		"point":                 {wall(`x="32" y="20"`, "<point/>"), ".... ..#. .... ...."},
		"solid tile object":     {objects(`<object gid="2" x="16" y="32"/>`), ".... .#.. .... ...."},
		"tile object made open": {objects(`<object gid="2" y="16">` + strings.Replace(solid, "true", "false", 1) + `</object>`), open},
		"hero on solid layer":   {`<objectgroup name="collision"><object type="hero"/></objectgroup>`, "#... .... .... ...."},
		"tile's collision shape": {`<tileset firstgid="9"><tile id="0"><image source="a" width="16" height="16"/>` +
			objects(`<object type="collision"/>`) + `</tile></tileset>` + layer("", 9), "#... .... .... ...."},
	} {
		equal(t, name, picture(mustLoad(t, tmx(sheet+c.body))), c.want)
	}
}

func TestTurnedEllipseBlocksTheCellsItOverlaps(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		x, y, w, h, angle := rng.Float64()*160, rng.Float64()*80, 16+rng.Float64()*100, 16+rng.Float64()*100, rng.Float64()*360
		l := mustLoad(t, fmt.Sprintf(`<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="8"><objectgroup name="collision">
			<object x="%g" y="%g" width="%g" height="%g" rotation="%g"><ellipse/></object></objectgroup></map>`, x, y, w, h, angle))
		sin, cos := math.Sincos(angle * math.Pi / 180)
		for i := range 100 {
			cell, nearest := nav.Cell{X: i % 10, Y: i / 10}, math.Inf(1) // 1 is the ellipse's edge
			for s := range 17 * 17 {
				dx, dy := float64(cell.X*16+s%17)-x, float64(cell.Y*8)+float64(s/17)/2-y
				nearest = min(nearest, math.Hypot((dx*cos+dy*sin)/w*2-1, (dy*cos-dx*sin)/h*2-1))
			}
			if blocked := l.Grid.Blocked(cell); blocked && nearest > 1.03 || !blocked && nearest < .97 {
				t.Fatalf("ellipse %g,%g %gx%g at %g°: cell %v at %g radii, blocked %v", x, y, w, h, angle, cell, nearest, blocked)
			}
		}
	}
}

func TestObjectsAreMeasuredInCells(t *testing.T) {
	centred := strings.Replace(sheet, `firstgid="1"`, `firstgid="11" objectalignment="center"`, 1)
	l := mustLoad(t, tmx(sheet+centred+objects(`
		<object id="1" type="Hero" name="Ada" x="16" y="32" width="16" height="16"/>
		<object id="2" class="villager" name="Bo" gid="1073741825" x="32" y="16" width="32" height="16"/>
		<object id="3" gid="11" x="32" y="32" rotation="90" opacity="0.5" visible="0"/>
		<object id="4" x="16" y="8"><polygon points="0,0 -16,16 32,8"/></object>
		<object id="5" y="60"><text>Hello</text></object>`)))
	near(t, "hero", l.ObjectsOf("hero")[0].Center(), 1.5, 2.5)
	near(t, "villager", l.ObjectsOf("villager")[0].Center(), 3, .5)
	equal(t, "names", l.Objects[0].Name+l.Objects[1].Name, "AdaBo")
	equal(t, "flip", l.Objects[1].Flip, level.FlipY)
	turned := l.Objects[2]
	near(t, "turned corner", turned.Points[0], 2.5, 1.5)
	equal(t, "own look", fmt.Sprint(turned.Visible, turned.Opacity), "false 0.5")
	near(t, "polygon position", l.Objects[3].Pos, 0, .5)
	near(t, "polygon size", l.Objects[3].Size, 3, 1)
	equal(t, "text", l.Objects[4].Text, "Hello")
	var order string
	for _, o := range l.Layers[0].Objects {
		order += fmt.Sprint(o.ID)
	}
	equal(t, "drawing order", order, "42135")
	equal(t, "first in manual order", mustLoad(t, tmx(`<objectgroup draworder="index"><object id="1" y="9"/><object id="2"/></objectgroup>`)).Layers[0].Objects[0].ID, 1)
}

func TestTemplatesAreMergedInsideGroupsToo(t *testing.T) {
	l := mustLoad(t, tmx(sheet+"<group>"+objects(`
		<object template="../t/tree.tx" y="32"/>
		<object template="../t/tree.tx" name="" class="oak" gid="1" width="48" y="32"><properties>
		 <property name="wood" type="int" value="9"/>
		 <property name="loot" type="class"><properties><property name="b" value="3"/></properties></property>
		</properties></object>
		<object template="../t/pond.tx" x="48"/>`)+"</group>"),
		"t/set.tsx", strings.Replace(sheet, `name="sheet"`, `name="other"`, 1),
		"t/pond.tx", `<template><object type="collision" width="16" height="16"><ellipse/></object></template>`,
		"t/tree.tx", `<template><tileset firstgid="5" source="set.tsx"/><object name="elm" gid="6" width="16" height="32"><properties>
		 <property name="wood" type="int" value="5"/><property name="sound" type="file" value="chop.ogg"/>
		 <property name="loot" type="class"><properties><property name="a" value="1"/><property name="b" value="2"/></properties></property>
		</properties></object></template>`)
	describe := func(o *level.Object) string {
		wood, _ := o.Properties.Int("wood")
		loot, _ := o.Properties.Get("loot")
		sound, _ := o.Properties.Get("sound")
		return strings.TrimSpace(fmt.Sprintln(o.Name, o.Class, o.Tile.Tileset, o.Size.X, o.Size.Y, wood, sound.Value, loot.Members))
	}
	equal(t, "plain instance", describe(l.Objects[0]), "elm rock other 1 2 5 t/chop.ogg [{a string 1 []} {b string 2 []}]")
	equal(t, "changed instance", describe(l.Objects[1]), "oak sheet 3 2 9 t/chop.ogg [{b string 3 []}]")
	equal(t, "shape", l.Objects[2].Shape, level.Ellipse)
	equal(t, "grid", picture(l), "#..# #... .... ....")
}

func TestPropertiesTellAbsentFromZero(t *testing.T) {
	ps := mustLoad(t, tmx(`<properties><property name="f" type="float" value="1.5"/><property name="b" type="bool" value="false"/>
		<property name="s">two
lines</property><property name="l" type="list"><item type="int" value="4"/></property></properties>`)).Properties
	equal(t, "float", fmt.Sprint(ps.Float("f")), "1.5 true")
	equal(t, "float as int", fmt.Sprint(ps.Int("f")), "0 false")
	equal(t, "bool", fmt.Sprint(ps.Bool("b")), "false true")
	equal(t, "absent", fmt.Sprint(ps.Float("none")), "0 false")
	equal(t, "lines", ps[2].Value, "two\nlines")
	equal(t, "list", fmt.Sprint(ps[3].Members), "[{ int 4 []}]")
}
