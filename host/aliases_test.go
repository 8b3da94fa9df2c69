package host_test

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// typesIn returns a folder's exported types by name, as go doc sees them.
func typesIn(t *testing.T, folder string) map[string]*doc.Type {
	names, err := filepath.Glob(filepath.Join(folder, "*.go"))
	assert.NoError(t, err)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments)
		assert.NoError(t, err)
		files = append(files, file)
	}
	pkg, err := doc.NewFromFiles(positions, files, folder)
	assert.NoError(t, err)
	types := map[string]*doc.Type{}
	for _, typ := range pkg.Types {
		types[typ.Name] = typ
	}
	return types
}

func specOf(typ *doc.Type) *ast.TypeSpec { return typ.Decl.Specs[0].(*ast.TypeSpec) }

// membersOf returns the exported methods and fields.
func membersOf(typ *doc.Type) (names []string) {
	for _, method := range typ.Methods {
		names = append(names, method.Name)
	}
	if list := fieldsOf(specOf(typ).Type); list != nil {
		for _, field := range list.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func fieldsOf(typ ast.Expr) *ast.FieldList {
	switch typ := typ.(type) {
	case *ast.StructType:
		return typ.Fields
	case *ast.InterfaceType:
		return typ.Methods
	}
	return nil
}

// go doc does not follow an alias, so the alias's own comment has to lead the reader on.
func TestEachAliasNamesAllThatItsTypeHasAndLinksToIt(t *testing.T) {
	checked := 0
	for name, alias := range typesIn(t, ".") {
		target, isAlias := specOf(alias).Type.(*ast.SelectorExpr)
		if !isAlias {
			continue
		}
		pkg := target.X.(*ast.Ident).Name
		members := membersOf(typesIn(t, filepath.Join("internal", pkg))[target.Sel.Name])
		for _, member := range members {
			if !regexp.MustCompile(`\b` + member + `\b`).MatchString(alias.Doc) {
				t.Errorf("the comment of %s does not name %s", name, member)
			}
		}
		if link := "[" + pkg + "." + target.Sel.Name + "]"; len(members) > 0 && !strings.Contains(alias.Doc, link) {
			t.Errorf("the comment of %s has no %s", name, link)
		}
		checked += len(members)
	}
	if checked < 100 {
		t.Errorf("only %d fields and methods were found", checked)
	}
}
