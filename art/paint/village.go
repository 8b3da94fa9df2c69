package main

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

// villagePlan has a letter for each cell:
//
//	.  grass     ,  flowers on grass     H  hero          B  bell
//	;  meadow    *  flowers on meadow    T  tree to chop  |  fence
//	:  path      +  paving               u  villager on grass
//	~  water     =  bridge               v  villager on paving
//	#  forest    %  swamp                _  the rest of a large prop
//
// and the letters of planProps, each at its prop's top left cell.
//
//go:embed village.txt
var villagePlan string

var planProps = map[byte]string{
	'1': "blue-cottage", '2': "brown-cottage", '3': "cherry", '4': "maple", 'S': "stall", 'E': "bridge",
	'b': "bush", 'e': "berry-bush", 'r': "rock", 'o': "barrel", 'w': "hay", 's': "signpost", 'n': "bench",
	'c': "cabbage", 'p': "pumpkin", 'm': "mushrooms", 'l': "lily-pads", 'i': "reeds",
}

// The letters under which each surface lies.
const (
	onWater  = "~=li"
	onPaving = "+HvB"
	onPath   = ":E=" + onPaving
	onForest = "#"
	onMeadow = ";*"
	onSwamp  = "%"
)

var villagerNames = []string{"Alma", "Bram", "Cleo", "Dunstan", "Edda"}

// The tile layers, from the bottom. Forest trees overlap by half, so their halves lie on two layers.
const (
	groundLayer = iota
	decorationLayer
	trunkLayer
	treetopLayer
)

var layerNames = [...]string{"ground", "decoration", "trunks", "treetops"}

type object struct {
	class, name string
	x, y, wood  int
	player      int
}

type village struct {
	plan    *canvas
	tiles   *tileset
	layers  [len(layerNames)][]int // global tile ids
	objects []object
}

func newVillage(plan *canvas, tiles *tileset) *village {
	v := &village{plan: plan, tiles: tiles}
	for i := range v.layers {
		v.layers[i] = make([]int, len(v.plan.pix))
	}
	for y := -1; y < v.plan.h; y++ {
		for x := -1; x < v.plan.w; x++ {
			v.plantForest(x, y)
		}
	}
	names := villagerNames
	for i, letter := range v.plan.pix {
		x, y := i%v.plan.w, i/v.plan.w
		v.put(groundLayer, x, y, v.groundTile(x, y))
		v.decorate(x, y)
		switch letter {
		case 'H':
			v.objects = append(v.objects, object{class: "hero", x: x, y: y})
		case 'B':
			v.objects = append(v.objects, object{class: "bell", x: x, y: y})
		case 'T':
			v.objects = append(v.objects, object{class: "tree", x: x, y: y, wood: 40 + 10*noise(x, y, 0, 5)})
		case 'u', 'v':
			v.objects = append(v.objects, object{class: "villager", name: names[0], x: x, y: y})
			names = names[1:]
		}
	}
	return v
}

// is reports whether a cell has one of the letters. The plan's edge goes on for ever.
func (v *village) is(x, y int, letters string) bool {
	return strings.IndexByte(letters, v.plan.at(min(max(x, 0), v.plan.w-1), min(max(y, 0), v.plan.h-1))) >= 0
}

func (v *village) neighbours(x, y int, letters string) (m mask) {
	for i, d := range compass {
		if v.is(x+d[0], y+d[1], letters) {
			m |= 1 << i
		}
	}
	return m
}

func (v *village) put(layer, x, y, id int) {
	if v.plan.contains(x, y) {
		v.layers[layer][y*v.plan.w+x] = id + 1
	}
}

func (v *village) stamp(x, y int, name string) {
	b := v.tiles.blocks[name]
	for i := range b.w * b.h {
		v.put(decorationLayer, x+i%b.w, y+i/b.w, b.tile(i%b.w, i/b.w))
	}
}

func (v *village) groundTile(x, y int) int {
	switch {
	case v.is(x, y, onPath): // before water, or the bridge would be solid
		return v.tiles.surfaceTile("path", v.neighbours(x, y, onPath))
	case v.is(x, y, onWater):
		m := v.neighbours(x, y, onWater)
		if m == surrounded && noise(x, y, 1, 2) == 0 {
			return v.tiles.blocks["still-water"].first
		}
		return v.tiles.surfaceTile("water", m)
	case v.is(x, y, onSwamp):
		return v.tiles.surfaceTile("swamp", v.neighbours(x, y, onSwamp))
	case v.is(x, y, onMeadow):
		return v.tiles.surfaceTile("meadow", v.neighbours(x, y, onMeadow))
	case v.is(x, y, onForest):
		return v.tiles.surfaceTile("forest floor", v.neighbours(x, y, onForest))
	}
	return v.tiles.blocks[fmt.Sprint("grass-", max(0, noise(x, y, 2, grassVariants+3)-3))].first
}

