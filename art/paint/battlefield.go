package main

import (
	"fmt"
	"slices"
)

// The size of Skirmish's map, in cells.
const fieldWidth, fieldHeight = 64, 44

const bogVariants = 4

// skirmish returns the files of that example.
func skirmish() []file {
	tiles := newTerrain()
	tiles.addSurface("swamp", walkable, 1, swamp)
	for i := range bogVariants {
		tiles.add(fmt.Sprint("bog-", i), walkable, bog(i))
	}
	tiles.classify("swamp", "swamp")
	tiles.classify("water", "water")
	tiles.classify("forest", "forest floor")
	tiles.tiles[tiles.blocks["still-water"].first].class = "water"

	field := newVillage(fieldPlan(), tiles)
	for i := range field.objects {
		field.objects[i].wood = 150
	}
	field.objects = append(field.objects,
		object{class: "hall", x: 10, y: 30, player: 1}, object{class: "hall", x: fieldWidth - 13, y: fieldHeight - 32, player: 2})
	sheet, _, export := pack(armySprites())
	const folder = "examples/skirmish/assets/"
	return []file{
		{folder + "terrain.png", tiles.sheet().png()}, {folder + "terrain.tsx", tiles.tsx()}, {folder + "field.tmx", field.tmx()},
		{folder + "sprites.png", sheet.png()}, {folder + "art.json", export}, {folder + "icon.png", swordsIcon().doubled().doubled().doubled().png()},
	}
}

// fieldPlan is in the letters of villagePlan. It is the same for both sides, turned half round.
func fieldPlan() *canvas {
	plan := newCanvas(fieldWidth, fieldHeight)
	both := func(draw func(c *canvas)) {
		c := newCanvas(fieldWidth, fieldHeight)
		draw(c)
		plan.draw(0, 0, c)
		slices.Reverse(c.pix)
		plan.draw(0, 0, c)
	}
	both(func(c *canvas) {
		c.oval(13, 25, 7, 5, ';').oval(23, 14, 6, 5, ';').oval(4, 14, 6, 7, ';').oval(17, 34, 7, 5, ';').oval(15, 4, 6, 5, ';')
		c.each(func(x, y int) ink {
			if x < 2+noise(0, y/4, 1, 2) || y < 2+noise(x/5, 0, 2, 2) || x+y < 9 || x+fieldHeight-y < 9 {
				return '#'
			}
			return blank
		})
		c.oval(14, 15, 6, 8, '#').oval(24, 25, 6, 6, '#')
		c.rect(31, 0, 2, 3, '~').rect(31, 13, 2, 9, '~').oval(29, 13, 6, 5, '~')
		c.oval(25, 3, 13, 10, '%').oval(22, 6, 8, 5, '%').oval(34, 4, 7, 6, '%')
		c.rect(14, 31, 9, 2, ':').rect(21, 21, 2, 12, ':').rect(21, 21, 10, 2, ':').rect(31, 21, 2, 2, '=')
		c.rect(11, 11, 2, 19, ':').rect(11, 11, 13, 2, ':').rect(8, 29, 7, 5, '+')
		c.draw(3, 22, art(`
			.T.T........... ............T.. T.T.T.......... ............... .T.T........... ............... T.T............ ...............
			.T............. ............... T.T............ ............... .T.T........... ............... ..T.T.,...T....
			......T.T....T. ...T......T.... .....T.T.T..T.T`))
		c.draw(5, 5, art(`...T.T.T. ..T...... T...T.T.T .T....... ...T.m... T........ ..T......`))
		c.draw(23, 17, art(`.,..T ,,T.. ....r s....`)).draw(15, 33, art(`.,.,, ,..,.`)).draw(20, 36, art(`T..r ..T. T...`))
	})
	plan.set(30, 21, 'E')
	return plan
}

func swamp(m mask, _ int) *canvas {
	return newCanvas(cell, cell).each(func(x, y int) ink {
		switch d, _ := m.ragged(x, y); {
		case d < 1:
			return '4'
		case d < 3, d < 5 && (x+y)%2 == 0:
			return '3'
		case noise(x/3, y, 11, 14) == 0:
			return 'w'
		case noise(x/2, y, 12, 16) == 0:
			return '3'
		}
		return '2'
	})
}

// bog is a pool or a clump of reeds in a swamp.
func bog(variant int) *canvas {
	c := newCanvas(cell, cell).oval(variant, 3+2*variant, 13-variant, 7, 'W').oval(variant, 4+2*variant, 13-variant, 6, '1')
	c.draw(3+variant, 6+2*variant, art(`BB... ...bB`))
	if variant%2 == 1 {
		c.draw(9-variant, variant, art(`.w... .w..w .4..w 5.4.4 .444. .34..`))
	}
	return c
}
