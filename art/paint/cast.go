package main

// A character is drawn in stand-in inks, which its own replace in this order:
// hair and its highlight, skin and its shadow, tunic and its shadow, trousers.
const standIns = "HhfFCLP"

type facing int

const (
	down facing = iota
	up
	right
)

var facingNames = [...]string{"down", "up", "right"}

type character struct {
	name string
	inks string // for standIns
	// headwear has a picture for each facing, 14 pixels wide, from two rows above the head.
	headwear [3]string
}

var heads = [3]string{
	down:  `..HHHHHH.. .HhhHHHHH. HhHHHHHHHH HHHHfHHHHH HHffffffHH HffkffkffH fffkffkfff .fpffffpf. ..FffffF..`,
	up:    `..HHHHHH.. .HhhhHHHH. HhhHHHHHHH HhHHHHHHHH HHHHHHHHHH HHHHHHHHHH fHHHHHHHHf .HHHHHHHH. ..FFFFFF..`,
	right: `..HHHHHH.. .HhhHHHHH. HhHHHHHHHH HHHHHHfHHH HHHHfffff. HHHHfffkf. HHHFfffkff .HHfffpff. ...FFfff..`,
}

func cast() []character {
	const gap = ".............. "
	featherCap := `..........xx.. .....rrrr.xm.. ...rrqqrrxm... ..rrqrrrrrrr.. `
	strawHat := gap + `.....yyyy..... ....yxyyyY.... ....rrrrrR.... yyyyyyyyyyyYYY .YYYYYYYYYYYY.`
	bun := `.....HhhH..... .....HHHH..... .....VVVV.....`
	bald := gap + gap + `....ffffff.... ...fxxfffff... ..ffffffffff.. `
	scarf := gap + gap + `....xxxxxx.... ...xxxxxxxm... ..xxxxxxxxmm.. `
	daisy := gap + gap + `....x......... ...xyx........ ....x......... ` + gap
	return []character{
		{"hero", "WwfFbBN", [3]string{
			featherCap + `..RRRRRRRRRR..`,
			featherCap + `..rrrrrrrrrr.. ..RRRRRRRRRR..`,
			`..xx.......... ..mx.rrrr..... ...mxqqrrrr... ..rrqrrrrrrr.. ..RRRRRRRRRRRR`,
		}},
		{"villager1", "rqfF32W", [3]string{
			daisy + `.H..........H. .H..........H. .HH........HH. .hH........Hh. .HH........HH. ..y........y..`,
			daisy + `.H..........H. .H..........H. .HH........HH. .hHH......HHh. .HHHHHHHHHHHH. ..y.HHHHHH.y..`,
			daisy + `.H............ .H............ .HH........... .hHH.......... .HHH.......... ..y...........`,
		}},
		{"villager2", "wofFxmB", [3]string{strawHat, strawHat, strawHat}},
		{"villager3", "kSowyYR", [3]string{
			`.....HhhH..... ....HhHHHH.... ....rrrrrr....`,
			`.....HhhH..... ....HhHHHH.... ....HHHHHH.... .....rrrr.....`,
			`..HhhH........ .HhHHHH....... .HHHrrr....... ..Hr..........`,
		}},
		{"villager4", "wofFsSW", [3]string{
			bald + `..HffffffffH.. ` + gap + gap + `..H........H.. ..HHHhhhhHHH.. ...HHHFFHHH... ....HHHHHH.... .....HHHH.....`,
			bald + `..ffffffffff.. ...ffffffff...`,
			bald + `..HHffffffff.. ` + gap + gap + gap + `.....HHHHhhh.. .....HHHHHH... .......HHHH...`,
		}},
		{"villager5", "gxfFvVV", [3]string{bun, bun, bun}},
		{"villager6", "YyFoprR", [3]string{
			scarf + `..xm......mm.. .xm........mm.`,
			scarf + `..xxxxxxxxmm.. ..mxxxxxxmmm.. ....mxxmmm.... .....xmxm..... ....xm..xm....`,
			scarf + `..xxxmm....... .xxxmm........ xm.mm.........`,
		}},
	}
}
