// Package rows keeps entities in donburi's archetypes. It is the only package that
// knows donburi's private structs.
//
// An entity's row is its handle in an [Archetype] and, in the [Table] of each of its
// components, a pointer to its value. donburi's own ways to move a row search every
// archetype and allocate, and it never frees an archetype. So this package fills structs
// of the same layout itself (layout.go, rows.go).
//
// donburi sees them only once a game asks for it (open.go), and only then is the layout
// checked. Its own queries get the rows in an order that follows from the state (order.go).
package rows
