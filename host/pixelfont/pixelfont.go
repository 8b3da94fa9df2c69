// Package pixelfont has a font of 12 pixels with Chinese, Japanese, Korean, Arabic,
// Greek, Cyrillic and Latin letters, for host.Theme. It adds 2.7 MB to a game that imports it.
//
// The glyphs are those of github.com/hajimehoshi/bitmapfont, whose page lists the licences.
package pixelfont

import (
	"strings"
	"sync"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/language"

	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/internal/typeset"
)

// Font returns the font. It is sharpest at a size of 12 or a multiple, and takes that
// size when it is asked for one that is near. A letter that Chinese and Japanese share
// has its Japanese form.
func Font() *host.Font { return font() }

var font = sync.OnceValue(func() *host.Font {
	return typeset.OfPixels(typeset.Pixels{Face: text.NewGoXFace(bitmapfont.Face), Size: 12, Drop: 1, Has: has, Shape: shape})
})

// has looks for ink, since the face claims to have every character.
func has(r rune) bool {
	if unicode.IsSpace(r) {
		return true
	}
	if forms := []rune(shape(string(r), unicode.Is(unicode.Arabic, r))); len(forms) == 1 {
		r = forms[0]
	}
	area, mask, corner, _, ok := bitmapfont.Face.Glyph(fixed.Point26_6{}, r)
	for i := 0; ok && i < area.Dx()*area.Dy(); i++ {
		if _, _, _, ink := mask.At(corner.X+i%area.Dx(), corner.Y+i/area.Dx()).RGBA(); ink > 0 {
			return true
		}
	}
	return false
}

var mirror = strings.NewReplacer("(", ")", ")", "(", "[", "]", "]", "[", "{", "}", "}", "{", "<", ">", ">", "<", "«", "»", "»", "«")

// shape joins Arabic letters, for which a font of pixels has no rules of its own.
func shape(run string, rightToLeft bool) string {
	if !rightToLeft || run == "" {
		return run
	}
	return bitmapfont.PresentationForms(mirror.Replace(run), bitmapfont.DirectionRightToLeft, language.Arabic)
}
