package host

import (
	"log"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/tuned"
)

// followTuning passes on the numbers of each file that has changed since the last frame. A
// game that is played alone takes them as an edit, so they show in a pause too. In a match
// they are a command.
func (h *Host) followTuning() {
	for i, file := range tuned.Files(h.world) {
		digest := file.Digest()
		if i == len(h.tunings) {
			h.tunings = append(h.tunings, digest)
		}
		if h.tunings[i] == digest || h.isLoading() {
			continue
		}
		h.tunings[i] = digest
		if !h.InMatch() {
			if !h.timeline.InPlayback() {
				file.Apply(h.world)
			}
			continue
		}
		if change := file.Command(); h.maySend(change) {
			h.Submit(change)
		} else {
			log.Printf("host: the match does not take the change of %s; pass its table's Change to netplay.AllowBroadcasts", file.Name)
		}
	}
}

func (h *Host) maySend(c events.Command) (allowed bool) {
	if gate := bus.Of((*core.World)(h.world)).Gate; gate != nil {
		_, allowed = gate(bus.Command(c.From(h.Player())))
	}
	return allowed
}
