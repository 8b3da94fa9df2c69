package exactness

import (
	"testing/fstest"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/tuning"
)

type balance struct {
	Speed  float64
	Waves  []int
	Prices map[string]int
}

var (
	balances    = tuning.New[balance]("balance")
	balanceFile = loadBalance("speed = 1.5\nwaves = [1, 2]\nprices = {hut = 2}")
	// editedBalance stands for that file after an edit. All games share the two, so neither is replaced.
	editedBalance = loadBalance("speed = -0.0\nwaves = []\nprices = {}")
)

func loadBalance(text string) *tuning.File {
	f, err := balances.Load(fstest.MapFS{"balance.toml": {Data: []byte(text)}}, "balance.toml")
	if err != nil {
		panic(err)
	}
	return f
}

var tunings = part{
	plugin: func(w *ecs.World) {
		balanceFile.Plugin(w)
		observe(w, balances.Change)
	},
	calls: []call{
		{"File.Apply", func(w *ecs.World, d *dice) { oneOf(d, balanceFile, editedBalance).Apply(w) }},
		{"Table.Change", func(w *ecs.World, d *dice) {
			events.Send(w, balances.Change.To(events.Broadcast, balance{d.number(3), make([]int, d.IntN(3)), map[string]int{"hut": d.IntN(3)}}))
		}},
		{"a write to a Table", func(w *ecs.World, d *dice) {
			b := balances.Get(w)
			if b.Speed++; len(b.Waves) > 0 && b.Prices != nil {
				b.Waves[0]++
				b.Prices["hut"]++
			}
		}},
		{"Table.Get", func(w *ecs.World, d *dice) { d.learn(*balances.Get(w)) }},
	},
}
