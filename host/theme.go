package host

import "github.com/tickwork/tickwork/host/internal/drawing"

// A Theme is the look of menus, notices, cards and buttons. A zero field takes its
// default: see [drawing.Theme].
//
//   - Letters: Font, TitleFont, and the Fallback fonts for what those lack.
//   - Backgrounds, each a [Look]: Card, Menu, Button, Hover, Lit.
//   - Colours: the Shade behind a menu, and the Warning of a failure.
type Theme = drawing.Theme

// A Look is a background, of Art or of a flat Color, and the colour of the Text on it.
// See [drawing.Look].
type Look = drawing.Look

// A NinePatch is a picture that fills a rectangle of any size: the part Source of an
// Image, whose Center stretches, at a Zoom. [Art.NinePatch] makes one. See [drawing.NinePatch].
type NinePatch = drawing.NinePatch

// Theme returns the host's copy of [Config.Theme], to change as with the player's language.
func (h *Host) Theme() *Theme { return &h.config.Theme }
