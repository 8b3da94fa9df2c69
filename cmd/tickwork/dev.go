package main

import (
	"context"
	"flag"
	"io"
	"os/signal"
	"slices"
	"syscall"

	"github.com/tickwork/tickwork/cmd/tickwork/internal/live"
)

func runDev(ctx context.Context, flags *flag.FlagSet, args []string, stdout, stderr io.Writer) error {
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
	const hangUp = syscall.Signal(1) // the terminal was closed
	ctx, stop := signal.NotifyContext(ctx, hangUp)
	defer stop()
	return live.Run(ctx, config)
}
