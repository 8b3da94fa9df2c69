package main

import (
	"bytes"
	"fmt"
	"strings"
)

const (
	tilesetColumns = 16
	waterFrameMS   = 280
)

type tile struct {
	picture *canvas
	class   string
	solid   bool
	frames  []int
}

// A surface has a tile for every reduced mask.
type surface struct {
	name  string
	tiles map[mask]int
}

// A block is a rectangle of tiles that form one picture.
type block struct{ first, w, h int }

func (b block) tile(x, y int) int { return b.first + y*tilesetColumns + x }

// A tileset is indexed by Tiled's tile ids.
type tileset struct {
	tiles    []tile
	blocks   map[string]block
	surfaces []surface
}

// reserve finds the first free rectangle of w by h tiles.
func (t *tileset) reserve(w, h int) block {
	for b := (block{0, w, h}); ; b.first++ {
		for len(t.tiles) <= b.tile(w-1, h-1) {
			t.tiles = append(t.tiles, make([]tile, tilesetColumns)...)
		}
		free := b.first%tilesetColumns+w <= tilesetColumns
		for i := 0; free && i < w*h; i++ {
			free = t.tiles[b.tile(i%w, i/w)].picture == nil
		}
		if free {
			return b
		}
	}
}

// add cuts a picture into tiles and returns the first one's id. A name, if
// given, becomes that tile's class.
func (t *tileset) add(name string, solid bool, picture *canvas) int {
	b := t.reserve(picture.w/cell, picture.h/cell)
	for i := range b.w * b.h {
		x, y := i%b.w, i/b.w
		t.tiles[b.tile(x, y)] = tile{picture: picture.crop(x*cell, y*cell, cell, cell), solid: solid}
	}
	if name != "" {
		t.tiles[b.first].class, t.blocks[name] = name, b
	}
	return b.first
}

// addSurface adds the tiles that draw returns for each mask, animated if frames is above 1.
func (t *tileset) addSurface(name string, solid bool, frames int, draw func(m mask, frame int) *canvas) {
	s := surface{name, map[mask]int{}}
	for _, m := range masks() {
		s.tiles[m] = t.addAnimated("", solid, frames, func(frame int) *canvas { return draw(m, frame) })
	}
	t.surfaces = append(t.surfaces, s)
}

// classify gives a class to every tile of some surfaces.
func (t *tileset) classify(class string, surfaces ...string) {
	for _, name := range surfaces {
		for _, m := range masks() {
			t.tiles[t.surfaceTile(name, m)].class = class
		}
	}
}

func (t *tileset) addAnimated(name string, solid bool, frames int, draw func(frame int) *canvas) int {
	ids := []int{t.add(name, solid, draw(0))}
	for frame := 1; frame < frames; frame++ {
		ids = append(ids, t.add("", solid, draw(frame)))
	}
	if frames > 1 {
		t.tiles[ids[0]].frames = ids
	}
	return ids[0]
}

func (t *tileset) surfaceTile(name string, m mask) int {
	for _, s := range t.surfaces {
		if s.name == name {
			return s.tiles[m.reduced()]
		}
	}
	panic("paint: no surface " + name + "; add it in newTerrain")
}

// masks returns the reduced masks in order.
func masks() (all []mask) {
	for i := range 256 {
		if m := mask(i); m == m.reduced() {
			all = append(all, m)
		}
	}
	return all
}

func (t *tileset) sheet() *canvas {
	c := newCanvas(tilesetColumns*cell, len(t.tiles)/tilesetColumns*cell)
	for id, tile := range t.tiles {
		if tile.picture != nil {
			c.draw(id%tilesetColumns*cell, id/tilesetColumns*cell, tile.picture)
		}
	}
	return c
}

// A document is an XML file in Tiled's layout.
type document struct{ bytes.Buffer }

func newDocument() *document {
	d := &document{}
	d.line(0, `<?xml version="1.0" encoding="UTF-8"?>`)
	return d
}

func (d *document) line(indent int, format string, args ...any) {
	d.WriteString(strings.Repeat(" ", indent) + fmt.Sprintf(format, args...) + "\n")
}

func (d *document) property(indent int, name, kind string, value any) {
	d.line(indent, `<properties>`)
	d.line(indent+1, `<property name=%q type=%q value="%v"/>`, name, kind, value)
	d.line(indent, `</properties>`)
}

func (t *tileset) tsx() []byte {
	d := newDocument()
	d.line(0, `<tileset version="1.10" name="terrain" tilewidth="%d" tileheight="%[1]d" tilecount="%d" columns="%d">`,
		cell, len(t.tiles), tilesetColumns)
	d.line(1, `<image source="terrain.png" width="%d" height="%d"/>`, tilesetColumns*cell, len(t.tiles)/tilesetColumns*cell)
	for id, tile := range t.tiles {
		tile.write(d, id)
	}
	d.line(1, `<wangsets>`)
	for _, s := range t.surfaces {
		s.write(d)
	}
	d.line(1, `</wangsets>`)
	d.line(0, `</tileset>`)
	return d.Bytes()
}

func (t tile) write(d *document, id int) {
	open := fmt.Sprintf(`<tile id="%d"`, id)
	if t.class != "" {
		open += fmt.Sprintf(` type=%q`, t.class)
	}
	if !t.solid && t.frames == nil {
		if t.class != "" {
			d.line(1, `%s/>`, open)
		}
		return
	}
	d.line(1, `%s>`, open)
	if t.solid {
		d.property(2, "solid", "bool", true)
	}
	if t.frames != nil {
		d.line(2, `<animation>`)
		for _, frame := range t.frames {
			d.line(3, `<frame tileid="%d" duration="%d"/>`, frame, waterFrameMS)
		}
		d.line(2, `</animation>`)
	}
	d.line(1, `</tile>`)
}

// write describes the surface as a terrain set, so that Tiled's terrain brush picks its edges.
func (s surface) write(d *document) {
	d.line(2, `<wangset name=%q type="mixed" tile="%d">`, s.name, s.tiles[0])
	d.line(3, `<wangcolor name=%q color="#ff0000" tile="-1" probability="1"/>`, s.name)
	for _, m := range masks()[1:] {
		bits := make([]string, len(compass))
		for i := range bits {
			bits[i] = fmt.Sprint(m >> i & 1)
		}
		d.line(3, `<wangtile tileid="%d" wangid=%q/>`, s.tiles[m], strings.Join(bits, ","))
	}
	d.line(2, `</wangset>`)
}
