package enginetest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/core"
)

// acceptVariable is the environment variable that lets [CheckSchema] write.
const acceptVariable = "TICKWORK_ACCEPT"

// CheckSchema checks that the game loads every save that its earlier versions
// could have written. It needs no sample saves. The folder has a schema for each
// version, such as v2.json, which describes all that the version saves: its
// definitions and their fields, its scripts' waits, its clips, and the names of its
// levels, states and the like.
//
// The test fails for each change that lacks a migration, and gives the remedy.
// If there is none, it fails with a list of the other changes since the latest
// schema, which load but may need an engine.Upgrade. To accept those, run the
// test with TICKWORK_ACCEPT=1: it writes the schema of the game's version.
func CheckSchema(t testing.TB, g *engine.Game, folder string) {
	t.Helper()
	w := (*core.World)(g.World())
	now := describe(w)
	earlier, err := readSchemas(folder)
	if err != nil {
		t.Errorf("enginetest: %v", err)
		return
	}
	safe, tooEarly := true, tooEarlyNote(w, earlier)
	for _, old := range earlier {
		if faults := old.faults(w); len(faults) > 0 {
			safe = false
			t.Errorf("enginetest: some saves of version %d would not load:%s%s", old.Version, bullets(faults), sameVersionNote(old, now)+tooEarly)
		}
	}
	if !safe {
		return
	}

	path := filepath.Join(folder, fileName(now.Version))
	news := "there is no schema of version " + fmt.Sprint(now.Version)
	accepting := os.Getenv(acceptVariable) == "1"
	if len(earlier) > 0 {
		latest := earlier[len(earlier)-1]
		changes := latest.changes(w, now)
		if len(changes) > 0 {
			news = fmt.Sprintf("saves of version %d load, with these changes:%s%s", latest.Version, bullets(changes), tooEarly)
		} else if latest.Version == now.Version {
			news = "only the engine's own definitions are new"
			if latest.Names == nil && len(now.Names) > 0 {
				news = "the schema does not list the names of levels, states and the like"
				t.Logf("enginetest: %s; %s=1 adds them", news, acceptVariable)
			}
			if !accepting || len(latest.Definitions) == len(now.Definitions) && reflect.DeepEqual(latest.Names, now.Names) {
				return
			}
		}
	}
	if !accepting {
		t.Errorf("enginetest: %s\nTo accept that, run this test with %s=1, and commit %s", news, acceptVariable, path)
	} else if err := now.write(path); err != nil {
		t.Errorf("enginetest: %v", err)
	} else {
		t.Logf("enginetest: %s\nAccepted, in %s", news, path)
	}
}

func bullets(lines []string) string { return "\n  - " + strings.Join(lines, "\n  - ") }

// tooEarlyNote points to a migration that applies to no schema. That is right only
// for saves from before the first schema.
func tooEarlyNote(w *core.World, earlier []*schema) string {
	migrations := w.Release().Migrations
	if len(earlier) == 0 || len(migrations) == 0 || migrations[0].Version > earlier[0].Version {
		return ""
	}
	return fmt.Sprintf("\nA migration for version %d does not run on saves of version %d or later: give it the version that made the change",
		migrations[0].Version, earlier[0].Version)
}

func sameVersionNote(old, now *schema) string {
	if old.Version != now.Version {
		return ""
	}
	return fmt.Sprintf("\nRaise Config.Version to %d for those migrations or, if no player has version %d, delete %s",
		now.Version+1, now.Version, fileName(now.Version))
}

func fileName(version int) string { return fmt.Sprintf("v%d.json", version) }

// readSchemas returns the schemas in a folder, oldest first.
func readSchemas(folder string) (schemas []*schema, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if filepath.Ext(name) != ".json" || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		s, err := readSchema(path)
		if err != nil {
			return nil, fmt.Errorf("%s is not a schema: %w", path, err)
		}
		if name != fileName(s.Version) {
			return nil, fmt.Errorf("%s describes version %d; name it %s, or remove it", path, s.Version, fileName(s.Version))
		}
		schemas = append(schemas, s)
	}
	slices.SortFunc(schemas, func(a, b *schema) int { return a.Version - b.Version })
	return schemas, nil
}

func readSchema(path string) (*schema, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := new(schema)
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), s); err != nil {
		return nil, err
	}
	if s.Format != schemaFormat || s.Definitions == nil {
		return nil, fmt.Errorf(`it lacks "format": %q, or its definitions`, schemaFormat)
	}
	for _, kind := range sortedKeys(s.Names) {
		slices.Sort(s.Names[kind]) // a merge may have left them out of order
	}
	return s, nil
}

func (s *schema) write(path string) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o644)
}
