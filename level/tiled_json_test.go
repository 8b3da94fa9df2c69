package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/level"
)

// tmj returns a map of 4 by 4 cells of 16 pixels whose further members start on line 2.
func tmj(members string) string {
	return `{"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16,` + "\n" + members + "\n}"
}

// The two forms of one map, tileset and template, each with all that the other has.
const (
	richXML = `<map orientation="orthogonal" renderorder="left-up" class="cave" width="2" height="2" tilewidth="16" tileheight="16" backgroundcolor="#102030">
 <properties>
  <property name="s">two
"lines"é</property><property name="n" type="int" value="-3"/><property name="f" type="float" value="1.5"/>
  <property name="music" type="file" value="../a.ogg"/><property name="biome" propertytype="Biome" value="swamp"/>
  <property name="stats" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="5"/>
   <property name="in" type="class"><properties><property name="on" type="bool" value="true"/></properties></property></properties></property>
  <property name="l" type="list"><item type="object" value="2"/><item value="x"/></property>
 </properties>
 <tileset firstgid="1" source="set"/>
 <group name="g" offsetx="3" opacity="0.3" tintcolor="#ff8000" parallaxx="0.5">
  <layer name="ground" mode="add"><data encoding="csv">1,2,0,2147483649</data></layer>
  <imagelayer name="sky" repeatx="1" visible="0"><image source="sky.png"/></imagelayer>
 </group>
 <layer name="collision"><data encoding="base64">AAAAAAAAAAABAAAAAAAAAA==</data></layer>
 <objectgroup name="things" draworder="index">
  <object id="1" template="thing" x="5.25" y="30"/><object id="2" type="pond" width="9" height="4" rotation="30"><ellipse/></object>
  <object id="3"><polygon points="0,0 1.5,2 -3,4"/></object><object id="4"><polyline points="0,0 1,2"/></object>
  <object id="5" x="1"><point/></object><object id="6" width="8" height="4"><capsule/></object><object id="7"><text>Hi</text></object>
 </objectgroup>
</map>`
	richJSON = `{"orientation": "orthogonal", "renderorder": "left-up", "class": "cave", "width": 2.0, "height": 2, "tilewidth": 16, "tileheight": 16,
 "backgroundcolor": "#102030", "type": "map", "version": 1.2, "infinite": false,
 "properties": [
  {"name": "s", "type": "string", "value": "two\n\"lines\"\u00e9"}, {"name": "n", "type": "int", "value": -3}, {"name": "f", "type": "float", "value": 1.5},
  {"name": "music", "type": "file", "value": "..\/a.ogg"}, {"name": "biome", "type": "string", "propertytype": "Biome", "value": "swamp"},
  {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 5, "in": {"on": true}}},
  {"name": "l", "type": "list", "value": [{"type": "object", "value": 2}, {"type": "string", "value": "x"}]}],
 "layers": [
  {"type": "group", "name": "g", "offsetx": 3, "opacity": 0.3, "tintcolor": "#ff8000", "parallaxx": 0.5, "layers": [
   {"type": "tilelayer", "name": "ground", "mode": "add", "x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 2
    , 0, 2147483649]},
   {"type": "imagelayer", "name": "sky", "repeatx": true, "visible": false, "image": "sky.png"}]},
  {"type": "tilelayer", "name": "collision", "encoding": "base64", "compression": "", "data": "AAAAAAAAAAABAAAAAAAAAA=="},
  {"type": "objectgroup", "name": "things", "draworder": "index", "objects": [
   {"id": 1, "template": "thing", "x": 5.25, "y": 30}, {"id": 2, "type": "pond", "width": 9, "height": 4, "rotation": 30, "ellipse": true},
   {"id": 3, "polygon": [{"x": 0, "y": 0}, {"x": 1.5, "y": 2}, {"x": -3, "y": 4}]}, {"id": 4, "polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 2}]},
   {"id": 5, "x": 1, "point": true, "ellipse": false}, {"id": 6, "width": 8, "height": 4, "capsule": true}, {"id": 7, "text": {"text": "Hi", "wrap": true}}]}],
 "tilesets": [{"firstgid": 1, "source": "set"}]}`
	setXML = `<tileset name="set" tilewidth="16" tileheight="16" margin="1" spacing="2" objectalignment="top"><tileoffset x="1" y="2"/>
 <properties><property name="p" value="q"/></properties><image source="a.png" width="54" height="36"/>
 <tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties>
  <objectgroup><object id="1" width="8" height="4"/></objectgroup><animation><frame tileid="2" duration="50"/></animation></tile></tileset>`
	setJSONStart = `{"name": "set", "tilewidth": 16, "tileheight": 16, "margin": 1, "spacing": 2, "objectalignment": "top", "tileoffset": {"x": 1, "y": 2},
 "image": "a.png", "imagewidth": 54, "imageheight": 36, `
	rockJSON = `"type": "rock", "objectgroup": {"objects": [{"id": 1, "width": 8, "height": 4}]}, "animation": [{"tileid": 2, "duration": 50}]`
	setJSON  = setJSONStart + `"properties": [{"name": "p", "type": "string", "value": "q"}],
 "tiles": [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": true}], ` + rockJSON + `}]}`
	oldSetJSON = setJSONStart + `"properties": {"p": "q"}, "tiles": {"1": {` + rockJSON + `}},
 "tileproperties": {"1": {"solid": true}}, "tilepropertytypes": {"1": {"solid": "bool"}}}`
	thingXML  = `<template><tileset firstgid="7" source="set"/><object name="thing" gid="8" width="8" height="8"/></template>`
	thingJSON = `{"type": "template", "tileset": {"firstgid": 7, "source": "set"}, "object": {"name": "thing", "gid": 8, "width": 8, "height": 8}}`
)

