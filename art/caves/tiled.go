package main

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
)

const (
	xmlHeader = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	columns   = 24 // of a tileset's picture
	lightSize = 8  // cells
)

// A tileset collects the different tiles that pictures are cut into.
type tileset struct {
	tiles []canvas
	ids   map[string]int
	xml   strings.Builder // of the tiles that are more than a picture
}

// collision is what Tiled stores for a tile of each ground.
var collision = map[ground]string{
	rock:    ` type="collision">`,
	plank:   ` type="oneway">`,
	rising:  `><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>`,
	falling: `><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup>`,
}

// gid returns a tile's number in the map, adding it if it is new. An empty tile is 0.
func (t *tileset) gid(tile canvas, xml string) int {
	if len(bytes.Trim(tile.Pix, "\x00")) == 0 {
		return 0
	}
	key := xml + string(tile.Pix)
	id, known := t.ids[key]
	if !known {
		id = len(t.tiles)
		t.ids[key], t.tiles = id, append(t.tiles, tile)
		if xml != "" {
			fmt.Fprintf(&t.xml, " <tile id=\"%d\"%s</tile>\n", id, xml)
		}
	}
	return 1 + len(lightInks) + id
}

func (out files) addTileset(name string, size int, tiles []canvas, xml string) {
	across := min(columns, len(tiles))
	sheet := newCanvas(across*size, (len(tiles)+across-1)/across*size)
	for i, tile := range tiles {
		sheet.draw(i%across*size, i/across*size, tile)
	}
	out[name+".png"] = sheet.png()
	out[name+".tsx"] = fmt.Appendf(nil, xmlHeader+`<tileset version="1.10" name="%s" tilewidth="%d" tileheight="%[2]d" tilecount="%d" columns="%d">
 <image source="%[1]s.png" width="%[5]d" height="%d"/>
%s</tileset>
`, name, size, across*sheet.h/size, across, sheet.w, sheet.h, xml)
}

func (out files) addLights() {
	var tiles []canvas
	for i, k := range lightInks {
		tiles = append(tiles, glow(lightSize*cell/min(i+1, 2), k, []float64{.36, .22, .22}[i]).centred(lightSize*cell, lightSize*cell))
	}
	out.addTileset("lights", lightSize*cell, tiles, "")
}

// addWorld adds the maps, and the Tiled world that lists them.
func (out files) addWorld(caves ...*cave) {
	var maps []object
	y := 0
	for _, c := range caves {
		out.addMap(c)
		maps = append(maps, object{"fileName": c.name + ".tmx", "x": 0, "y": y, "width": c.w * cell, "height": c.h * cell})
		y += c.h * cell
	}
	out.addJSON("caves.world", object{"type": "world", "maps": maps})
}

// A mapWriter writes a map's layers, and numbers them and their objects.
type mapWriter struct {
	strings.Builder
	*cave
	layers, objects int
}

func (out files) addMap(c *cave) {
	m, set := &mapWriter{cave: c}, &tileset{ids: map[string]int{}}
	out[c.name+"-far.png"], out[c.name+"-near.png"] = c.paintBackdrop(true).png(), c.paintBackdrop(false).png()
	m.imageLayer("far", .3)
	m.imageLayer("near", .6)

	flames, animation := lantern(), "><animation>"
	for _, frame := range flames {
		animation += fmt.Sprintf(`<frame tileid="%d" duration="130"/>`, len(set.tiles))
		set.gid(frame, "")
	}
	flame := set.gid(flames[0], animation+"</animation>")
	decor, lights := c.paintDecor()
	m.tileLayer("decor", func(x, y int) int {
		if slices.Contains(c.flames, [2]int{x, y}) {
			return flame
		}
		return set.gid(decor.crop(x*cell, y*cell, cell, cell), "")
	})
	m.objectLayer("things", "", func() {
		for _, t := range c.things {
			m.thing(t)
		}
	})
	stone := c.paintRock()
	m.tileLayer("rock", func(x, y int) int { return set.gid(stone.crop(x*cell, y*cell, cell, cell), collision[c.at(x, y)]) })
	m.objectLayer("lights", ` mode="add"`, func() {
		for _, l := range lights {
			m.object(fmt.Sprintf(`gid="%d"`, 1+l.kind), thing{x: l.x - lightSize/2, y: l.y + lightSize/2, w: lightSize, h: lightSize}, "")
		}
	})

	out.addTileset(c.name, cell, set.tiles, set.xml.String())
	out[c.name+".tmx"] = fmt.Appendf(nil, xmlHeader+`<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" tileheight="16" infinite="0" backgroundcolor="#%x" nextlayerid="%d" nextobjectid="%d">
 <tileset firstgid="1" source="lights.tsx"/>
 <tileset firstgid="%d" source="%s.tsx"/>
%s</map>
`, c.w, c.h, []byte{c.deep.R, c.deep.G, c.deep.B}, m.layers+1, m.objects+1, 1+len(lightInks), c.name, m.String())
}

func (m *mapWriter) openLayer(element, name, attributes string) {
	m.layers++
	fmt.Fprintf(&m.Builder, " <%s id=\"%d\" name=%q%s>\n", element, m.layers, name, attributes)
}

func (m *mapWriter) imageLayer(name string, parallax float64) {
	m.openLayer("imagelayer", name, fmt.Sprintf(` parallaxx="%g" repeatx="1"`, parallax))
	fmt.Fprintf(&m.Builder, "  <image source=\"%s-%s.png\"/>\n </imagelayer>\n", m.name, name)
}

func (m *mapWriter) tileLayer(name string, gid func(x, y int) int) {
	m.openLayer("layer", name, fmt.Sprintf(` width="%d" height="%d"`, m.w, m.h))
	rows := make([]string, m.h)
	for y := range rows {
		row := make([]string, m.w)
		for x := range row {
			row[x] = strconv.Itoa(gid(x, y))
		}
		rows[y] = strings.Join(row, ",")
	}
	fmt.Fprintf(&m.Builder, "  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n", strings.Join(rows, ",\n"))
}

func (m *mapWriter) objectLayer(name, attributes string, objects func()) {
	m.openLayer("objectgroup", name, attributes)
	objects()
	m.WriteString(" </objectgroup>\n")
}

func (m *mapWriter) thing(t thing) {
	inside := ""
	if t.right != 0 || t.down != 0 {
		inside = fmt.Sprintf(`<properties><property name="down" type="float" value="%g"/><property name="right" type="float" value="%g"/></properties>`, t.down, t.right)
	}
	if t.text != "" {
		inside = `<text pixelsize="8" color="#ffd66e" halign="center">` + html.EscapeString(t.text) + "</text>"
	}
	m.object(fmt.Sprintf("name=%q type=%q", t.name, t.class), t, inside)
}

func (m *mapWriter) object(attributes string, t thing, inside string) {
	m.objects++
	fmt.Fprintf(&m.Builder, "  <object id=\"%d\" %s x=\"%.0f\" y=\"%.0f\" width=\"%g\" height=\"%g\">%s</object>\n",
		m.objects, attributes, t.x*cell, t.y*cell, t.w*cell, t.h*cell, inside)
}
