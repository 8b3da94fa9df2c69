package engine

import "github.com/zeebo/xxh3"

// Checksum digests the same state as [Game.Hash], several times as fast, for
// comparing peers during a match. It is the same on every platform. Unlike a
// hash it may change with the engine's release and with the fields of the game's
// types, so do not keep it in a file.
func (g *Game) Checksum() uint64 {
	g.requireIdle("Checksum")
	e := g.resetEncoder(forHash)
	e.Digest = true
	g.world.Encode(e)
	if e.Err != nil {
		return uint64(g.Hash()) // a value too deep to save; such a state is rare
	}
	return xxh3.Hash(e.Bytes)
}