func TestXMLAndJSONMixFreelyAndGiveEqualLevels(t *testing.T) {
	want := mustLoad(t, richXML, "maps/set", setXML, "maps/thing", thingXML)
	equal(t, "objects and tiles", fmt.Sprint(len(want.Objects), want.TileCount(), len(want.Tiles)), "7 4 3")
	for i, text := range []string{richXML, richJSON} {
		for j, set := range []string{setXML, setJSON, oldSetJSON} {
			for k, thing := range []string{thingXML, thingJSON} {
				sameLevel(t, fmt.Sprint("forms ", i, j, k), mustLoad(t, text, "maps/set", set, "maps/thing", thing), want)
			}
		}
	}
	reordered := strings.Replace(richJSON, `"hp": 5, "in": {"on": true}`, `"in": {"on": true}, "hp": 5`, 1)
	for name, text := range savedOtherwise(reordered) {
		sameLevel(t, name, mustLoad(t, text, "maps/set", setJSON, "maps/thing", thingJSON), want)
	}
}

func TestBadJSONMapNamesLineAndCause(t *testing.T) {
	layer := func(members string) string { return tmj(`"layers": [{"type": "tilelayer", ` + members + `}]`) }
	for _, c := range []struct{ text, where, cause string }{
		{tmj(`"layers": [],`), ":3", "bad JSON"},
		{tmj(`"layers": [`)[:100], ":2", "bad JSON"},
		{tmj("\"class\": \"caf\xe9\""), ":2", "not UTF-8"},
		{tmj(`"layers": 3`), ":2", `"layers" is a JSON number; want an array`},
		{tmj(`"layers": [{}]`), ":2", "unknown kind of layer"},
		{tmj(`"layers": [{"type": "sound"}]`), ":2", `unknown kind of layer "sound"`},
		{tmj(`"layers": ` + strings.Repeat(`[{"type": "group", "layers": `, 200) + "[]" + strings.Repeat("}]", 200)), ":2", "nested"},
		{tmj(`"properties": [{"name": "n", "type": "int", "value": "x"}]`), ":2", "not a valid int"},
		{tmj(`"properties": [{"name": "n", "type": "string", "value": {}}]`), ":2", `want a value of type "string"`},
		{tmj(`"layers": [{"type": "objectgroup", "objects": [{"polygon": [{"x": 1}]}]}]`), ":2", `"y" is missing`},
		{layer(`"name": "a"`), ":2", "has 0 cells"},
		{layer(`"data": [0]`), ":2", "has 1 cells but the map has 16"},
		{layer("\"data\": [0,\n\n-1]"), ":4", "not a tile number"},
		{layer(`"data": [null]`), ":2", "not a tile number"},
		{layer(`"data": "AAAA"`), ":2", "want an array"},
		{layer(`"opacity": "half"`), ":2", `"opacity" is "half"`},
		{tmj("\"layers\": [{},\n0]"), ":3", "want an object"},
		{tmj(`"properties": {"a": ` + strings.Repeat(`{"a": `, 200) + "1" + strings.Repeat("}", 201)), ":2", "nested"},
		{tmj(`"layers": [` + strings.Repeat("{},", 1<<20) + "{}]"), ":1", "limit of 1048576 elements"},
		{`{"layerInstances": []}`, "", "give the .ldtk file"},
	} {
		_, err := load(c.text)
		wantError(t, err, "maps/m"+c.where+": ", c.cause)
	}
}

const project = `{"folders": ["."], "propertyTypes": [
 {"name": "Guard", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true},
  {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 20}}]},
 {"name": "Mood", "type": "enum", "values": ["calm", "wild"]},
 {"name": "Stats", "type": "class", "members": [{"name": "hp", "type": "int", "value": 10}, {"name": "speed", "type": "float", "value": 2},
  {"name": "cry", "type": "file", "value": "cry.ogg"}, {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"}]}]}`

