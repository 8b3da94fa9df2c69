package main

import "strings"

const (
	nanoseconds = "ns/item"
	bytes       = "B/item"
	allocations = "allocs/item"
)

// A comparison divides Tickwork's figure for some work by another one.
type comparison struct {
	work string
	// against is a peer, another size at which Tickwork did the work, or nothing.
	against string
	unit    string
	// most is the largest ratio that meets the target; zero is no target.
	most float64
	what string
}

func (c comparison) peer() string {
	switch {
	case c.against == "":
		return c.work + "/impl=tickwork"
	case strings.Contains(c.against, "="):
		name, _, _ := strings.Cut(c.work, "/")
		return name + "/" + c.against + "/impl=tickwork"
	}
	return c.work + "/impl=" + c.against
}

func (c comparison) verdict(ratio float64) string {
	switch {
	case c.most == 0:
		return ""
	case ratio <= c.most:
		return digits(c.most)
	}
	return digits(c.most) + ": **missed**"
}

// optional names the work that is left out on a machine without the Warcraft maps or Detour.
var optional = []string{"TerrainPaths", "GroupOrder", "CrowdStep"}

var comparisons = []comparison{
	{"QueryLocked", "ark-tables", nanoseconds, 1.1, "Position += velocity on 100,000 entities, by `Slices2`"},
	{"QueryLockedChurned", "ark", nanoseconds, 1, "By `Locked2`, with a random fifth of the slots empty"},
	{"QueryLockedChanging", "ark", nanoseconds, 0, "The same, with a spawn and a despawn before each query"},
	{"QueryMixed", "ark", nanoseconds, 1.5, "By `Locked2`, on one of ten kinds that were spawned in turn"},
	{"QueryMixedChanging", "ark", nanoseconds, 0, "The same, with ten of them despawned at random and spawned again before each query"},
	{"QuerySparse", "ark", nanoseconds, 0, "By `Locked2`, on a random tenth"},
	{"QueryParallel", "serial", nanoseconds, 0.62, "100,000 entities with about 100 ns of work each, on all cores and on one"},
	{"Query", "ark", nanoseconds, 0, "`QueryLocked` by `Each`, in which any change is safe"},
	{"Query", "donburi", nanoseconds, 0, ""},
	{"QueryChurned", "ark", nanoseconds, 0, "`QueryLockedChurned` by `Each`"},
	{"QueryAdopted", "donburi", nanoseconds, 0, "A whole tick of `Query` as a donburi system, and that loop in donburi's own world"},
	{"Get", "ark", nanoseconds, 1.2, "One component of 100,000 entities, in random order"},
	{"Get", "donburi", nanoseconds, 0, ""},

	{"AddRemove", "ark", nanoseconds, 1.5, "A component added to 10,000 entities and removed, with a tick after each"},
	{"AddRemove", "ark-batch", nanoseconds, 0, "Ark moves a whole table in one call"},
	{"AddRemove", "donburi", nanoseconds, 0, ""},
	{"AddRemoveLoose", "ark", nanoseconds, 1, "The same with a loose component"},
	{"AddRemoveAmong/archetypes=1000", "archetypes=10", nanoseconds, 1.5, "The same among many archetypes"},
	{"Buffs/kind=loose", "kind=ordinary", nanoseconds, 0, "Each tick flips 100 of the 20 tags of 1,000 units"},
	{"Spawn", "ark", nanoseconds, 0, "10,000 entities with two components, spawned and despawned"},
	{"Spawn", "ark-batch", nanoseconds, 0, ""},
	{"Spawn", "donburi", nanoseconds, 0.5, ""},
	{"SpawnMixed", "ark", nanoseconds, 1.5, "The same, with two kinds in turn"},
	{"Create10", "ark", nanoseconds, 2, "Only the spawning, with ten components"},
	{"Create2Fresh", "ark", nanoseconds, 3.5, "With two, in a new world that has to grow"},
	{"Delete10", "ark", nanoseconds, 1.5, "Only the despawning, with ten components"},
	{"NewWorld", "ark", nanoseconds, 0, "A game with one entity. Ark starts with room for 1,024"},
	{"EntityMemory", "ark", bytes, 0, "An entity with two components of 16 bytes"},
	{"EntityMemory", "donburi", bytes, 0, ""},

	{"Events", "donburi", nanoseconds, 0.5, "Queued in bursts of 40,000, and delivered to four listeners"},
	{"Events", "kelindar", nanoseconds, 1, "It delivers on goroutines, in no fixed order"},
	{"Timers", "heap-handles", nanoseconds, 0.25, "One of 100,000 fires, is heard and is armed again. The peer is `container/heap`"},
	{"Timers", "heap", nanoseconds, 0, "A heap that cannot cancel"},
	{"TimerMemory", "", bytes, 0, "A pending timer"},
	{"IdleTimers/timers=1000000", "timers=1000", nanoseconds, 0, "A tick in which none is due"},
	{"Scripts", "pull", nanoseconds, 1.0 / 3, "One of 100,000 wakes, runs a step and sleeps. The peer is `iter.Pull` on a heap"},
	{"Scripts", "pull", bytes, 0.1, "A sleeping script, with its timer"},
	{"IdleScripts/scripts=100000", "scripts=1000", nanoseconds, 2, "A tick in which all sleep"},

	{"Rollback", "ticks", nanoseconds, 2, "A session's whole frame with a correction of 8 ticks, in the demo's village of 1,000, and those ticks alone"},
	{"RestoreColliders", "values", nanoseconds, 1.5, "A restore of 10,000 colliders of which 1% moved, and of the same values with no physics"},
	{"Snapshot", "copy", nanoseconds, 4, "100,000 entities of 40 bytes, and a copy of as many bytes"},
	{"Restore", "copy", nanoseconds, 15, "The same, after all moved and 1% were respawned"},
	{"SnapshotVillage", "copy", nanoseconds, 6, "The whole village of 1,000, every 8 ticks"},
	{"RestoreVillage", "copy", nanoseconds, 12, ""},
	{"Checksum", "hash", nanoseconds, 0.2, "`Game.Checksum` of that village, and `Game.Hash`"},
	{"Save/entities=100000", "entities=10000", nanoseconds, 0, "The entities of `Snapshot`, to a file in memory"},
	{"Save/entities=100000", "", bytes, 0, ""},
	{"Load/entities=100000", "entities=10000", nanoseconds, 0, ""},
	{"Village/villagers=1000", "", "x-realtime", 0, "The demo's whole game, headless, after a minute of play"},
	{"Village/villagers=10000", "", "x-realtime", 0, ""},
	{"Village/villagers=10000", "", allocations, 0, "In a tick"},

	{"Overlaps", "resolv", nanoseconds, 0.2, "10,000 boxes move, and all pairs are found"},
	{"OverlapsSize/colliders=100000", "colliders=10000", nanoseconds, 1.5, ""},
	{"OverlapsHuge/huge=5", "huge=0", nanoseconds, 1.25, "Five of the 10,000 are 40 times as wide"},
	{"Slide", "resolv", nanoseconds, 0.5, "1,000 bodies run and jump among tiles"},
	{"Slide", "resolv-bounds", nanoseconds, 0, "resolv only finds the tiles, which serves no slope and sweeps nothing"},
	{"Swarm", "", nanoseconds, 0, "2,000 circles crowd round a point and push apart"},
	{"RestingColliders/colliders=100000", "colliders=1000", nanoseconds, 2, "A tick in which one of them moves"},
	{"RestingBodies", "", nanoseconds, 0, "100,000 stand still under gravity"},

	{"CrowdStep", "detour", nanoseconds, 0.33, "Two blocks of 5,000 walkers swap places, on one core"},
	{"CrowdParallel", "serial", nanoseconds, 0, "The same on all cores, and on one"},
	{"CrowdSize/units=20000", "units=2000", nanoseconds, 1.2, ""},
	{"RestingCrowd/units=100000", "units=1000", nanoseconds, 2, "A tick of a crowd at rest"},
	{"GroupOrder", "", nanoseconds, 0, "The longest tick after 2,000 are sent across a Warcraft map"},
	{"TerrainPaths", "astar", nanoseconds, 0.2, "A long path on those maps, with swamp at 3"},
	{"Sight", "gruid", nanoseconds, 0.5, "The cells that one viewer sees"},
	{"EnemySearch", "nearest", nanoseconds, 0, "`NearestEnemy` in two armies of 2,000, and `Nearest` with a test"},

	{"ReadTMX", "go-tiled", nanoseconds, 0, "A Tiled map"},
	{"Relay/matches=200", "broadcast", nanoseconds, 1.5, "The relay's CPU time for a message, and a bare broadcast's. Four players a match send five commands a second"},
	{"CompileComponents", "donburi", nanoseconds, 3.3, "CPU time to compile a component type with a query and a spawn"},
	{"CompileEvents", "donburi", nanoseconds, 1.7, "An event type with a listener, and that donburi component"},
	{"RebuildCaves", "", nanoseconds, 0, "CPU time to build Caves after an edit of its rules"},
}