func (v *village) decorate(x, y int) {
	letter, i := v.plan.at(x, y), y*v.plan.w+x
	if name, ok := planProps[letter]; ok {
		v.stamp(x, y, name)
	}
	switch {
	case v.is(x, y, onPaving):
		v.put(decorationLayer, x, y, v.tiles.surfaceTile("paving", v.neighbours(x, y, onPaving)))
	case letter == '|':
		v.stamp(x, y, fmt.Sprint("fence-", v.neighbours(x, y, "|")&sides))
	case letter == '#' && v.layers[trunkLayer][i] == 0 && v.layers[treetopLayer][i] == 0:
		v.stamp(x, y, "bush")
	case letter == '%' && v.neighbours(x, y, onSwamp) == surrounded && noise(x, y, 9, 2) == 0:
		v.stamp(x, y, fmt.Sprint("bog-", noise(x, y, 10, bogVariants)))
	case letter == ',', letter == '*':
		v.stamp(x, y, fmt.Sprint("flowers-", 2*noise(x/5, y/5, 3, 3)+noise(x, y, 4, 2)))
	case letter == '.', letter == ';':
		scatter := []string{"tall-grass", "tall-grass", "flowers-1", "pebbles"}
		if n := noise(x, y, 5, 64); n < len(scatter) {
			v.stamp(x, y, scatter[n])
		}
	}
}

// plantForest puts a tree on every other square of four forest cells, staggered like bricks.
func (v *village) plantForest(x, y int) {
	if (x+y)%2 != 0 || !v.is(x, y, onForest) || !v.is(x+1, y, onForest) || !v.is(x, y+1, onForest) || !v.is(x+1, y+1, onForest) {
		return
	}
	kind := "pine"
	switch n := noise(x/7, y/5, 6, 12) + noise(x, y, 7, 12); {
	case noise(x, y, 8, 22) == 0:
		kind = "maple"
	case n > 11:
		kind = "oak"
	}
	b := v.tiles.blocks[kind]
	for dx := range b.w {
		v.put(treetopLayer, x+dx, y, b.tile(dx, 0))
		v.put(trunkLayer, x+dx, y+1, b.tile(dx, 1))
	}
}

func (v *village) tmx() []byte {
	w, h := v.plan.w, v.plan.h
	d := newDocument()
	d.line(0, `<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" `+
		`tilewidth="%d" tileheight="%[3]d" infinite="0" nextlayerid="%d" nextobjectid="%d">`,
		w, h, cell, len(v.layers)+2, len(v.objects)+1)
	d.line(1, `<tileset firstgid="1" source="terrain.tsx"/>`)
	for i, ids := range v.layers {
		d.line(1, `<layer id="%d" name=%q width="%d" height="%d">`, i+1, layerNames[i], w, h)
		d.line(2, `<data encoding="csv">`)
		d.line(0, "%s", csv(ids, w))
		d.line(0, `</data>`)
		d.line(1, `</layer>`)
	}
	d.line(1, `<objectgroup id="%d" name="objects">`, len(v.layers)+1)
	for i, o := range v.objects {
		name := ""
		if o.name != "" {
			name = fmt.Sprintf(" name=%q", o.name)
		}
		d.line(2, `<object id="%d"%s type=%q x="%d" y="%d">`, i+1, name, o.class, o.x*cell+cell/2, o.y*cell+cell/2)
		if o.wood > 0 {
			d.property(3, "wood", "int", o.wood)
		}
		if o.player > 0 {
			d.property(3, "player", "int", o.player)
		}
		d.line(3, `<point/>`)
		d.line(2, `</object>`)
	}
	d.line(1, `</objectgroup>`)
	d.line(0, `</map>`)
	return d.Bytes()
}

func csv(ids []int, width int) string {
	var b strings.Builder
	for i, id := range ids {
		if i > 0 && i%width == 0 {
			b.WriteByte('\n')
		}
		b.WriteString(strconv.Itoa(id) + ",")
	}
	return strings.TrimSuffix(b.String(), ",")
}
