package level_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"regexp"
	"testing"

	"github.com/tickwork/tickwork/level"
)

// go doc shows only the comment of an alias, and none of its members.
func TestTheCommentOfEachAliasNamesAllItsMembers(t *testing.T) {
	types := map[string]reflect.Type{}
	for _, v := range []any{
		level.Level{}, level.Neighbor{}, level.Layer{}, level.TileLayer, level.Value{}, level.Object{}, level.Picture{}, level.Point,
		level.Properties{}, level.Property{}, level.Tile{}, level.Frame{}, level.PlacedTile{}, level.Image{}, level.FlipX,
		level.Walls{}, level.Wall{}, level.Oblique, level.Marks{},
	} {
		types[reflect.TypeOf(v).Name()] = reflect.TypeOf(v)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "model.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	for _, decl := range file.Decls {
		alias, ok := decl.(*ast.GenDecl)
		if !ok || alias.Tok != token.TYPE {
			continue
		}
		name := alias.Specs[0].(*ast.TypeSpec).Name.Name
		typ := types[name]
		if typ == nil {
			t.Fatalf("add %s to this test", name)
		}
		var members []string
		for i := range reflect.PointerTo(typ).NumMethod() {
			members = append(members, reflect.PointerTo(typ).Method(i).Name)
		}
		for i := 0; typ.Kind() == reflect.Struct && i < typ.NumField(); i++ {
			members = append(members, typ.Field(i).Name)
		}
		for _, member := range members {
			if token.IsExported(member) && !regexp.MustCompile(`\b`+member+`\b`).MatchString(alias.Doc.Text()) {
				t.Errorf("the comment of %s does not name %s", name, member)
			}
		}
	}
}
