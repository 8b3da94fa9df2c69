// Package scene is the outline of a game: its levels, its states such as title
// and game over, freezing and restarting, and entities that belong to others.
// All of it is saved, so a load or a rewind crosses any change.
//
// # Levels and states
//
//   - Define them in a plugin: [DefineLevel], [DefineState]. Then start: [Begin].
//   - Move on, at the end of the tick: [ChangeLevel], [ChangeState], [Restart].
//   - Leave time for a fade or a scroll: [Transitions], [ChangeLevelAfter], [CurrentTransition].
//   - Ask where the game is: [CurrentLevel], [CurrentState]. Hear of it: [LevelChanged], [StateChanged].
//   - End a state after a time, with a countdown: [State.Lasts], [Remaining].
//   - Run a system only in some states: [In].
//   - Let an entity outlive its level: [Keep]. Tie one to a state: [During].
//   - Reset what a package of your own holds of a level: [OnLevelEnd].
//
// # Freezing
//
//   - For a menu: [State.Freezes], or [DefineFreeze], [Freeze] and [Thaw]. For a hit-stop: [FreezeFor].
//   - For lines that the player reads: [Dialogue], [Say], [Continue], [CurrentLine].
//   - Ask: [Frozen].
//   - Let something run on: [ecs.System.WhileFrozen], [systems.Unfrozen].
//
// # Parents and children
//
//   - Set up: [Parents]. Join and part: [SetParent], [ClearParent].
//   - Ask: [ParentOf], [Children]. Place a child: [OffsetOf], [SetOffset].
package scene
