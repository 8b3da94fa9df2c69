// Package exactness has only tests. They play random games through the whole
// exported API, and require that the unbroken game, a load, a rollback, a restore
// into another game, a rewind and a replay agree, in hash and in events.
//
// A package joins with a part: a plugin, and one line for each of its calls. See
// any part in parts_test.go. Each call is then made between ticks and from
// listeners, systems, hooks, timers, steps and clean-ups, any of which may panic.
package exactness
