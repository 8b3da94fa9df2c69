package live

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

const enumsName = "0001_tickwork.go"

// enumNamer returns the source of a file that tells the inspector the names of a package's
// enums, which a program does not keep. It is nil if there are none. The compiler finds their values.
func enumNamer(paths []string) (source []byte) {
	for _, path := range paths {
		text := readFile(path)
		if !strings.Contains(text, "iota") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if err != nil {
			return nil // the build will report it
		}
		for _, name := range enumsIn(file) {
			if source == nil {
				source = fmt.Appendf(nil, "package %s\n\nimport tickworkEmbedded %q\n\n", file.Name, engineModule+"/host/embedded")
			}
			source = fmt.Appendf(source, "var _ = tickworkEmbedded.Name(%s, %[1]q)\n", name)
		}
	}
	return source
}

// enumsIn returns the constants that have a type, and are counted with iota.
func enumsIn(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		group, _ := decl.(*ast.GenDecl)
		counted := false
		for i := 0; group != nil && group.Tok == token.CONST && i < len(group.Specs); i++ {
			spec := group.Specs[i].(*ast.ValueSpec)
			if len(spec.Values) > 0 { // or else it repeats the one before
				counted = isCounted(spec)
			}
			if name := spec.Names[0].Name; counted && name != "_" {
				names = append(names, name)
			}
		}
	}
	return names
}

func isCounted(spec *ast.ValueSpec) bool {
	call, converts := spec.Values[0].(*ast.CallExpr)
	if spec.Type == nil && (!converts || len(call.Args) != 1) {
		return false
	}
	for node := range ast.Preorder(spec.Values[0]) {
		if name, ok := node.(*ast.Ident); ok && name.Name == "iota" {
			return true
		}
	}
	return false
}
