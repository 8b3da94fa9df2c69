package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
)

// An ink is the letter that stands for a colour of the palette.
type ink = byte

const (
	blank ink = '.'
	shade ink = 'z' // the one translucent ink
)

// palette holds every colour in the game, as 0xRRGGBBAA, in ramps from dark to light.
var palette = []struct {
	ink  ink
	rgba uint32
}{
	{blank, 0}, {shade, 0x2a30384d}, {'k', 0x3b2a33ff}, // outline
	{'0', 0x24403aff}, {'1', 0x2f5d45ff}, {'2', 0x447f4aff}, {'3', 0x68a34eff}, {'4', 0x86b956ff}, {'5', 0xb0d46cff}, // leaf
	{'6', 0x92c15aff},                                       // sunlit grass
	{'W', 0x6b4133ff}, {'w', 0x9c6239ff}, {'o', 0xc78b51ff}, // wood
	{'D', 0xc59c66ff}, {'d', 0xdeba80ff}, {'m', 0xf2dcaeff}, {'x', 0xfff7e3ff}, // earth and plaster
	{'N', 0x39568aff}, {'B', 0x478bbdff}, {'b', 0x5aa8cfff}, {'c', 0xa3dfe5ff}, // water
	{'S', 0x6d6672ff}, {'s', 0x9f9794ff}, {'G', 0xbcb1a1ff}, {'g', 0xd3c9b5ff}, // stone
	{'R', 0x9e3b40ff}, {'r', 0xd15847ff}, {'q', 0xee8659ff}, {'p', 0xf4a09aff}, // red
	{'Y', 0xdba03fff}, {'y', 0xf7d468ff}, // gold
	{'F', 0xe0a079ff}, {'f', 0xf9cda4ff}, // skin
	{'V', 0x684880ff}, {'v', 0x9d6fb3ff}, {'u', 0xdb7c93ff}, {'U', 0xfbc8bcff}, // violet and blossom
}

// png encodes the canvas with the palette.
func (c *canvas) png() []byte {
	colours := make(color.Palette, len(palette))
	index := map[ink]uint8{}
	for i, p := range palette {
		colours[i] = color.NRGBA{R: uint8(p.rgba >> 24), G: uint8(p.rgba >> 16), B: uint8(p.rgba >> 8), A: uint8(p.rgba)}
		index[p.ink] = uint8(i)
	}
	img := image.NewPaletted(image.Rect(0, 0, c.w, c.h), colours)
	for i, k := range c.pix {
		n, ok := index[k]
		if !ok {
			panic(fmt.Sprintf("paint: ink %q is not in the palette; add it or swap it for one that is", k))
		}
		img.Pix[i] = n
	}
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic("paint: " + err.Error())
	}
	return out.Bytes()
}
