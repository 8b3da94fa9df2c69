// Package systems holds what most games need on every tick: time, movement and
// the animation clock. All of its state is saved with the world.
//
// Time needs no plugin.
//
//   - Send an event later, or again and again: [After], [Every].
//   - Call a closure later, in a game that is not saved: [AfterFunc], [EveryFunc].
//   - Cancel, pause, restart or ask about either: [Task]. List them: [Tasks].
//   - Let something happen only so often: [Cooldown].
//   - Convert between ticks and time: [Ticks], [Duration].
//   - Take account of a freeze from package scene: [Clock], [Frozen], [Unfrozen].
//     Freeze without that package: [SetFrozen], [Freezing].
//
// Positions come with the plugin [Space], and need no grid.
//
//   - Place an entity: [Position], [At]. Read it: [PointOf], [Location.Point].
//   - Move it: [MoveTo], [Teleport]. Draw it between ticks: [Location.Interpolated].
//   - Find entities: [InRect], [Near], [Nearest], [SetIndexSpacing].
//   - Hear that something moved: [OnMove]. Find where an event's target was: [Locator].
//   - Give a bullet a lifetime: [DespawnAfter].
//
// Walking among walls comes with the plugin [Movement].
//
//   - Give the world a map and a unit: [Grid], [Walker], [Body].
//   - Walk in a direction: [Steer]. Stop: [Halt].
//   - Walk to a goal: [Travel], [PathFound], [RouteEnded], [Reachable].
//   - Limit the searching in one tick: [SetPathBudget].
//   - Choose the animation: [Body.State], [Body.Facing].
//
// Clips are the timing of animations.
//
//   - Define, start and stop one: [DefineClip], [PlayClip], [StopClip]. List them: [Clips].
//   - Know what to draw: [PlayingClip]. React to a moment of it: [Marked].
package systems
