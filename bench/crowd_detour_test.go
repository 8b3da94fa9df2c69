//go:build detour

package bench

import (
	"testing"

	"github.com/tickwork/tickwork/bench/detour"
	"github.com/tickwork/tickwork/engine"
)

func init() {
	crowdPeers["detour"] = func(b *testing.B, s swap) (step func(), x func(int) float64) {
		crowd := detour.New(len(s.from), s.side, unitRadius)
		b.Cleanup(crowd.Free)
		for i := range s.from {
			crowd.Add(unitSpeed, s.from[i].Center(), s.to[i].Center())
		}
		return func() { crowd.Step(1.0 / engine.DefaultRate) }, crowd.X
	}
}
