// Package engine runs a game: the tick, the fixed-step loop, and the saving,
// replaying and rewinding of all its state. It does not import Ebitengine.
//
// Run a game:
//   - Make one from plugins: [New], [Config], [Game.World].
//   - Run one tick, with its commands: [Game.Step].
//   - Turn real time into ticks, with pause and speed: [NewLoop].
//
// Keep its state:
//   - In memory: [Game.Snapshot], [Game.Restore].
//   - In a file: [Game.Save], [Game.Load], [Game.SaveFile], [Game.LoadFile].
//   - Across updates of the game: [Rename], [Convert], [Drop].
//   - Compare states: [Game.Hash], [Diff].
//
// Travel in time:
//   - Record and replay: [Game.Record], [Game.Replay], [Loop.Play].
//   - Rewind: [Game.KeepHistory].
//
// All of these work between ticks, and panic if they are called from a system,
// listener, hook or script. Package enginetest has helpers for testing a game.
package engine
