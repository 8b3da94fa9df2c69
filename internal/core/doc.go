// Package core is the world behind ecs.World: definitions and their stores,
// entities, component columns, and the snapshot and encoding of all of them.
//
// The values of a component live in pages, by entity index (pages.go). Each page
// has a bitmap of the entities that have the component, and queries walk those
// bitmaps (cursor.go), so their order depends on nothing but saved state.
//
// Every entity is also a row of a donburi archetype, which points at its values:
//
//   - archetypes.go finds the archetype for a set of components.
//   - donburi_raw.go describes donburi's private structs, and donburi_rows.go fills them.
//   - donburi_door.go is the donburi.World that a game gets, and donburi_query.go
//     its ordered query.
//   - donburi_entry.go takes up what a game changes through an Entry.
//
// All fields of [World] are unexported because ecs.World is defined over it.
package core
