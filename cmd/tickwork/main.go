// Tickwork starts a game, keeps it running through edits, and builds what its
// author uploads. Run "tickwork help" for the commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// A command is one word of the command line. Its run defines its flags on the
// given set and calls parse. The context ends at Ctrl+C.
type command struct {
	name, arguments, summary string

	run func(ctx context.Context, flags *flag.FlagSet, args []string, stdout, stderr io.Writer) error
}

var commands = []command{
	{"new", "[-from EXAMPLE] [-engine CHECKOUT] FOLDER", "Write a small game that runs at once, with its tests", runNew},
	{"dev", "[-web] [-replay FILE] [PACKAGE] [-- FLAGS]", "Run a game, and keep it running through edits of its code and its files", runDev},
	{"build", "[-for web,linux,windows,macos] [-o FOLDER] [PACKAGE]", "Write a web page and archives for desktops, to upload", runBuild},
}

// A usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// parse reads the flags, and marks a failure as a mistake in the command line.
func parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return usageError{err}
	}
	return nil
}

// parseAnywhere is parse for a command whose flags may also follow its other arguments, which it returns.
func parseAnywhere(flags *flag.FlagSet, args []string) (others []string, err error) {
	for err = parse(flags, args); err == nil && flags.NArg() > 0; err = parse(flags, flags.Args()[1:]) {
		others = append(others, flags.Arg(0))
	}
	return others, err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run returns the exit status: 1 for a failure, and 2 for a wrong command line.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		printCommands(stderr)
		return 2
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		if len(args) == 1 {
			printCommands(stdout)
			return 0
		}
		args = []string{args[1], "-help"}
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.execute(ctx, args[1:], stdout, stderr)
		}
	}
	_, _ = fmt.Fprintf(stderr, "tickwork: there is no command %q\n\n", args[0])
	printCommands(stderr)
	return 2
}

func (c command) execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	err := c.run(ctx, flags, args, stdout, stderr)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		_, _ = fmt.Fprintf(stdout, "Usage: tickwork %s %s\n\n%s.\n\n", c.name, c.arguments, c.summary)
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return 0
	case errors.As(err, new(usageError)):
		_, _ = fmt.Fprintf(stderr, "tickwork %s: %v\nUsage: tickwork %[1]s %[3]s\n", c.name, err, c.arguments)
		return 2
	}
	_, _ = fmt.Fprintf(stderr, "tickwork %s: %v\n", c.name, err)
	return 1
}

func printCommands(w io.Writer) {
	_, _ = fmt.Fprintln(w, "Usage:")
	for _, c := range commands {
		_, _ = fmt.Fprintf(w, "\n  tickwork %s %s\n      %s\n", c.name, c.arguments, c.summary)
	}
	_, _ = fmt.Fprintln(w, "\nRun \"tickwork help COMMAND\" for its flags.")
}
