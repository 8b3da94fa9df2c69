package engine

// Versions returns [Config.Version], and the version of the engine's simulation,
// which rises when a release changes what a tick does. Two games can check one
// another's hashes only if both agree.
func (g *Game) Versions() (game, simulation int) { return g.release.Version, simulationVersion }
