package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// releaseTag leaves the inspector and the timeline out of package host.
const releaseTag = "tickwork_release"

// A target returns the files to write for one place that players get a game from.
type target func(b *builder, ctx context.Context) (map[string][]byte, error)

var targets = map[string]target{
	"web": (*builder).web, "linux": (*builder).linux, "windows": (*builder).windows, "macos": (*builder).macOS,
}

func runBuild(ctx context.Context, flags *flag.FlagSet, args []string, stdout, _ io.Writer) error {
	const all = "web,linux,windows,macos"
	list := flags.String("for", all, "the `targets` to build")
	out := flags.String("o", "dist", "the `folder` to write into")
	name := flags.String("name", "", "the game's `name`, in place of the Title of its host.Config")
	icon := flags.String("icon", "", "a square PNG `file`, in place of icon.png or assets/icon.png")
	tags := flags.String("tags", "", "more build `tags`")
	tools := flags.Bool("tools", false, "keep the inspector and the timeline, as for testers")
	packages, err := parseAnywhere(flags, args)
	if err != nil {
		return err
	}
	var chosen []string
	for _, word := range splitList(strings.ToLower(*list)) {
		if targets[word] == nil {
			return usagef("there is no target %q; choose from %s", word, all)
		}
		if !slices.Contains(chosen, word) {
			chosen = append(chosen, word)
		}
	}
	switch {
	case len(chosen) == 0:
		return usagef("-for names no target; choose from %s", all)
	case len(packages) > 1:
		return usagef("give one package, and the targets with commas between them")
	}

	b := &builder{tags: splitList(*tags)}
	if !*tools {
		b.tags = append(b.tags, releaseTag)
	}
	if b.game, err = findGame(ctx, append(packages, ".")[0], b.tags, *icon); err != nil {
		return err
	}
	b.title = cmp.Or(*name, b.title)
	if slices.Contains(chosen, "web") {
		if err := b.checkSite(*out); err != nil {
			return err
		}
	}
	return b.build(ctx, chosen, *out, stdout)
}

func splitList(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

// A builder compiles a game for players.
type builder struct {
	*game
	tags []string
}

// checkSite refuses a folder in which the page would replace someone else's files.
func (b *builder) checkSite(folder string) error {
	for _, name := range []string{"index.html", "icon.png", noticeFile} {
		switch content, err := os.ReadFile(filepath.Join(folder, name)); {
		case bytes.Contains(content, []byte(pageMark)):
			return nil // the files beside the page are this command's too
		case err == nil && !bytes.Equal(content, b.icon):
			return fmt.Errorf("%s has a file %s that this command did not write; remove it, or give another folder with -o", folder, name)
		}
	}
	return nil
}

// build writes nothing until every target is made, so a folder never mixes two versions.
func (b *builder) build(ctx context.Context, chosen []string, out string, stdout io.Writer) error {
	files := map[string][]byte{}
	for _, name := range chosen {
		_, _ = fmt.Fprintf(stdout, "Building %s for %s\n", b.title, name)
		made, err := targets[name](b, ctx)
		if err != nil {
			return err
		}
		maps.Copy(files, made)
	}
	if err := writeFiles(out, files); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if ext := filepath.Ext(name); ext == ".zip" || ext == ".gz" {
			_, _ = fmt.Fprintf(stdout, "Wrote %s, %.1f MB\n", filepath.Join(out, name), float64(len(files[name]))/1e6)
		}
	}
	return nil
}

// compile returns the program for a platform, and the licences of what it links.
func (b *builder) compile(ctx context.Context, goos, goarch string) (program, licences []byte, err error) {
	folder, err := os.MkdirTemp("", "tickwork-build")
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	// The go command leaves its work behind when it is interrupted, so that goes in the folder too.
	tool := goTool{dir: b.dir, env: []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0", "GOTMPDIR=" + folder}}
	tags, linker, file := "-tags="+strings.Join(b.tags, ","), "-ldflags=-s -w", filepath.Join(folder, "game")
	if goos == "windows" {
		linker += " -H=windowsgui" // or a console opens beside the game
	}
	if _, err := tool.run(ctx, "build", "-trimpath", tags, linker, "-o", file, "."); err != nil {
		return nil, nil, err
	}
	packages, err := tool.listPackages(ctx, tags, ".")
	if err != nil {
		return nil, nil, err
	}
	root, err := b.goRoot(ctx)
	if err != nil {
		return nil, nil, err
	}
	if licences, err = notices(root, packages); err != nil {
		return nil, nil, err
	}
	program, err = os.ReadFile(file)
	return program, licences, err
}

// web returns a site, and the same as the zip that itch.io takes, with index.html at its top.
func (b *builder) web(ctx context.Context) (map[string][]byte, error) {
	wasm, licences, err := b.compile(ctx, "js", "wasm")
	if err != nil {
		return nil, err
	}
	files, err := b.page(ctx, wasm)
	if err != nil {
		return nil, err
	}
	files[noticeFile] = licences
	packed, err := archive{files: files}.zip()
	files[slug(b.title)+"-web.zip"] = packed
	return files, err
}

func (b *builder) linux(ctx context.Context) (map[string][]byte, error) {
	return b.desktop(ctx, "linux", "", ".tar.gz", archive.tarGz)
}

func (b *builder) windows(ctx context.Context) (map[string][]byte, error) {
	return b.desktop(ctx, "windows", ".exe", ".zip", archive.zip)
}

// desktop packs a folder with the program in it.
func (b *builder) desktop(ctx context.Context, goos, programExt, archiveExt string, pack func(archive) ([]byte, error)) (map[string][]byte, error) {
	program, licences, err := b.compile(ctx, goos, "amd64")
	if err != nil {
		return nil, err
	}
	name := slug(b.title)
	a := archive{program: name + "/" + name + programExt}
	a.files = map[string][]byte{a.program: program, name + "/" + noticeFile: licences}
	packed, err := pack(a)
	return map[string][]byte{name + "-" + goos + archiveExt: packed}, err
}
