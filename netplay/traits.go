package netplay

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/systems"
)

// traitsOf lists all in which two games must agree and their states do not show.
func traitsOf(game *engine.Game, level string) (traits []wire.Trait) {
	add := func(name, value string) { traits = append(traits, wire.Trait{Name: brief(name), Value: brief(value)}) }
	w := game.World()
	version, simulation := game.Versions()
	add("the engine", fmt.Sprintf("%d-%016x", simulation, engine.New(engine.Config{}).Checksum()))
	add("the version", strconv.Itoa(version))
	add("the rate", strconv.Itoa(w.Rate()))
	add("the level", level)

	previous := "the timers"
	for _, system := range coreOf(w).Systems() {
		add("system "+system.Name, "after "+previous)
		previous = system.Name
	}
	listed := gameRules.Get(w).listed
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		add("command "+name, string(listed[name]))
	}
	for _, d := range coreOf(w).Definitions() {
		spec := core.SpecOf(d)
		shape, _ := json.Marshal(spec.Type.Shape()) // it holds only strings and maps
		add(string(spec.Kind)+" "+spec.Name, strings.ReplaceAll(string(shape), `"`, ""))
	}
	for _, script := range runner.Of(coreOf(w)).Outlines() {
		add("the steps of script "+script.Def.Name(), fmt.Sprintf("%08x", script.Shape))
	}
	for _, clip := range systems.Clips(w) {
		add("clip "+clip.Name, fmt.Sprintf("%v, loops %v, %v", clip.Duration, clip.Loop, clip.Markers))
	}
	slices.SortStableFunc(traits[4:], func(a, b wire.Trait) int { return strings.Compare(a.Name, b.Name) })
	return traits
}

// brief keeps a text short enough to send and to show, and different from others.
func brief(text string) string {
	const longest = 80
	if len(text) <= longest {
		return text
	}
	return fmt.Sprintf("%s…%08x", strings.ToValidUTF8(text[:longest-11], ""), uint32(xxh3.HashString(text)))
}
