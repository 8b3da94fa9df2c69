// Package tickwork is a fixed-timestep game engine whose whole state is plain
// data, so that any game can be saved, replayed, rewound and played online
// exactly. It has no code of its own. To start a game, install cmd/tickwork and
// run "tickwork new".
//
// Its packages are, from the first that a game needs:
//
//   - engine makes a game and runs its ticks, saves, recordings and rewinds.
//   - ecs has the world: entities, components, resources and queries.
//   - events has typed events, listeners and commands.
//   - systems has delay tasks, clips, positions and movement.
//   - behaviors/script and behaviors/action write behaviours as lists of steps.
//   - behaviors has ready ones: waiting, walking, building and more.
//   - physics has collision, sliding movement and triggers.
//   - scene has levels, game states, freezing, and parents and children.
//   - behaviors/tween has tweens and easings.
//   - geom, nav and level have vectors, path search, and Tiled, LDtk and Moving AI maps.
//   - host runs a game in an Ebitengine window, with an inspector and a timeline.
//   - sprite, audio and slots have Aseprite sheets, sound, and save slots.
//   - tuning reads numbers from a file that may change while the game runs.
//   - netplay plays a game online, through a server from package relay.
//   - engine/enginetest helps to test a game without a window.
package tickwork
