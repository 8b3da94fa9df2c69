// Package tickwork is a fixed-timestep game engine whose whole state is plain
// data, so that any game can be saved, replayed and rewound exactly. It has no
// code of its own. Its packages are, from the first that a game needs:
//
//   - engine makes a game and runs its ticks, saves, recordings and rewinds.
//   - ecs has the world: entities, components, resources and queries.
//   - events has typed events, listeners and commands.
//   - systems has delay tasks, clips, positions and movement.
//   - behaviors/script and behaviors/action write behaviours as lists of steps.
//   - behaviors has ready ones: waiting, walking, building and more.
//   - geom, nav and level have vectors, path search, and Tiled, LDtk and Moving AI maps.
//   - host runs a game in an Ebitengine window, with an inspector and a timeline.
//   - engine/enginetest helps to test a game without a window.
package tickwork
