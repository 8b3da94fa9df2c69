package host

import "strings"

// SetScale stands in for Layout, which needs a display.
func (h *Host) SetScale(scale float64) { h.scale = scale }

// MenuAndToolText returns the text of the menu and the tools, as the next frame would have it.
func (h *Host) MenuAndToolText() string {
	f := &h.frame
	h.drawMenu(f)
	h.drawTools(f, h.layOut(f.Size))
	var texts []string
	for _, item := range f.hud {
		texts = append(texts, strings.Fields(item.text)...)
	}
	f.Flush()
	return strings.Join(texts, " ")
}
