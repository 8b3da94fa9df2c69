// Package physics is collision for action games: colliders, queries, sliding
// movement, moving platforms and triggers. It is kinematic: a game sets
// velocities, and nothing spins or keeps momentum. All of it is saved with the
// world, gives the same bits on every platform, and works in cells or in pixels.
//
// # Setting up
//
//   - Add it to a game: [Plugin]. Order other systems by [MoveSystem] and [TriggerSystem].
//   - Take a level's walls, slopes and one-way platforms: [SetWalls]. Break one: [SetCell].
//   - Give an entity a shape: [Collider], with [Actor], [Solid], [OneWay] or
//     [Trigger], of a [Box] or a [Circle].
//   - Choose what meets what: [Layers], [Hitbox.On], [Hitbox.Against].
//
// # Moving
//
//   - Run, jump, fall and slide along walls: [Mover], [Motion].
//   - Know what it met: [Motion.OnFloor], [Motion.OnWall], [Motion.Contacts].
//   - Fall through a one-way platform: [Motion.Drop].
//   - Bullets and balls: [Stop], [Bounce], [Collided]. Swarms: Motion.Weight.
//   - Lifts, doors and crushers: move a [Solid] with systems.MoveTo, and hear [Crushed].
//
// # Asking
//
//   - Pickups, hurtboxes and zones: [Entered], [Exited], [Inside].
//   - What is here: [Overlapping], [Blocked], [Point], [Rect], [ShapeOf].
//   - Line of sight and hitscan: [Raycast], [Cast].
//   - All that overlaps: [Pairs]. Draw it: [Outlines].
package physics
