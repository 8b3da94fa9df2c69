package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
)

type options struct {
	level, script, save, load, record, replay, screenshot string

	solid                               []string
	costs                               map[string]float64
	radius                              float64
	seed                                uint64
	villagers, wood, ticks              int64
	headless, tour, json, mute, version bool

	serve, code, name, key string
	relays, join           []string
	players                int64
	watch                  bool
}

func (o *options) flags() *flag.FlagSet {
	*o = options{seed: 1, villagers: village.LevelsOwn, wood: village.DefaultWood, ticks: untilDone, relays: []string{"ws://127.0.0.1:8900"}}
	f := flag.NewFlagSet("demo", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.Func("level", "a Tiled, LDtk or Moving AI `FILE` (default: the embedded village)", file(&o.level))
	f.Func("solid", "also block on the level's layers, classes, IntGrid values and properties of this `NAME`; may be repeated", func(name string) error {
		o.solid = append(o.solid, name)
		return nil
	})
	f.Func("cost", "cells of this letter, class or IntGrid value take FACTOR times as long to cross, as in `NAME=FACTOR`; may be repeated", o.setCost)
	f.Func("radius", "give the hero the radius `R`, in cells (default 0.3)", o.setRadius)
	f.Func("seed", "start the random numbers from `N` (default 1)", o.setSeed)
	f.Func("villagers", "play with `N` villagers (default: the level's own, or five)", count(&o.villagers, 0, village.MaxVillagers))
	f.Func("wood", "give the hero `N` wood (default 100)", count(&o.wood, 0, village.MaxWood))
	f.BoolVar(&o.headless, "headless", false, "open no window, and run as fast as possible")
	f.Func("ticks", "stop after `N` more ticks (headless default: when the script and what it began have ended)", count(&o.ticks, 0, math.MaxInt64))
	f.Func("script", "take the hero's commands from `FILE`; - is standard input", file(&o.script))
	f.BoolVar(&o.tour, "tour", false, "play a built-in script that shows every behaviour")
	f.BoolVar(&o.json, "json", false, "print JSON Lines in place of the readable log")
	f.Func("save", "save to `FILE` at the end", file(&o.save))
	f.Func("load", "start from the save in `FILE`, made on the same level", file(&o.load))
	f.Func("record", "record the run to `FILE`", file(&o.record))
	f.Func("replay", "play the recording in `FILE`, made on the same level, and check its hashes", file(&o.replay))
	f.Func("screenshot", "write the window to a PNG `FILE` after -ticks, and exit", file(&o.screenshot))
	f.BoolVar(&o.mute, "mute", false, "play no sound")
	f.Func("serve", "run a relay at `ADDRESS`, such as 127.0.0.1:8900, print the URL for others, and join", o.setServe)
	f.Func("join", "join or create the match at `URL`, ws://HOST:PORT/NAME, with other relays of it after commas; or join by a code", o.setJoin)
	f.Func("relay", "use the relays at these `URLs` for codes and quick matches (default ws://127.0.0.1:8900)", o.setRelays)
	f.Func("players", "start a new match when `N` players are in it (default 1)", count(&o.players, 1, village.MaxPlayers))
	f.BoolVar(&o.watch, "watch", false, "join the match with no hero")
	f.StringVar(&o.name, "name", "", "be called `NAME` in the match")
	f.StringVar(&o.key, "key", "", "keep the seat under this `SECRET`, so that a run on another machine gets the hero back")
	f.BoolVar(&o.version, "version", false, "print the version and exit")
	return f
}

func file(path *string) func(string) error {
	return func(text string) error {
		*path = text
		if text == "" {
			return errors.New("give a file's name")
		}
		return nil
	}
}

// count reads decimal only, where the flag package would take 010 for eight.
func count(n *int64, least, most int64) func(string) error {
	return func(text string) (err error) {
		*n, err = strconv.ParseInt(text, 10, 64)
		if err != nil || *n < least || *n > most {
			return fmt.Errorf("give a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func (o *options) setCost(text string) error {
	i := strings.LastIndex(text, "=")
	name := strings.ToLower(strings.TrimSpace(text[:max(i, 0)]))
	factor, err := strconv.ParseFloat(strings.TrimSpace(text[i+1:]), 64)
	if o.costs == nil {
		o.costs = map[string]float64{}
	}
	o.costs[name] = factor
	switch {
	case name == "" || err != nil || factor <= 0 || (nav.Kind{Costs: o.costs}).Validate() != nil:
		return errors.New("write NAME=FACTOR, as in S=3, with a factor from 0.01 to 1000")
	case len(o.costs) > maxCosts:
		return fmt.Errorf("give at most %d names a cost", maxCosts)
	}
	return nil
}

const maxCosts = 200

func (o *options) setRadius(text string) (err error) {
	o.radius, err = strconv.ParseFloat(text, 64)
	if err != nil || !(o.radius >= 0.01 && o.radius <= nav.MaxRadius) {
		return fmt.Errorf("give a number from 0.01 to %d", nav.MaxRadius)
	}
	return nil
}

func (o *options) setSeed(text string) error {
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		o.seed = uint64(signed)
		return nil
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return errors.New("give a whole number of at most 64 bits")
	}
	o.seed = seed
	return nil
}

func (o *options) setServe(address string) error {
	o.serve = address
	if _, _, err := net.SplitHostPort(address); err != nil {
		return errors.New("write HOST:PORT, as in 127.0.0.1:8900, or :8900 for players on other machines")
	}
	return nil
}

func (o *options) setJoin(list string) error {
	if code, ok := netplay.ParseCode(list); ok {
		o.code, o.join = code, nil
		return nil
	}
	urls, ok := socketURLs(list, len("/N"))
	if o.code, o.join = "", append(o.join, urls...); !ok {
		return errors.New("write ws://HOST:PORT/NAME, or a match's code")
	}
	return nil
}

func (o *options) setRelays(list string) error {
	var ok bool
	if o.relays, ok = socketURLs(list, 0); !ok {
		return errors.New("write ws://HOST:PORT")
	}
	return nil
}

// socketURLs splits a list at its commas.
func socketURLs(list string, leastPath int) (urls []string, ok bool) {
	for address := range strings.SplitSeq(list, ",") {
		address = strings.TrimSpace(address)
		u, err := url.Parse(address)
		if err != nil || u.Scheme != "ws" && u.Scheme != "wss" || u.Host == "" || len(u.Path) < leastPath {
			return nil, false
		}
		urls = append(urls, address)
	}
	return urls, true
}

func parseOptions(args []string) (o options, err error) {
	f := o.flags()
	if err := f.Parse(args); err != nil {
		return o, err
	}
	if o.screenshot != "" && o.ticks == untilDone {
		o.ticks = 0
	}
	switch {
	case f.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; a file goes after its flag, such as -level or -script", f.Arg(0))
	case o.tour && o.script != "":
		return o, errors.New("-tour and -script both command the hero; give one")
	case o.replay != "" && (o.tour || o.script != "" || o.load != ""):
		return o, errors.New("-replay brings its own start and commands; leave out -load, -script and -tour")
	case o.headless && o.screenshot != "":
		return o, errors.New("-screenshot needs a window; leave out -headless")
	}
	return o, cmp.Or(o.checkMatch(), o.checkOverwrites())
}

func (o *options) inMatch() bool { return o.serve != "" || o.join != nil || o.code != "" }

func (o *options) checkMatch() error {
	switch inMatch := o.inMatch(); {
	case !inMatch && (o.watch || o.key != "" || (o.players != 0 || o.name != "") && !o.hasLobby()):
		return errors.New("-watch, -players, -name and -key are for a match; add -serve or -join")
	case o.serve != "" && (o.join != nil || o.code != ""):
		return errors.New("-serve joins its own match; leave out -join")
	case inMatch && (o.load != "" || o.replay != ""):
		return errors.New("a match starts from a new village; leave out -load and -replay")
	case o.watch && (o.tour || o.script != ""):
		return errors.New("-watch has no hero to command; leave out -script and -tour")
	}
	return nil
}

// checkOverwrites refuses to write over another file of the same run. Only a
// save may replace the one that was loaded.
func (o *options) checkOverwrites() error {
	type use struct{ flag, path string }
	uses := []use{
		{"level", o.level}, {"script", o.script}, {"load", o.load}, {"replay", o.replay},
		{"save", o.save}, {"record", o.record}, {"screenshot", o.screenshot},
	}
	const firstOutput = 4
	for i := firstOutput; i < len(uses); i++ {
		for _, other := range uses[:i] {
			if out := uses[i]; sameFile(out.path, other.path) && (out.flag != "save" || other.flag != "load") {
				return fmt.Errorf("-%s would overwrite %s, which -%s names too; choose another file", out.flag, out.path, other.flag)
			}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB) && infoA.Mode().IsRegular()
	}
	return filepath.Clean(a) == filepath.Clean(b)
}

func printHelp(out io.Writer) {
	f := new(options).flags()
	f.SetOutput(out)
	_, _ = fmt.Fprint(out, "Usage: demo [flags]\n\nA small village game on the Tickwork engine. With no flags it opens a window.\n\n")
	f.PrintDefaults()
}
