// Package behaviors holds ready-made scripts and actions. They use only the
// exported API, so each is also a pattern to copy. Their plugins do nothing the
// second time.
//
// The plugin [Basics] brings scripts that run on any entity, also by name.
//
//   - Wait for a time: [Wait].
//   - Count seconds down: [Countdown], [Counted], [Expired].
//   - Name random members of a [Room]: [RollCall], [Announced], [Called].
//
// The plugin [Walking] brings the action [Locomotion].
//
//   - Walk to a click: [Walk], [ClickOrder]. Walk by keys: [Steer]. Stop: [Cancel].
//   - Walk as a step of your own action: [WalkTo].
//
// The plugin [Construction] brings the action [Construct].
//
//   - Say what can be built: [DefineBuilding], [BuildingKinds], [FindBuildingKind].
//   - Pay for it: [Stock], [Goods].
//   - Build: [Build], [Aim], [Confirm], [Cancel]. Hear of it: [Placed].
//   - Draw the preview and the work: [Ghost], [GhostOf], [Site.Obstacle], [Site.Progress].
//   - Choose a site: [CheckSite], [Taken].
//   - Spawn, find or demolish a building: [Building].
package behaviors
