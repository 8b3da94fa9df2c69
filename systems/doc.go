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
//   - Find entities: [InRect], [Near], [Nearest], [SetIndexSpacing]. Among other players': [Owner], [NearestEnemy].
//   - Hear that something moved: [OnMove]. Find where an event's target was: [Locator].
//   - Give a bullet a lifetime: [DespawnAfter].
//
// One map serves paths, walkers, bodies, rays and sight.
//
//   - Give it, read it and change it: [SetMap], [MapOf], [SetTerrain]. Stand something on it: [Obstacle].
//   - Ask what stops walkers: [Grid].
//   - Hide what a team does not see: the plugin [Fog], [Viewer], [Sees], [Explored].
//
// Walking comes with the plugin [Movement].
//
//   - Make a unit: [Walker], [Body]. Say what each terrain costs it: [DefineWalkerKind].
//   - Walk in a direction: [Steer]. Stop: [Halt].
//   - Walk to a goal: [Travel], [PathFound], [RouteEnded], [CanReach]. Together: [TravelGroup].
//   - Go up to an entity: [Approach], [Gap], [Face].
//   - Limit the searching in one tick: [SetPathBudget].
//   - Choose the animation: [Body.State], [Body.Facing].
//
// Clips are the timing of animations.
//
//   - Define, start and stop one: [DefineClip], [PlayClip], [StopClip]. List them: [Clips].
//   - Know what to draw: [PlayingClip]. React to a moment of it: [Marked].
package systems