func TestProjectGivesClassesTheirDefaults(t *testing.T) {
	text := tmj(`"layers": [{"type": "objectgroup", "objects": [{"type": "Guard", "width": 16, "height": 16},
		{"type": "Guard", "x": 16, "width": 16, "height": 16, "properties": [{"name": "solid", "type": "bool", "value": false},
		{"name": "stats", "type": "class", "propertytype": "Stats", "value": {"speed": 3, "cry": "b.ogg", "mood": "wild"}}]}]}]`)
	l := loadWith(t, level.Loader{TiledProject: "game.tiled-project"}, "maps/m", text, "game.tiled-project", project)[0]
	equal(t, "grid", picture(l), "#... .... .... ....")
	equal(t, "defaults", fmt.Sprint(l.Objects[0].Properties[1].Members), "[{hp int 20 []} {speed float 2 []} {cry file cry.ogg []} {mood string calm [] Mood}]")
	equal(t, "changed", fmt.Sprint(l.Objects[1].Properties[1].Members), "[{hp int 10 []} {speed float 3 []} {cry file maps/b.ogg []} {mood string wild [] Mood}]")
	equal(t, "grid with no project", picture(mustLoad(t, text)), ".... .... .... ....")

	doubling := `{"propertyTypes": [{"name": "0", "type": "class"}`
	for i := range 60 {
		doubling += fmt.Sprintf(`,{"name": "%d", "type": "class", "members": [{"name": "a", "type": "class", "propertyType": "%d", "value": {}},
			{"name": "b", "type": "class", "propertyType": "%[2]d", "value": {}}]}`, i+1, i)
	}
	for cause, bad := range map[string]string{
		"of its own class": strings.Replace(project, `"propertyType": "Stats"`, `"propertyType": "Guard"`, 1),
		"too complex":      doubling + "]}",
		"found <tileset>":  setJSON,
	} {
		_, err := level.Loader{TiledProject: "p"}.Load(filesOf("m", text, "p", bad), "m")
		wantError(t, err, "m:1: project p:", cause)
	}
}

func TestPropertiesKeepLinksCustomTypesAndReferences(t *testing.T) {
	l := mustLoad(t, tmx(`<properties><property name="a" type="file" value="https://example.org/a.ogg"/><property name="b" type="file" value="C:/art/a.png"/>
		<property name="c" propertytype="Biome" value="swamp"/><property name="d" type="object" value="7"/><property name="e" type="object" value="0"/></properties>`+
		objects(`<object/><object id="7" type=" Door"/>`)))
	ps := l.Properties
	equal(t, "values", fmt.Sprint(ps[0].Value, " ", ps[1].Value, " ", ps[2].CustomType), "https://example.org/a.ogg C:/art/a.png Biome")
	equal(t, "target", l.Target(ps[3]), l.ObjectsOf("door")[0])
	equal(t, "no target", l.Target(ps[4]), nil)
}

func TestWorldPlacesItsMapsAndFindsNeighbors(t *testing.T) {
	files := []string{
		"w/land.world", `{"type": "world", "maps": [{"fileName": "../start.tmx", "x": -64, "y": 0}, {"fileName": "far.tmx", "x": 1000}],
			"patterns": [{"regexp": "p-(\\d+)_(\\d+)", "multiplierX": 64, "multiplierY": 64, "offsetY": -64}]}`,
		"start.tmx", tmx(""), "w/p-0_0.tmj", tmj(`"layers": []`), "w/p-0_1.tmx", tmx(""), "w/p-0_1.tmx.bak", "",
		"w/far.tmx", infinite("orthogonal", sheet+`<layer><data encoding="csv"><chunk x="-2" y="1" width="1" height="1">1</chunk></data></layer>`),
	}
	equal(t, "world", places(loadWith(t, level.Loader{}, files...)),
		"land start (-64,0) ne:p-0_0 e:p-0_1; land far (968,16); land p-0_0 (0,-64) sw:start s:p-0_1; land p-0_1 (0,0) w:start n:p-0_0")
	l, err := level.Load(filesOf(files...), files[0])
	if err != nil || l.Name != "start" {
		t.Errorf("Load gave %v, %v; want the first map", l, err)
	}
	for text, cause := range map[string]string{
		`{"maps": []}`:                           "has no maps",
		`{"maps": [{"fileName": "none"}]}`:       "map maps/none: file does not exist",
		`{"maps": [{"fileName": "m"}]}`:          "map maps/m:1: the JSON is no Tiled map",
		`{"maps": [{"fileName": "a\nb"}]}`:       "control character",
		`{"patterns": [{"regexp": "(a)"}]}`:      "two groups",
		`{"patterns": [{"regexp": "(a)(.)"}]}`:   "gives no place",
		`{"maps": [{"fileName": "m", "x": ""}]}`: "want a whole number",
	} {
		_, err := load(text, "maps/a1.tmx", tmx(""))
		wantError(t, err, "maps/m:1: ", cause)
	}
}

func places(levels []*level.Level) string {
	var all []string
	for _, l := range levels {
		text := fmt.Sprint(l.World, " ", l.Name, " ", l.Place)
		for _, n := range l.Neighbors {
			text += " " + n.Side + ":" + n.Level.Name
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}
