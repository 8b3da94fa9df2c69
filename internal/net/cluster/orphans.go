package cluster

import (
	"context"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// comeback is how long peers look for a match that has lost its relay.
const comeback = wire.SeatHeld

// A sighting is a log that may no longer be written.
type sighting struct {
	length, last uint64
	since        time.Duration // when last was first seen
}

// removeOrphans removes the matches that lost their relay, and for which no peer
// came back. Every relay does so, and the fence lets one of them succeed.
func (n *Node) removeOrphans() {
	keep := n.config.Match.KeepEmpty + comeback
	var seen map[string]sighting
	n.every(keep/4, func() {
		ctx, cancel := context.WithTimeout(n.ctx, keep/4)
		defer cancel()
		lengths, _ := n.config.Store.Lengths(ctx) // none on an error, so that an outage does not count
		before := seen
		seen = map[string]sighting{}
		for match, length := range lengths {
			seen[match] = sighting{length: length}
			if before[match].length != length {
				continue // it is being written, which takes no read to tell
			}
			_, last, err := head(ctx, n.config.Store, match)
			switch s := before[match]; {
			case err != nil || last == 0:
			case last != s.last:
				seen[match] = sighting{length, last, n.now()}
			case n.now()-s.since < keep:
				seen[match] = s
			default:
				err := remove(ctx, n.config.Store, match, last)
				n.config.Logger.Info("match found abandoned", "match", match, "removed", err == nil)
			}
		}
	})
}
