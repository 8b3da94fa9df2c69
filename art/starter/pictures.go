package main

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
)

// size is the side of every frame and tile, in pixels.
const size = 16

type picture = *image.NRGBA

var palette = map[rune]color.NRGBA{
	'k': {58, 40, 62, 255}, 'o': {244, 132, 66, 255}, 'O': {204, 88, 56, 255}, 'w': {255, 250, 238, 255}, 'p': {255, 170, 160, 255},
	'y': {255, 216, 74, 255}, 'Y': {226, 150, 44, 255}, 'l': {168, 220, 96, 255}, 'g': {104, 184, 84, 255}, 'G': {62, 140, 84, 255},
	'b': {150, 104, 74, 255}, 'B': {124, 82, 66, 255}, 't': {206, 158, 102, 255}, 'c': {214, 236, 250, 255},
}

func blank() picture { return image.NewNRGBA(image.Rect(0, 0, size, size)) }

// stamp draws rows of the palette's letters, which spaces divide.
func stamp(p picture, left, top int, rows string) picture {
	for y, row := range strings.Fields(rows) {
		for x, letter := range row {
			if c, ok := palette[letter]; ok {
				p.SetNRGBA(left+x, top+y, c)
			}
		}
	}
	return p
}

// hero is a fox, whose body is lowered and whose feet are lifted by some pixels.
func hero(lowered, back, front int) picture {
	p := blank()
	stamp(p, 4-back, 13-back/2, "kOOk kOOk kkkk")
	stamp(p, 9+front, 13-front/2, "kOOk kOOk kkkk")
	return stamp(p, 0, 1+lowered, `
		....kk.....kk...
		...kook...kook..
		...kopokkkopok..
		...koooooooook..
		...koooooooook..
		.k.koookoookook.
		kwkkoookoookook.
		kwwkowwwwwwwwwkk
		koookwpwwwwwwwk.
		koookOwwwwwwkk..
		.kOOkooowwwok...
		..kkkOoowwwOk...
		....kkkkkkkk....`)
}

func star(raised int) picture {
	return stamp(blank(), 2, 3-raised, `
		.....Y.....
		....YyY....
		....YyY....
		YYYYywyYYYY
		YyyywwyyyyY
		.YyyyyyyyY.
		..YyyyyyY..
		..YyyyyyY..
		.YyyyYyyyY.
		.YyYY.YYyY.
		.YY.....YY.`)
}

// tiles are grass, earth, a plank, flowers, a bush, and the two halves of a cloud.
func tiles() []picture {
	earth := func() picture {
		p := stamp(blank(), 0, 0, strings.Repeat(strings.Repeat("b", size)+" ", size))
		for _, at := range []image.Point{{2, 2}, {11, 5}, {5, 9}, {12, 13}} {
			stamp(p, at.X, at.Y, "BBB .BB")
		}
		return stamp(p, 1, 13, "tt")
	}
	const cloud = `
		............wwwwww..............
		..........wwwwwwwwww............
		.........wwwwwwwwwwww..wwww.....
		....wwww.wwwwwwwwwwwwwwwwwwww...
		..wwwwwwwwwwwwwwwwwwwwwwwwwwww..
		.wwwwwwwwwwwwwwwwwwwwwwwwwwwwww.
		.wwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
		.cwwwwwwccwwwwwwwwwwwccwwwwwwwwc
		..ccccccccccccccccccccccccccccc.`
	return []picture{
		stamp(earth(), 0, 0, "llllllllllllllll lggllgggglllggll gggggggggggggggg gGGgggGGggggGGgg GBBGGGBBGGGGBBGG B..BBB..BBBB..BB"),
		earth(),
		stamp(blank(), 0, 0, "BBBBBBBBBBBBBBBB tttttttttttttttB tbttttttttttbttB bbbbbbbbbbbbbbbB BBBBBBBBBBBBBBBB"),
		stamp(blank(), 2, 9, ".w......... wyw.....p.. .w.....pyp. .G......p.. .Gg.....G.. gG..g..gG.. .G..G...G.."),
		stamp(blank(), 0, 8, `
			.....gggg.......
			...ggllggg......
			..gglgggggg.gg..
			.ggggggpggggllg.
			.gggggggggGgggg.
			GggpggGgggggpggG
			GGggggGGgggggGGG
			GGGGGGGGGGGGGGGG`),
		stamp(blank(), 0, 4, cloud),
		stamp(blank(), -size, 4, cloud),
	}
}

func strip(pictures []picture) picture {
	all := image.NewNRGBA(image.Rect(0, 0, size*len(pictures), size))
	for i, p := range pictures {
		draw.Draw(all, p.Rect.Add(image.Pt(i*size, 0)), p, image.Point{}, draw.Src)
	}
	return all
}

func enlarge(p picture, times int) picture {
	large := image.NewNRGBA(image.Rect(0, 0, size*times, size*times))
	for y := range size * times {
		for x := range size * times {
			large.SetNRGBA(x, y, p.NRGBAAt(x/times, y/times))
		}
	}
	return large
}
