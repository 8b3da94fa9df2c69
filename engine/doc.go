// Package engine runs a game: the tick, the fixed-step loop, and the saving,
// replaying and rewinding of all its state. It does not import Ebitengine.
//
// Run a game:
//   - Make one from plugins: [New], [Config], [Game.World].
//   - Run one tick, with its commands: [Game.Step].
//   - Turn real time into ticks, with pause and speed: [NewLoop].
//
// Keep its state:
//   - In memory: [Game.Snapshot], [Game.Restore], [Game.CopyFrom].
//   - In a file: [Game.Save], [Game.Load], [Game.SaveFile], [Game.LoadFile].
//   - With a title, a thumbnail or compression: [Game.SaveWith], [ReadSaveInfo].
//   - Refuse a save: [Config.CheckSave].
//   - Compare states: [Game.Hash], [Game.Checksum], [Diff].
//
// Load the saves of earlier versions, with a [Migration] for each change:
//   - Definitions: [Rename], [Drop].
//   - Levels, states, clips and other names: [RenameName], [DropName].
//   - Values: [RenameField], [DropField], [Convert].
//   - Scripts' waits: [RenameLabel], [RestartRuns], [EndRuns].
//   - The whole world: [Upgrade].
//
// Travel in time:
//   - Record and replay: [Game.Record], [Game.Replay], [Loop.Play].
//   - Rewind: [Game.KeepHistory].
//
// All of these work between ticks, and panic if they are called from a system,
// listener, hook or script. Package enginetest has helpers for testing a game,
// and package slots keeps saves by name.
package engine
