// Package ecs is the world: entities, components, resources, queries, hooks and
// random numbers. All of it is plain data, which package engine can hash, save
// and restore between any two ticks.
//
// # Setting up
//
//   - Define state in package variables: [NewComponent], [NewResource], [Tag].
//   - For a buff or a mark that comes and goes: [NewLooseComponent].
//   - Keep images and caches out of saves: [NewViewComponent], [NewViewResource],
//     [Component.GetOrAdd].
//   - Declare definitions and add code in a plugin: [World.Use], [World.Uses],
//     [World.AddSystem].
//   - Run a system before or after another, or under a condition: [World.Schedule].
//
// # Entities
//
//   - Make and end them: [World.Spawn], [Component.With], [World.Despawn],
//     [World.Alive], [World.Len], [World.Entities].
//   - Read and change them: [Component.Get], [Component.Has], [Component.Add],
//     [Component.Set], [Component.Replace], [Component.Remove].
//   - Hear of changes: [Component.OnAttach], [Component.OnDetach],
//     [World.OnAttach], [World.OnDetach].
//
// # Queries
//
//   - Visit values: [NewQuery1] to [NewQuery4], then [Query1.Each].
//   - Narrow: [Query1.With], [Query1.Without].
//   - Read optional components, or more than four: [Component.In].
//   - Count, or stop early: each query's Count, First and Entities.
//   - Faster, while no entity comes or goes: [Locked1], [Slices1].
//   - On all cores: [Parallel1], [Job], [Read], [ReadResource], [ParallelParts].
//
// # Code written for donburi
//
//   - Bring its types in: [Adopt], [AdoptView].
//   - Run its systems: [World.Donburi]. Query in entity order: [NewDonburiQuery].
//   - Cross between the two: [WorldOf], [World.DonburiEntry], [World.FromDonburi],
//     [Component.Donburi].
//
// # Time and chance
//
//   - The clock: [World.Tick], [World.Seconds], [World.Delta], [World.Rate].
//   - Random numbers: [World.Rand], [Rand].
//
// # A package of your own
//
//   - Keep a cache by entity: [Entity.Slot], [Component.OnStore], [Component.OnDrop].
//   - Notice a restore or a load: [World.OnRestore], [World.Epoch]. Learn why: [World.OnReplace].
//   - Mend only what that changed: [Replacement.Changed].
//   - Read and write what it indexes: [DirectIn].
//   - Keep a table that plugins fill: [World.RequireSetup], [World.DefineName], [World.HoldsNames].
//   - Bring its older state up to date: [World.OnLoad].
//   - Reset the resources for a new game: [World.RememberResources].
//
// # How long a pointer is valid
//
// A pointer to a component, from Get, a query or a hook, is valid until that
// entity loses that component, is despawned, or the state is replaced by a
// restore, load, rewind or seek. Nothing else moves it. After that it may point
// at another entity's value, so keep the [Entity] and not the pointer.
package ecs
