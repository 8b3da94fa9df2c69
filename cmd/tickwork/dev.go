package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/tickwork/tickwork/cmd/tickwork/internal/live"
)

func runDev(ctx context.Context, flags *flag.FlagSet, args []string, stdout, stderr io.Writer) error {
	web := flags.Bool("web", false, "serve the game to a browser on this machine")
	port := flags.Int("port", 8800, "the `port` for -web, or 0 for any that is free")
	replay := flags.String("replay", "", "play this recording `file` on the timeline")
	config := live.Config{Package: ".", Stdout: stdout, Stderr: stderr}
	if at := slices.Index(args, "--"); at >= 0 {
		args, config.Args = args[:at], args[at+1:]
	}
	packages, err := parseAnywhere(flags, args)
	if err != nil {
		return err
	}
	switch len(packages) {
	case 0:
	case 1:
		config.Package = packages[0]
	default:
		return usagef("give one package, and the game's own arguments after --")
	}
	if *replay != "" {
		if config.Recording, err = os.ReadFile(*replay); err != nil {
			return err
		} else if len(config.Recording) == 0 {
			return fmt.Errorf("%s is empty", *replay)
		}
	}
	if *web {
		if len(config.Args) > 0 {
			return usagef("a page takes the game's flags from its address, as in ?seed=7")
		}
		config.Page = &live.Page{Port: *port, Files: pageOf(ctx, config.Package)}
	}
	const hangUp = syscall.Signal(1) // the terminal was closed
	ctx, stop := signal.NotifyContext(ctx, hangUp)
	defer stop()
	return live.Run(ctx, config)
}

// pageOf returns what makes a game's page. It looks for the name and the icon once, when the game first builds.
func pageOf(ctx context.Context, pkg string) func(wasm []byte) (map[string][]byte, error) {
	var g *game
	return func(wasm []byte) (map[string][]byte, error) {
		if g == nil {
			found, err := findGame(ctx, pkg, nil, "")
			if err != nil {
				return nil, err
			}
			g = found
		}
		return g.page(ctx, wasm)
	}
}
