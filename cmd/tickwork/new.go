package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// templates are the folders of examples that a game may start from.
var templates = []string{"starter", "caves", "skirmish", "towers"}

func runNew(ctx context.Context, flags *flag.FlagSet, args []string, stdout, _ io.Writer) error {
	from := flags.String("from", templates[0], "the `example` to start from: "+strings.Join(templates, ", "))
	checkout := flags.String("engine", "", "use this `checkout` of Tickwork in place of the published module")
	folders, err := parseAnywhere(flags, args)
	if err != nil {
		return err
	}
	example := strings.ToLower(*from)
	switch {
	case len(folders) != 1 || folders[0] == "":
		return usagef("give one folder, in quotes if its name has spaces")
	case !slices.Contains(templates, example):
		return usagef("there is no example %q; choose from %s", *from, strings.Join(templates, ", "))
	}
	folder, err := filepath.Abs(folders[0])
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	existed := err == nil
	switch {
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty: it has %s; name a new folder", folders[0], entries[0].Name())
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}

	source, err := findEngine(ctx, *checkout)
	if err != nil {
		return err
	}
	files, err := newProject(filepath.Base(folder)).files(source, example)
	if err != nil {
		return err
	}
	if err := writeModule(ctx, folder, files); err != nil {
		for name := range files {
			top, _, _ := strings.Cut(name, "/")
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, top)))
		}
		if !existed {
			_ = os.Remove(folder) // it may never have been made
		}
		return err
	}
	_, err = fmt.Fprintf(stdout, `Made %s. Next:

  cd %s
  tickwork dev      play it, and edit it while it runs
  go test ./...     test it, with no display
  tickwork build    write a web page, and archives for desktops
`, filepath.Base(folder), quoteForShell(folders[0]))
	return err
}

func writeModule(ctx context.Context, folder string, files map[string][]byte) error {
	if err := writeFiles(folder, files); err != nil {
		return err
	}
	_, err := goTool{dir: folder, env: []string{"GOWORK=off"}}.run(ctx, "mod", "tidy")
	return err
}

func writeFiles(folder string, files map[string][]byte) error {
	for name, content := range files {
		name = filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// An engineSource is a copy of Tickwork on this machine. A checkout has no Version.
type engineSource struct{ Dir, Version string }

// findEngine returns the checkout, or else the release that this command was installed
// from, so that the example and the engine always belong together. A command that was built
// from source takes the Tickwork of the module that it is run in, or else the latest.
func findEngine(ctx context.Context, checkout string) (source engineSource, err error) {
	version := "latest"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == engineModule && info.Main.Sum != "" {
		version = info.Main.Version
	} else if checkout == "" {
		var here struct {
			Main bool
			Dir  string
		}
		if (goTool{}).decode(ctx, &here, "list", "-m", "-json", engineModule) == nil && here.Main {
			checkout = here.Dir
		}
	}
	if checkout != "" {
		text, _ := os.ReadFile(filepath.Join(checkout, "go.mod"))
		if modfile.ModulePath(text) != engineModule {
			return source, fmt.Errorf("%s is no checkout of Tickwork: it has no go.mod of %s", checkout, engineModule)
		}
		source.Dir, err = filepath.Abs(checkout)
		return source, err
	}
	outside := goTool{dir: os.TempDir(), env: []string{"GOWORK=off"}}
	out, err := outside.run(ctx, "mod", "download", "-json", engineModule+"@"+version)
	if failure := new(struct{ Error string }); json.Unmarshal(out, failure) == nil && failure.Error != "" {
		err = errors.New(failure.Error)
	}
	if err != nil {
		return source, fmt.Errorf("%w\nTo use a checkout of Tickwork, give it with -engine", err)
	}
	return source, json.Unmarshal(out, &source)
}

func quoteForShell(text string) string {
	switch {
	case regexp.MustCompile(`^[\pL\pN_./:-]+$`).MatchString(text):
		return text
	case !strings.ContainsAny(text, "\"$`!"):
		return `"` + text + `"` // which every shell takes
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
