//go:build !tickwork_release

package host

import (
	"bytes"
	"log"
	"path/filepath"

	"github.com/tickwork/tickwork/host/internal/page"
)

// editor is a host as the inspector's Editor.
type editor struct{ h *Host }

func (e editor) MayEdit() bool     { return !e.h.InMatch() && !e.h.timeline.InPlayback() }
func (e editor) Type(text *string) { e.h.input.Edit(text) }
func (e editor) Warn(text string)  { e.h.menus.Warn(text) }

func (e editor) Typing(text *string) (goesOn, entered bool) {
	return e.h.input.Editing() == text, e.h.input.Entered()
}

// saveRecording writes what the timeline has kept into the working folder, or as a download.
func (h *Host) saveRecording() {
	var recording bytes.Buffer
	err := h.timeline.Record(&recording)
	name := h.config.Now().Format("recording-2006-01-02-150405.rec")
	if err == nil {
		name, err = page.SaveFile(name, recording.Bytes())
	}
	if err != nil {
		log.Printf("host: %v", err)
		h.menus.Warn(err.Error())
		return
	}
	log.Printf("host: saved %s", name)
	h.ShowNotice("Saved " + filepath.Base(name))
}
