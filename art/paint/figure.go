package main

// Every frame of a character has this size and origin, and is centred so that it can be mirrored in place.
const (
	figureWidth, figureHeight = 32, 32
	figureOriginX             = figureWidth / 2
	figureOriginY             = 26
)

type arms int

const (
	armsHanging arms = iota
	armsCheering
	hammerRaised
	hammerSwinging
	hammerStriking
)

type pose struct {
	arms   arms
	stride int // which foot leads: -1, 0 or 1
	crouch int // how far the head and body sink
	jump   int
}

var motions = []struct {
	name    string
	frameMS int
	loop    bool
	poses   []pose
}{
	{"idle", 500, true, []pose{{}, {crouch: 1}}},
	{"walk", 110, true, []pose{{stride: 1, crouch: 1}, {}, {stride: -1, crouch: 1}, {}}},
	{"construct", 125, true, []pose{
		{arms: hammerSwinging}, {arms: hammerRaised}, {arms: hammerSwinging}, {arms: hammerStriking, crouch: 1},
	}},
	{"construct-end", 125, false, []pose{
		{crouch: 1}, {arms: armsCheering, jump: 3}, {arms: armsCheering, jump: 4}, {arms: armsCheering},
	}},
}

// A part is a picture and its place in the frame.
type part struct {
	x, y    int
	picture string
}

// hammers holds the arm and its hammer for each facing: raised, swinging and striking.
var hammers = [3][3]part{
	down: {
		{20, 9, `.gggs .GssS .GssS ...o. ...o. ...o. ...o. ...o. ..ff. ..ff. .CC.. CC... C....`},
		{19, 15, `...gggs ...GssS ...GssS ....o.. ....o.. C..o... CCff... .Lff...`},
		{15, 21, `....CC ..ffL. ..ff.. ..o... ..o... gggs.. GssS.. GssS..`},
	},
	up: {
		{19, 17, `....... ....ff. ...Cffo .CCC..o CC..ggs ....GsS ....GsS`},
		{20, 9, `.gggs .GssS .GssS ...o. ...o. ...o. ...o. ...o. ..ff. ..ff. .CC.. CC... C....`},
		{18, 7, `gggs. GssS. GssS. ..o.. ...o. ...o. ...ff ...ff ...CC ...CC ...CC ...C. ..CC. .CC..`},
	},
	right: {
		{16, 9, `.....gggs .....GssS .....GssS .......o. .......o. .......o. .......o. .......o. ......ff. ......ff. .....CC.. ..CCCC... LLLL.....`},
		{16, 14, `........gg.. .......gGsg. ........sssS .......o.SS. ......o..... .....o...... ...ff....... LLLff.......`},
		{15, 20, `..........ggs LL........GsS .LLLffooooGsS ....ff....sSS`},
	},
}

// bareFigure is figure with no outline and no sparks.
func bareFigure(who character, face facing, p pose) *canvas {
	body := newCanvas(figureWidth, figureHeight)
	if face == right {
		body.draw(13, 20, art(`LLLLLL CCCCCC CCCCCC WWWWWy LCCCCC`))
	} else {
		body.draw(13, 20, art(`LLLLLL CCCCCL CCCCCL WWyyWW CCCCLL`).swapped("y", "yW"[face:face+1]))
	}
	body.draw(11, 11, art(heads[face])).draw(9, 9, art(who.headwear[face]))
	for _, a := range armParts(face, p) {
		body.draw(a.x, a.y, art(a.picture))
	}
	c := newCanvas(figureWidth, figureHeight).draw(12, 25-p.jump, legs(face, p.stride)).draw(0, p.crouch-p.jump, body)
	return c.swapped(standIns, who.inks)
}

// figure draws a character in a pose.
func figure(who character, face facing, p pose) *canvas {
	c := bareFigure(who, face, p).outlined('k')
	switch {
	case p.arms == hammerStriking:
		at := [3][2]int{down: {11, 26}, up: {14, 4}, right: {21, 24}}[face]
		c.draw(at[0], at[1], art(`x.........x .y.......y. ........... .x.......x.`))
	case p.jump > 0:
		star := art(`.y. yxy .y.`)
		c.draw(7-p.jump, 13-2*p.jump, star).draw(22+p.jump, 11-2*p.jump, star)
	}
	return c
}

func legs(face facing, stride int) *canvas {
	if face == right {
		return art([]string{`.PPPPP.. WP...PW. W....WW.`, `..PPPP.. ..PPP... ..WWWW..`, `..PPPPP. .PP..PP. .WW..WWW`}[stride+1])
	}
	return art([]string{`.PPPPPP. .WW..PP. .....WW.`, `.PPPPPP. .PP..PP. .WW..WW.`, `.PPPPPP. .PP..WW. .WW.....`}[stride+1])
}

func armParts(face facing, p pose) []part {
	leftArm := part{11, 20, []string{`.C CC CC ff`, `.C CC ff`, `.C ff`}[p.stride+1]}
	rightArm := part{19, 20, []string{`L. ff`, `L. LL ff`, `L. LL LL ff`}[p.stride+1]}
	switch {
	case p.arms == armsCheering:
		return []part{{8, 15, `ff... ff... CC... .CC.. ..CCC ...CC`}, {19, 15, `...ff ...ff ...CC ..CC. CCC.. CC...`}}
	case p.arms >= hammerRaised && face == right:
		return []part{hammers[face][p.arms-hammerRaised]}
	case p.arms >= hammerRaised:
		return []part{leftArm, hammers[face][p.arms-hammerRaised]}
	case face == right:
		return []part{{14, 21, []string{`.LL.. ..LL. ...ff`, `.LL.. .LL.. .ff..`, `.LL.. LL... f....`}[p.stride+1]}}
	}
	return []part{leftArm, rightArm}
}
