package host

import (
	"fmt"
	"image/color"
	"io/fs"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/controls"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/typeset"
	"github.com/tickwork/tickwork/internal/phrases"
)

// TextStyle says how text looks: its Font, Size, Color and Background; the Width at which
// it wraps, its Align, and the Anchor by which it is placed; its Reveal, Fade and Scale.
// The zero value is white, of 14 points. See [drawing.TextStyle].
type TextStyle = drawing.TextStyle

// Align is the side of its box on which a line of text lies.
type Align = drawing.Align

// The start is the left, or the right in a paragraph that begins in Arabic or Hebrew.
const (
	AlignStart  = drawing.AlignStart
	AlignCenter = drawing.AlignCenter
	AlignEnd    = drawing.AlignEnd
)

// A Reveal is how much of a text shows. The zero value is all of it.
type Reveal = drawing.Reveal

// Letters shows the first n runes of a text, each where it will stay once all show.
func Letters(n int) Reveal { return drawing.Letters(n) }

// A Font is a typeface, for a [Theme] or a [TextStyle]. One that was loaded knows its
// File, and can Reload that. See [typeset.Font].
type Font = typeset.Font

// LoadFont reads a TrueType or OpenType font, or the first of a collection.
func LoadFont(files fs.FS, name string) (*Font, error) { return typeset.Load(files, name) }

// NewFont is [LoadFont] for the bytes of a font, as a module gives them.
func NewFont(data []byte) (*Font, error) { return typeset.Parse(data) }

// Printf places text in the top left corner, below the frame's earlier ones. The format is translated.
func (f *Frame) Printf(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	if len(args) > 0 || f.Translate(format) != format {
		line = f.host.words.Format(format, args)
	}
	f.Caption(line, geom.Vec{}, TextStyle{Size: 16, Background: color.NRGBA{A: 0x90}})
}

// Text adds text, as it is given, at a position in points. Here and in all other
// text, lines with tabs make a table, whose widest columns wrap if it has no room.
func (f *Frame) Text(s string, at geom.Vec, style TextStyle) { f.hud.Text(s, at, style) }

// TextIn adds text that stays within an area: it wraps, and shrinks if it is still too
// large. The style's Anchor is its place in the area. With no Anchor.X, Align decides that.
func (f *Frame) TextIn(s string, area geom.Rect, style TextStyle) { f.hud.TextIn(s, area, style) }

// Caption adds text where [Frame.Place] finds room for it, wrapped to the screen's width.
func (f *Frame) Caption(s string, anchor geom.Vec, style TextStyle) { f.hud.Caption(s, anchor, style) }

// WorldText is [Frame.Text] at a position in the world. Zoom does not change its size.
func (f *Frame) WorldText(s string, at geom.Vec, style TextStyle) {
	f.Text(s, f.hud.Point(f.Camera.ToScreen(at)), style)
}

// Measure returns the size of text in points.
func (f *Frame) Measure(s string, style TextStyle) geom.Vec { return f.hud.Measure(s, style) }

// Translate returns the wording that [Config.Translate] has for a text, or else the text.
// With arguments, the text is a format for fmt. A wording whose verbs do not fit is
// logged once and passed over. An argument in Arabic or Hebrew does not turn the sentence round.
func (h *Host) Translate(text string, args ...any) string { return h.words.Say(text, args...) }

// Translate is [Host.Translate].
func (f *Frame) Translate(text string, args ...any) string { return f.host.Translate(text, args...) }

// Phrases returns, in order, all that the engine itself gives to [Config.Translate]: its
// words and sentences, and the names of keys. Check a translation for gaps against them.
func Phrases() (texts, keyNames []string) { return phrases.All(), controls.AllKeyNames() }
