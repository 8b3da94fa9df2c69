package main

import "strings"

const (
	nanoseconds = "ns/item"
	bytes       = "B/item"
)

// A comparison divides Tickwork's figure for some work by another one.
type comparison struct {
	work string
	// against is a peer, or another size at which Tickwork did the work.
	against string
	unit    string
	// most is the largest ratio that meets the target; zero is no target.
	most float64
}

func (c comparison) peer() string {
	if strings.Contains(c.against, "=") {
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
		return digits(c.most) + ": met"
	}
	return digits(c.most) + ": **missed**"
}

// optional names the work that is left out on a machine without the Warcraft maps or Detour.
var optional = []string{"TerrainPaths", "GroupOrder", "CrowdStep"}

var comparisons = []comparison{
	{"Query", "ark", nanoseconds, 1},
	{"Query", "ark-tables", nanoseconds, 0},
	{"Query", "donburi", nanoseconds, 0.1},
	{"Query", "slices", nanoseconds, 0},
	{"QueryChurned", "ark", nanoseconds, 1},
	{"QueryChurned", "ark-tables", nanoseconds, 0},
	{"QueryChurned", "donburi", nanoseconds, 0},
	{"QueryChurned", "slices", nanoseconds, 0},
	{"Query32Archetypes", "ark", nanoseconds, 1},
	{"Query256Archetypes", "ark", nanoseconds, 1},
	{"QuerySparse", "ark", nanoseconds, 1.5},
	{"QueryMixed", "ark", nanoseconds, 1.5},
	{"QueryAdopted", "donburi", nanoseconds, 0},
	{"Get", "ark", nanoseconds, 1.2},
	{"Get", "donburi", nanoseconds, 0},
	{"AddRemove", "ark", nanoseconds, 1.5},
	{"AddRemove", "ark-batch", nanoseconds, 0},
	{"AddRemove", "donburi", nanoseconds, 0},
	{"AddRemoveLarge", "ark", nanoseconds, 1.5},
	{"AddRemoveLoose", "ark", nanoseconds, 1},
	{"Spawn", "ark", nanoseconds, 0},
	{"Spawn", "ark-batch", nanoseconds, 0},
	{"Spawn", "donburi", nanoseconds, 0.5},
	{"SpawnMixed", "ark", nanoseconds, 1.5},
	{"Create2", "ark", nanoseconds, 2},
	{"Create10", "ark", nanoseconds, 2},
	{"Create2Fresh", "ark", nanoseconds, 3.5},
	{"Delete2", "ark", nanoseconds, 1.5},
	{"Delete10", "ark", nanoseconds, 1.5},
	{"DeleteThenRead", "ark", nanoseconds, 0},
	{"NewWorld", "ark", nanoseconds, 0},
	{"Timers", "heap", nanoseconds, 0},
	{"Timers", "heap-handles", nanoseconds, 0.25},
	{"Timers", "list", nanoseconds, 0},
	{"Events", "donburi", nanoseconds, 0.5},
	{"Events", "kelindar", nanoseconds, 1},
	{"Scripts", "pull", nanoseconds, 1.0 / 3},
	{"Scripts", "pull", bytes, 0.1},
	{"Snapshot", "copy", nanoseconds, 4},
	{"Restore", "copy", nanoseconds, 15},
	{"SnapshotVillage", "copy", nanoseconds, 6},
	{"RestoreVillage", "copy", nanoseconds, 12},
	{"Checksum", "hash", nanoseconds, 0.2},
	{"Overlaps", "resolv", nanoseconds, 0.2},
	{"Slide", "resolv", nanoseconds, 0.5},
	{"Slide", "resolv-bounds", nanoseconds, 0},
	{"ReadTMX", "go-tiled", nanoseconds, 0},
	{"TerrainPaths", "astar", nanoseconds, 0.2},
	{"Sight", "gruid", nanoseconds, 0.5},
	{"CrowdStep", "detour", nanoseconds, 0.33},
	{"EnemySearch", "nearest", nanoseconds, 0},
	{"Relay/matches=20", "broadcast", nanoseconds, 1.5},
	{"Relay/matches=200", "broadcast", nanoseconds, 1.5},
	{"CompileComponents", "donburi", nanoseconds, 3.3},
	{"CompileEvents", "donburi", nanoseconds, 1.7},
	{"CompileResources", "donburi", nanoseconds, 0},
	{"CompileScripts", "donburi", nanoseconds, 0},
	{"CompileTweens", "donburi", nanoseconds, 0},

	{"QuerySize/entities=1000", "ark", nanoseconds, 0},
	{"QuerySize/entities=10000", "ark", nanoseconds, 0},
	{"QuerySize/entities=100000", "ark", nanoseconds, 0},
	{"QuerySize/entities=1000000", "ark", nanoseconds, 0},
	{"AddRemoveAmong/archetypes=1000", "archetypes=10", nanoseconds, 1.5},
	{"SpawnAmong/archetypes=1000", "archetypes=10", nanoseconds, 1.5},
	{"IdleTimers/timers=1000000", "timers=1000", nanoseconds, 0},
	{"IdleScripts/scripts=100000", "scripts=1000", nanoseconds, 2},
	{"Save/entities=100000", "entities=10000", nanoseconds, 0},
	{"Save/entities=1000000", "entities=100000", nanoseconds, 0},
	{"Load/entities=100000", "entities=10000", nanoseconds, 0},
	{"Load/entities=1000000", "entities=100000", nanoseconds, 0},
	{"OverlapsSize/colliders=100000", "colliders=10000", nanoseconds, 1.5},
	{"OverlapsHuge/huge=5", "huge=0", nanoseconds, 1.25},
	{"OverlapsRollback/restores=1", "restores=0", nanoseconds, 3},
	{"RestingColliders/colliders=100000", "colliders=1000", nanoseconds, 2},
	{"CrowdSize/units=20000", "units=2000", nanoseconds, 1.2},
	{"CrowdSize/units=20000", "units=2000", bytes, 1.05},
	{"RestingCrowd/units=100000", "units=1000", nanoseconds, 2},
	{"Buffs/kind=loose", "kind=ordinary", nanoseconds, 0},
	{"Relay/matches=200", "matches=20", nanoseconds, 1},
	{"EntityMemory", "ark", bytes, 0},
	{"EntityMemory", "donburi", bytes, 0},
}

// singles have nothing to be compared with.
var singles = []struct {
	work  string
	units []string
}{
	{"RestoreVillage", []string{"allocs/item"}},
	{"RebuildCaves", []string{nanoseconds}},
	{"TimerMemory", []string{bytes}},
	{"GroupOrder", []string{nanoseconds, "frames"}},
	{"Swarm", []string{nanoseconds}},
	{"RestingBodies", []string{nanoseconds}},
	{"Save/entities=100000", []string{bytes}},
	{"Village/villagers=1000", []string{"x-realtime", "allocs/item"}},
	{"Village/villagers=10000", []string{"x-realtime", "allocs/item"}},
	{"Village/villagers=100000", []string{"x-realtime", "allocs/item"}},
}
