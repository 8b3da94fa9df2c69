package live

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/internal/dev"
)

// A variable is one under a //go:embed line. The go command tells only what a whole package embeds.
type variable struct {
	dir, importPath, pkg, name string
	patterns                   []string
}

func (v variable) key() string { return v.importPath + "." + v.name }

var embedPattern = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")

// variablesOf passes over what does not parse, which the build will report.
func variablesOf(l listed) (variables []variable) {
	for _, name := range slices.Concat(l.GoFiles, l.CgoFiles) {
		source := readFile(filepath.Join(l.Dir, name))
		if !strings.Contains(source, "//go:embed") {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments|parser.SkipObjectResolution)
		var done token.Pos // a directive belongs to the first variable after it
		for _, decl := range file.Decls {
			group, _ := decl.(*ast.GenDecl)
			for i := 0; group != nil && group.Tok == token.VAR && i < len(group.Specs); i++ {
				spec := group.Specs[i].(*ast.ValueSpec)
				if patterns := patternsBetween(file, done, spec.Pos()); patterns != nil && spec.Names[0].Name != "_" {
					variables = append(variables, variable{l.Dir, l.ImportPath, l.Name, spec.Names[0].Name, patterns})
				}
				done = spec.End()
			}
			done = decl.End()
		}
	}
	return variables
}

func patternsBetween(file *ast.File, from, to token.Pos) (patterns []string) {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if list, ok := strings.CutPrefix(c.Text, "//go:embed"); ok && c.Pos() > from && c.Pos() < to {
				for _, pattern := range embedPattern.FindAllString(list, -1) {
					if plain, err := strconv.Unquote(pattern); err == nil {
						pattern = plain
					}
					patterns = append(patterns, pattern)
				}
			}
		}
	}
	return patterns
}

// nameOf returns the name under which the variable would hold a file, or "".
func (v variable) nameOf(file string) string {
	name, err := filepath.Rel(v.dir, file)
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	name = filepath.ToSlash(name)
	for _, pattern := range v.patterns {
		pattern, all := strings.CutPrefix(pattern, "all:")
		for part := name; part != "."; part = path.Dir(part) {
			if matches, _ := path.Match(pattern, part); matches {
				return name
			}
			if !all && strings.ContainsAny(path.Base(part)[:1], "._") { // a folder leaves these out
				break
			}
		}
	}
	return ""
}

// refresherName comes before a package's own files, so its variables are initialised first.
const refresherName = "0000_tickwork.go"

// refreshers returns, by folder, the source of a file that lets a new process replace what is embedded.
func refreshers(variables []variable) map[string][]byte {
	sources := map[string][]byte{}
	for _, v := range variables {
		if sources[v.dir] == nil {
			sources[v.dir] = fmt.Appendf(nil, "package %s\n\nimport tickworkEmbedded %q\n\n", v.pkg, engineModule+"/host/embedded")
		}
		sources[v.dir] = fmt.Appendf(sources[v.dir], "var _ = tickworkEmbedded.Refresh(%q, &%s)\n", v.key(), v.name)
	}
	return sources
}

// patch returns what turns the files that a program embeds into others.
func (p *project) patch(embedded, wanted contents) map[string]dev.Files {
	patch := map[string]dev.Files{}
	for _, file := range wanted.changedFrom(embedded) {
		for _, v := range p.variables {
			name := v.nameOf(file)
			if name == "" {
				continue
			}
			if patch[v.key()] == nil {
				patch[v.key()] = dev.Files{}
			}
			patch[v.key()][name] = nil
			if content, ok := wanted[file]; ok {
				patch[v.key()][name] = append([]byte{}, content...)
			}
		}
	}
	return patch
}
