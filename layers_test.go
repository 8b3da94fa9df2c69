package tickwork_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/tickwork/tickwork/"

// layers lists the library's packages. Each imports only those before it.
var layers = []string{
	"internal/callstack", "internal/phrases", "internal/plain", "internal/atomicfile", "internal/untyped", "internal/rows", "internal/core", "internal/bus", "internal/timers", "internal/runner",
	"geom", "internal/spatial", "ecs", "events", "nav", "internal/level", "overlay", "systems", "behaviors/script", "behaviors/action", "behaviors/tween", "behaviors", "scene",
	"engine", "engine/enginetest", "sprite", "level", "physics", "internal/tuned", "tuning", "internal/dev", "slots", "assets", "audio", "internal/net/wire", "internal/net/match", "internal/net/cluster", "relay", "relay/natsstore", "netplay", "netplay/nettest",
	"host/internal/ui", "host/internal/page", "host/internal/controls", "host/internal/typeset", "host/internal/drawing", "host/internal/menu", "host/internal/inspector", "host/internal/timeline", "host/embedded", "host", "host/hosttest", "host/lobby", "host/pixelfont",
}

// onEbitengine lists those that may import it.
var onEbitengine = []string{"host", "host/hosttest", "host/internal/controls", "host/internal/typeset", "host/internal/drawing", "host/pixelfont"}

// onDonburi lists those that may import it.
var onDonburi = []string{"ecs", "internal/core", "internal/rows"}

// likeAUsers lists those that are written with the exported API alone.
var likeAUsers = []string{"behaviors", "behaviors/tween", "scene", "physics"}

// eachFile calls visit for every file of the repository with that extension.
func eachFile(t *testing.T, extension string, visit func(name string)) {
	t.Helper()
	visited := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(name) == extension {
			visit(filepath.ToSlash(name))
			visited++
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("visited %d files: %v", visited, err)
	}
}

// eachSource calls visit for every Go file that is not a test.
func eachSource(t *testing.T, visit func(name, pkg string, file *ast.File, imports []string)) {
	t.Helper()
	eachFile(t, ".go", func(name string) {
		if strings.HasSuffix(name, "_test.go") {
			return
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		var imports []string
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imports = append(imports, imported)
		}
		visit(name, path.Dir(name), file, imports)
	})
}

func TestImportsFollowTheLayers(t *testing.T) {
	eachSource(t, func(name, pkg string, _ *ast.File, imports []string) {
		layer := slices.Index(layers, pkg)
		for _, imported := range imports {
			own, isOwn := strings.CutPrefix(imported, module)
			var fault string
			switch {
			case layer >= 0 && isOwn && !strings.HasPrefix(own, pkg+"/internal/") && !slices.Contains(layers[:layer], own):
				fault = "which is not below it"
			case own == "internal/level": // package level gives its types to every game
			case own == "internal/dev" && strings.HasPrefix(pkg, "cmd/tickwork/"): // the other end of its messages
			case own == "internal/spatial" && layer >= 0: // a container, which knows no world
			case isOwn && strings.HasPrefix(own, "internal/") && slices.Contains(layers, own) && (layer < 0 || slices.Contains(likeAUsers, pkg)):
				fault = "which a user's game cannot"
			case strings.Contains(imported, "/donburi") && layer >= 0 && !slices.Contains(onDonburi, pkg):
				fault = "which only ecs and what lies beneath it may"
			case strings.Contains(imported, "nats") && layer >= 0 && pkg != "relay/natsstore":
				fault = "which would link NATS into games that do not ask for it"
			case strings.Contains(imported, "ebitengine/oto") && pkg == "audio":
			case strings.Contains(imported, "ebiten") && (isSimulation(pkg) || layer >= 0 && !slices.Contains(onEbitengine, pkg)):
				fault = "which only host and programs may"
			}
			if fault != "" {
				t.Errorf("%s imports %s, %s", name, imported, fault)
			}
		}
	})
}

func TestOnlyRowsKnowsDonburisPrivateStructs(t *testing.T) {
	fields := strings.Fields("nextEntityId removeCallbacks createCallbacks LocationMap componentTypes storages")
	found := map[string]bool{}
	eachSource(t, func(name, pkg string, file *ast.File, _ []string) {
		for node := range ast.Preorder(file) {
			var word string
			switch node := node.(type) {
			case *ast.Ident:
				word = node.Name
			case *ast.BasicLit: // as reflection would name it
				word = strings.Trim(node.Value, `"`)
			}
			if word == "componentIndices" || slices.Contains(fields, word) && pkg != "internal/rows" {
				t.Errorf("%s depends on donburi's field %s", name, word)
			} else if slices.Contains(fields, word) {
				found[word] = true
			}
		}
	})
	if len(found) != len(fields) {
		t.Errorf("internal/rows has only %v of %v", found, fields)
	}
}

// Its messages may show calls of ecs, events and engine, which are its faces.
func TestTheCoreNamesNoPluginPackage(t *testing.T) {
	eachSource(t, func(name, pkg string, file *ast.File, _ []string) {
		if pkg != "internal/core" {
			return
		}
		for node := range ast.Preorder(file) {
			text, ok := node.(*ast.BasicLit)
			if !ok {
				continue
			}
			for _, above := range layers[slices.Index(layers, "nav"):] {
				if above != "engine" && regexp.MustCompile(`\b`+path.Base(above)+`\.[A-Z]`).MatchString(text.Value) {
					t.Errorf("%s names package %s in %s", name, above, text.Value)
				}
			}
		}
	})
}

func isSimulation(pkg string) bool {
	if pkg == "engine/enginetest" { // it runs games side by side
		return false
	}
	return pkg == "cmd/demo/internal/village" || pkg == "physics" || slices.Contains(layers[:slices.Index(layers, "level")], pkg)
}

func TestTheSimulationUsesNothingThatDiffersBetweenRunsOrPlatforms(t *testing.T) {
	banned := strings.Fields(`time.Now time.Since time.Until time.Sleep time.After time.AfterFunc iter.Pull
		math.Sin math.Cos math.Sincos math.Tan math.Asin math.Acos math.Atan math.Atan2 math.Hypot math.Exp math.Log math.Pow`)
	eachSource(t, func(name, pkg string, file *ast.File, imports []string) {
		if !isSimulation(pkg) {
			return
		}
		for _, imported := range imports {
			if strings.Contains(imported, "/rand") || imported == "hash/maphash" {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.GoStmt:
				if name != "internal/core/parallel.go" {
					t.Errorf("%s starts a goroutine", name)
				}
			case *ast.SelectorExpr:
				if from, ok := node.X.(*ast.Ident); ok && slices.Contains(banned, from.Name+"."+node.Sel.Name) {
					t.Errorf("%s uses %s.%s", name, from.Name, node.Sel.Name)
				}
			}
		}
	})
}

// What these files do, a user's package can do too.
func TestPositionsAndWalkersUseOnlyTheExportedAPI(t *testing.T) {
	checked := 0
	eachSource(t, func(name, pkg string, _ *ast.File, imports []string) {
		if base := path.Base(name); pkg != "systems" || strings.HasPrefix(base, "time") || strings.HasPrefix(base, "animation") {
			return
		}
		checked++
		for _, imported := range imports {
			if strings.HasPrefix(imported, module+"internal/") && imported != module+"internal/spatial" {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	})
	if checked == 0 {
		t.Error("no file was checked")
	}
}
