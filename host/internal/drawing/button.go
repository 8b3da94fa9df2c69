package drawing

import (
	"image/color"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// ButtonOptions are what a button may have beside its label.
type ButtonOptions struct {
	// Icon goes above the label, or beside it on a wide button.
	Icon Sprite
	// Tooltip shows under the mouse, and under a finger that rests on the button.
	Tooltip string
	// Badge is a few letters in the top right corner, such as a price or a count. It needs an Icon, and is not translated.
	Badge string
	// Disabled dims the button. It still covers the world, but holds no control and calls nothing.
	Disabled bool
	// Lit shows it as chosen.
	Lit bool
	// OnPress, if set, is called before the next Config.Update when the button is clicked
	// or tapped, or its control's key is pressed. The button then holds no control, and
	// needs none. A finger that has rested for the tooltip does not press it.
	OnPress func()
}

// A Button is one as it is drawn, with its words in the player's language.
type Button struct {
	ButtonOptions
	Control, Label string
	Key            string // the name of its control's
	Held           bool
}

var dimmed = color.NRGBA{R: 0xb8, G: 0xb8, B: 0xc0, A: 0xff}

// Button adds a button. One with neither label nor icon draws nothing.
func (h *HUD) Button(area geom.Rect, b Button) {
	hit := ui.Area{Rect: area, Label: b.Label, Explains: b.Tooltip != ""}
	switch {
	case b.Disabled:
		hit.Press = func() {} // it hides a button beneath it
	case b.OnPress != nil:
		hit.Press, hit.Shortcut = b.OnPress, b.Control
	default:
		hit.Control = b.Control
	}
	h.Add(hit)

	p, look, tint := h.Pointer, h.Theme.Button, white
	pointed := area.Contains(p.At)
	if pointed && b.Tooltip != "" && (p.Hovers || p.Rests || p.Down && b.Disabled) {
		h.tooltip = ShownText{b.Tooltip, area}
	}
	switch {
	case b.Label == "" && b.Icon.Image == nil:
		return
	case b.Disabled:
		look.Text, tint = faded(look.Text, .65), dimmed
	case b.Lit || b.Held || pointed && p.Down:
		look = h.Theme.Lit
	case pointed && p.Hovers:
		look = h.Theme.Hover
	}
	h.box(area, look, tint)
	h.buttonFace(area.Grow(-min(4, area.Size().Y/8)), &b, look.Text, tint)
}

func (h *HUD) buttonFace(inside geom.Rect, b *Button, ink, tint color.NRGBA) {
	style, size := TextStyle{Color: ink, Align: AlignCenter, Anchor: geom.V(.5, .5)}, inside.Size()
	icon, label := inside, inside
	switch {
	case b.Icon.Image == nil:
		h.TextIn(b.Label, label, style)
		return
	case b.Label == "":
	case size.X >= 2*size.Y:
		icon.Max.X = icon.Min.X + size.Y
		label.Min.X = icon.Max.X + gap
	default:
		style.Size, style.Width = 12, size.X
		label.Min.Y = label.Max.Y - min(h.Measure(b.Label, style).Y, size.Y/2)
		icon.Max.Y = label.Min.Y
	}
	if badge := (TextStyle{Size: 12, Color: ink, Anchor: geom.V(1, 0)}); b.Badge != "" {
		h.Text(b.Badge, geom.V(inside.Max.X-1, inside.Min.Y), badge)
		taken := h.Measure(b.Badge, badge).X + 1
		if label.Min.X > icon.Max.X {
			label.Max.X -= taken
		} else {
			icon.Min.X, icon.Max.X = icon.Min.X+taken, icon.Max.X-taken
		}
	}
	h.picture(b.Icon, icon, tint, true)
	h.TextIn(b.Label, label, style)
	if key := (TextStyle{Size: 10, Color: ink, Fade: .25}); h.Measure(b.Key, key).X < size.X/4 && size.X < 2*size.Y {
		h.Text(b.Key, inside.Min.Add(geom.V(1, 0)), key)
	}
}

// Tooltip adds that of the button which is pointed at: above it, or else below.
func (h *HUD) Tooltip() {
	const widest, clear = 260, 6
	words, button, look := h.tooltip.Text, h.tooltip.Area, h.Theme.Card
	if words == "" {
		return
	}
	rim, room := Rim(look)+2, h.Room.Grow(-gap)
	style := TextStyle{Color: look.Text, Width: max(min(widest, room.Size().X-2*rim), 1)}
	size := h.Measure(words, style).Add(geom.V(2*rim, 2*rim))
	corner := geom.V(button.Center().X-size.X/2, button.Min.Y-clear-size.Y)
	if corner.Y < room.Min.Y {
		corner.Y = button.Max.Y + clear
	}
	corner = geom.Rect{Min: room.Min, Max: room.Max.Sub(size)}.Clamp(corner)
	h.Box(geom.Rect{Min: corner, Max: corner.Add(size)}, look)
	h.Text(words, corner.Add(geom.V(rim, rim)), style)
}

// Notice places a sentence on a card at an anchor. If the screen is full, it covers the middle.
func (h *HUD) Notice(words string, anchor geom.Vec, ink color.NRGBA) {
	const widest = 560
	look := h.Theme.Card
	rim := geom.V(Rim(look)+6, Rim(look)+2)
	style := TextStyle{Size: 16, Color: ink, Width: max(min(widest, h.Room.Size().X-2*(margin+rim.X)), 1), Align: AlignCenter, Anchor: geom.V(.5, .5)}
	size := h.Measure(words, style).Add(rim.Scale(2))
	area := h.Place(anchor, size)
	if !area.Overlaps(h.Room) {
		area = (&Layout{Room: h.Room}).Place(geom.V(.5, .5), size)
	}
	h.Box(area, look)
	h.Text(words, area.Center(), style)
}
