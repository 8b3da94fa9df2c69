// Package core is the world behind ecs.World: definitions and their stores,
// entities, component columns, and the snapshot and encoding of all of them.
//
// Every entity is a row of a donburi archetype (archetypes.go). Its values live
// in pages addressed by entity index, which donburi's columns point into
// (column.go). Each page has a bitmap of the entities that have the component,
// and queries walk those bitmaps (cursor.go), so their order is index order and
// depends on nothing but saved state.
//
// All fields of [World] are unexported because ecs.World is defined over it.
package core
