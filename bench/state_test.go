package bench

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// valueBytes is the size of an entity's three components.
const valueBytes = 16 + 16 + 8

func newThreeComponents(n int) tickworkWorld {
	t := newTickwork(n, 0)
	for _, e := range t.entities {
		healths.Add(t.World, e, health{5, 10})
	}
	return t
}

// benchmarkCopy copies in pieces, because on some processors Go copies a block of
// megabytes past the cache, which takes three times as long.
func benchmarkCopy(b *testing.B) {
	const piece = 16 << 10
	from := bytes.Repeat([]byte{7}, population*valueBytes)
	to := make([]byte, len(from))
	measure(b, population, func() {
		for at := 0; at < len(from); at += piece {
			copy(to[at:], from[at:min(at+piece, len(from))])
		}
	})
	check(b, "the copy is equal", bytes.Equal(to, from), true)
}

func BenchmarkSnapshot(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newThreeComponents(population)
		var s engine.Snapshot
		measure(b, population, func() { assert.NoError(b, t.game.Snapshot(&s)) })
		other := newTickwork(0, 0).game
		assert.NoError(b, other.Restore(&s))
		check(b, "the hash of the snapshot", other.Hash(), t.game.Hash())
	})
	b.Run("impl=copy", benchmarkCopy)
}

// BenchmarkRestore times only the restore, so its ns/item is less than ns/op says.
func BenchmarkRestore(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t, random := newThreeComponents(population), seeded()
		want, s := t.game.Hash(), new(engine.Snapshot)
		assert.NoError(b, t.game.Snapshot(s))
		victims := random.Perm(population)[:population/100]
		var spent time.Duration
		for b.Loop() {
			t.move()
			for _, i := range victims {
				t.Despawn(t.entities[i])
				healths.Add(t.World, t.spawn(), health{10, 10})
			}
			start := time.Now()
			assert.NoError(b, t.game.Restore(s))
			spent += time.Since(start)
		}
		b.ReportMetric(float64(spent)/float64(b.N)/population, "ns/item")
		check(b, "the hash after restoring", t.game.Hash(), want)
	})
	b.Run("impl=copy", benchmarkCopy)
}

func BenchmarkSave(b *testing.B) {
	benchmarkFile(b, func(game *engine.Game, file *bytes.Buffer) error {
		file.Reset()
		return game.Save(file)
	})
}

func BenchmarkLoad(b *testing.B) {
	benchmarkFile(b, func(game *engine.Game, file *bytes.Buffer) error { return game.Load(bytes.NewReader(file.Bytes())) })
}

func benchmarkFile(b *testing.B, work func(*engine.Game, *bytes.Buffer) error) {
	for _, n := range []int{population / 10, population} {
		b.Run(fmt.Sprintf("entities=%d/impl=tickwork", n), func(b *testing.B) {
			t, file := newThreeComponents(n), new(bytes.Buffer)
			t.move()
			assert.NoError(b, t.game.Save(file))
			measure(b, n, func() { assert.NoError(b, work(t.game, file)) })
			b.ReportMetric(float64(file.Len())/float64(n), "B/item")
			other := newTickwork(0, 0)
			assert.NoError(b, other.game.Load(file))
			check(b, "the positions in the file", other.total(), travelled(n, 1))
			check(b, "the positions in the game", t.total(), travelled(n, 1))
		})
	}
}
