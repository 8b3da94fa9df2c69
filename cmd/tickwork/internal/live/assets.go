package live

import (
	"errors"
	"image"
	_ "image/gif"  // a format that games use
	_ "image/jpeg" // a format that games use
	_ "image/png"  // a format that games use
	"maps"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tickwork/tickwork/internal/dev"
)

// contents holds files by path.
type contents map[string]string

// changedFrom returns, in order, the paths that are new, gone or different.
func (c contents) changedFrom(old contents) (paths []string) {
	for path, content := range c {
		if was, ok := old[path]; !ok || was != content {
			paths = append(paths, path)
		}
	}
	for path := range old {
		if _, ok := c[path]; !ok {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// take makes a file as it is in other, which may be to remove it.
func (c contents) take(path string, other contents) {
	delete(c, path)
	if content, ok := other[path]; ok {
		c[path] = content
	}
}

// assets knows the game's files, as they are on the disk and as the game has them.
type assets struct {
	disk     contents // of those that are embedded
	dates    map[string]time.Time
	inUse    contents
	loose    contents // the others, as the game last got them
	refused  map[string]refusal
	reported string
}

// A refusal is why a file was bad when it had some content.
type refusal struct{ content, cause string }

// readFile returns nothing for a file that is gone.
func readFile(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// read returns the embedded files. It opens only those that have been edited or have another date.
func (a *assets) read(p *project, edited []string) contents {
	paths := slices.Clone(p.files)
	for path := range a.disk {
		if slices.ContainsFunc(p.unsure, func(dir string) bool { return within(path, dir) }) {
			paths = append(paths, path)
		}
	}
	disk, dates := contents{}, map[string]time.Time{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		disk[path], dates[path] = a.disk[path], info.ModTime()
		if !a.dates[path].Equal(info.ModTime()) || int64(len(disk[path])) != info.Size() || slices.Contains(edited, path) {
			disk[path] = readFile(path)
		}
	}
	if a.inUse == nil {
		a.inUse, a.loose, a.refused = maps.Clone(disk), contents{}, map[string]refusal{}
	}
	a.disk, a.dates = disk, dates
	return disk
}

// sift returns the embedded files that are worth a try, and the other edited files that are.
func (a *assets) sift(p *project, disk contents, edited []string) (wanted contents, loose []string) {
	whole := func(path, content string) bool {
		err := check(path, content)
		if err != nil {
			a.refused[path] = refusal{content, err.Error()}
		}
		return err == nil
	}
	wanted = maps.Clone(disk)
	for _, path := range disk.changedFrom(a.inUse) {
		if content, ok := disk[path]; ok && !whole(path, content) {
			wanted.take(path, a.inUse)
		}
	}
	for _, path := range edited {
		if p.roleOf(path) != looseRole {
			continue
		}
		if content, err := os.ReadFile(path); err == nil && string(content) != a.loose[path] && whole(path, string(content)) {
			loose = append(loose, path)
		}
	}
	return wanted, loose
}

func isMedia(path string) bool {
	return dev.IsMap(path) || dev.HasExtension(path, ".png .jpg .jpeg .gif .wav .ogg .mp3 .ttf .otf .ttc .kage")
}

// mayBeNumbers reports whether a file could be one of package tuning.
func mayBeNumbers(path, content string) bool {
	return !isMedia(path) && len(content) <= 1<<20 && (utf8.ValidString(content) || dev.HasExtension(path, ".toml"))
}

// check finds the bad files that a game might not open until later. The game judges the rest.
func check(path, content string) (err error) {
	switch {
	case content == "" && (isMedia(path) || dev.HasExtension(path, ".toml .json")):
		err = errors.New("the file is empty")
	case dev.HasExtension(path, ".png .jpg .jpeg .gif"):
		_, _, err = image.Decode(strings.NewReader(content))
	}
	return err
}

// withoutRefused puts the files in use in place of those that have failed.
func (a *assets) withoutRefused(wanted contents) contents {
	files := maps.Clone(wanted)
	for path, r := range a.refused {
		if files[path] == r.content {
			files.take(path, a.inUse)
		}
	}
	return files
}

// refuse blames some changed files. One that has failed alone keeps its cause.
func (a *assets) refuse(changed []string, cause string) {
	for _, path := range changed {
		content := a.now(path)
		if old, ok := a.refused[path]; !ok || old.content != content {
			a.refused[path] = refusal{content, cause}
		}
	}
}

func (a *assets) now(path string) string {
	if content, ok := a.disk[path]; ok {
		return content
	}
	return readFile(path)
}

// accept notes that the game has taken some changed files.
func (a *assets) accept(changed []string) {
	for _, path := range changed {
		delete(a.refused, path)
		if _, embedded := a.disk[path]; !embedded {
			a.loose[path] = readFile(path)
		}
	}
}

// stillRefused forgets the refusals of files that have changed since, and returns the others' paths in order.
func (a *assets) stillRefused() []string {
	maps.DeleteFunc(a.refused, func(path string, r refusal) bool {
		_, err := os.Stat(path)
		_, used := a.inUse[path]
		return a.now(path) != r.content || err != nil && !used
	})
	return slices.Sorted(maps.Keys(a.refused))
}
