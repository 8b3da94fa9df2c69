// Package core is the world behind ecs.World: definitions and their stores,
// entities, component columns, and the snapshot and encoding of all of them. It is
// compiled once for all of a game's types, so it takes values by untyped pointers.
//
// The values of a component live in pages, by entity index (pages.go). Each page
// has a bitmap of the entities that have the component, and queries walk those
// bitmaps (cursor.go), so their order depends on nothing but saved state.
//
// Code writes values through pointers. copies.go finds such writes for trackers, and
// watch.go for the history and recordings.
//
// Every entity is also a row of a donburi archetype, which points at its values:
//
//   - archetypes.go finds the archetype for a set of components, and moves the rows.
//   - donburi_world.go is the donburi.World that a game gets, and donburi_query.go
//     its query in entity order.
//   - donburi_entry.go takes up what a game changes through an Entry.
//
// All fields of [World] are unexported because ecs.World is defined over it.
package core
