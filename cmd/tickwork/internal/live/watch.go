package live

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fsnotify/fsnotify"
)

// A watcher tells of each path that changes beneath some folders. It watches folders
// and not files, so a file that is saved by renaming another is still seen.
type watcher struct {
	paths  chan string
	errors chan error

	events *fsnotify.Watcher
	roots  []string
	closed chan struct{}
}

func newWatcher() (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{paths: make(chan string), errors: events.Errors, events: events, closed: make(chan struct{})}
	go func() {
		for event := range events.Events {
			if event.Op == fsnotify.Chmod {
				continue
			}
			if event.Has(fsnotify.Rename) {
				w.forget(event.Name)
			}
			info, err := os.Lstat(event.Name)
			switch isFolder := err == nil && info.IsDir(); {
			case !isFolder:
				w.tell(event.Name)
			case event.Has(fsnotify.Create) && !isSkipped(info.Name()):
				_ = w.addTree(event.Name, w.tell) // it may be gone again
			}
		}
	}()
	return w, nil
}

func (w *watcher) tell(path string) {
	select {
	case w.paths <- path:
	case <-w.closed:
	}
}

// watch adds the roots that are new.
func (w *watcher) watch(roots []string) error {
	for _, root := range roots {
		if !slices.Contains(w.roots, root) {
			w.roots = append(w.roots, root)
			if err := w.addTree(root, func(string) {}); err != nil {
				return fmt.Errorf("cannot watch %s: %w", root, err)
			}
		}
	}
	return nil
}

func isSkipped(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "node_modules" }

// addTree calls found for the files that are there already.
func (w *watcher) addTree(root string, found func(path string)) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error { // root may be a link
		switch path := filepath.Join(root, name); {
		case err != nil:
		case !entry.IsDir():
			found(path)
		case name != "." && isSkipped(entry.Name()):
			return fs.SkipDir
		default:
			err = w.events.Add(path)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return nil
		}
		return err
	})
}

// forget stops watching a folder that has moved, or those beneath it would keep their old paths.
func (w *watcher) forget(folder string) {
	for _, path := range w.events.WatchList() {
		if within(path, folder) {
			_ = w.events.Remove(path) // it may be gone already
		}
	}
}

func (w *watcher) close() {
	close(w.closed)
	_ = w.events.Close() // nothing is lost with it
}
