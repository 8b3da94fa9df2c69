package village_test

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/level"
)

const checksumHead = "\x58\x20"

// busySaves returns saves of a village at busy moments, without their checksums.
func busySaves(t testing.TB, l *level.Level) (bodies [][]byte) {
	g := newVillage(t, l, 4, 4)
	for _, tick := range []int{400, 1800, 1900, 2500, 3100, 3900} {
		playRandomly(g, 4, tick)
		file := save(t, g)
		bodies = append(bodies, file[:len(file)-len(checksumHead)-sha256.Size])
	}
	return bodies
}

// playForged gives body a valid checksum. If it then loads, it must play and save.
func playForged(t testing.TB, g *village.Game, body []byte) (loaded bool) {
	sum := sha256.Sum256(body)
	if g.Load(bytes.NewReader(slices.Concat(body, []byte(checksumHead), sum[:]))) != nil {
		return false
	}
	for range 300 {
		g.Step(village.RandomCommands(g.World(), uint64(sum[0]))...)
	}
	save(t, g)
	return true
}

func FuzzForgedSaveIsRefusedOrPlays(f *testing.F) {
	l := embedded(f)
	for _, body := range busySaves(f, l) {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) { playForged(t, newVillage(t, l, 1, 0), body) })
}

func TestSavesWithChangedBytesAndAValidChecksumAreRefusedOrPlay(t *testing.T) {
	l, random, loaded := embedded(t), ecs.Rand(1), 0
	g, bodies := newVillage(t, l, 1, 0), busySaves(t, l)
	for range sized(1500, 100_000) {
		body := slices.Clone(bodies[random.IntN(len(bodies))])
		for range 1 + random.IntN(2) {
			at := &body[random.IntN(len(body))]
			*at = []byte{*at + 1, *at - 1, *at ^ 0x20, 0, 0x7f, 0xff, byte(random.Uint64())}[random.IntN(7)]
		}
		if playForged(t, g, body) {
			loaded++
		}
	}
	if loaded < 50 {
		t.Errorf("only %d forged saves loaded, so few were played", loaded)
	}
}
