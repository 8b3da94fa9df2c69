package engine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// Load replaces the state with a save, as [Game.Restore] does, and drops all
// view-only components. The game must declare all that the save holds, or have
// a [Migration] for it. On any error the game is untouched.
func (g *Game) Load(r io.Reader) error {
	if err := g.load(r); err != nil {
		return fmt.Errorf("engine: cannot load the save: %w", err)
	}
	return nil
}

// LoadFile is [Game.Load] from a file. Its errors are [fs.PathError] values.
func (g *Game) LoadFile(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // the file was only read
	err = g.load(f)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		return &fs.PathError{Op: "load", Path: path, Err: err}
	}
	return err
}

func (g *Game) load(r io.Reader) error {
	g.requireIdle("Load")
	body, size, err := readSave(r)
	if err != nil {
		return err
	}
	loader, err := g.loader(body.Version, body.Names, size)
	if err != nil {
		return err
	}
	waiting, err := commandsOf(&loader, body.Commands)
	if err != nil {
		return err
	}
	if err := g.loadState(loader, body.State, body.Meta.meta()); err != nil {
		return err
	}
	g.waiting = waiting
	return nil
}

// loadState brings an encoded state up to date and, if the game accepts it,
// makes it the present one.
func (g *Game) loadState(loader core.Loader, raw plain.Raw, meta Meta) error {
	state, work, err := loader.Decode(raw, g.initial)
	if err != nil {
		return err
	}
	info := SaveInfo{Version: loader.Version, Tick: state.Tick(), Rate: g.world.Rate(), Meta: meta}

	upgrades := slices.DeleteFunc(slices.Clone(loader.Migrations), func(m core.Migration) bool { return m.Upgrade == nil })
	if len(upgrades)+len(work) > 0 {
		err = g.tryOut(state, func() error { return g.upgrade(upgrades, work) })
		if err != nil {
			return err
		}
	}
	if g.checkSave != nil {
		copied := state.Blank()
		if err := copied.Restore(state, core.Loaded); err != nil {
			return err
		}
		if err := g.checkSave((*ecs.World)(copied), info); err != nil {
			return err
		}
	}
	return g.world.Restore(state, core.Loaded)
}

func (g *Game) upgrade(upgrades []core.Migration, work []func(*core.World)) error {
	for _, m := range upgrades {
		if err := m.Upgrade(g.world); err != nil {
			return fmt.Errorf("the upgrade to version %d failed: %w", m.Version, err)
		}
	}
	for _, do := range work {
		do(g.world)
	}
	if err := g.unsaveable(); err != nil {
		return fmt.Errorf("its migrations leave a state that cannot be saved: %w", err)
	}
	return nil
}

// tryOut runs change with the world in the given state, which it overwrites with
// the result. Only the game's own world has the hooks, listeners and clips that
// a migration needs, so that is used, and then put back as it was.
func (g *Game) tryOut(state *core.Snapshot, change func() error) error {
	g.noticeEdits()
	var before core.Snapshot
	if err := g.snapshot(&before); err != nil {
		return err
	}
	putClosuresBack, putViewsBack, putRewiringsBack := g.timers.SetClosuresAside(), g.world.SetViewsAside(), g.world.SetRewiringsAside()
	defer func() {
		g.world.SetSimulating(false)
		_ = g.world.Restore(&before, core.Tried) // a world's own snapshot always fits it
		putClosuresBack()
		putViewsBack()
		putRewiringsBack()
		g.markRecorded()
	}()
	g.world.SetSimulating(true)
	err := g.world.Restore(state, core.Tried)
	if err != nil {
		return err
	}
	queries := g.world.OpenQueries()
	if crash := g.catch(func() { err = change() }); crash != nil {
		g.world.EndQueries(queries)
		g.queue.Recover()
		return fmt.Errorf("a migration failed: %w", crash)
	}
	if err != nil {
		return err
	}
	return g.snapshot(state)
}
