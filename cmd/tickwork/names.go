package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"hash/crc32"
	"strings"
	"unicode"

	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"
)

// slug turns a game's name into one that serves for a module, a file and a store of
// save slots: "Café Noir" gives "cafe-noir". Names in other scripts stay apart by a checksum.
func slug(name string) string {
	const longest = 40
	var letters []rune
	lost := false
	for _, r := range norm.NFKD.String(strings.ToLower(name)) {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			letters = append(letters, r)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			lost = true
		case !unicode.IsMark(r) && r != '\'' && r != '’':
			letters = append(letters, ' ')
		}
	}
	short := strings.Join(strings.Fields(string(letters)), "-")
	if lost || short == "" || len(short) > longest {
		short = fmt.Sprintf("%s-%08x", short[:min(len(short), longest)], crc32.ChecksumIEEE([]byte(norm.NFC.String(name))))
		short = strings.Trim(strings.ReplaceAll(short, "--", "-"), "-")
	}
	if module.CheckPath("example.com/"+short) != nil || short == "internal" || short == "vendor" {
		short += "-game" // such as "con", which Windows keeps, or "v1"
	}
	return short
}

// titleIn returns what a file gives as the Title of a host.Config, or nil.
func titleIn(file *ast.File) ast.Expr {
	for node := range ast.Preorder(file) {
		if config, ok := node.(*ast.CompositeLit); ok && isSelector(config.Type, "host", "Config") {
			for _, element := range config.Elts {
				if field, ok := element.(*ast.KeyValueExpr); ok && fmt.Sprint(field.Key) == "Title" {
					return field.Value
				}
			}
		}
	}
	return nil
}

// slotsIn returns the names that a file gives to slots.Open.
func slotsIn(file *ast.File) (names []ast.Expr) {
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok && isSelector(call.Fun, "slots", "Open") {
			names = append(names, call.Args...)
		}
	}
	return names
}

func isSelector(e ast.Expr, pkg, name string) bool {
	selector, ok := e.(*ast.SelectorExpr)
	return ok && selector.Sel.Name == name && fmt.Sprint(selector.X) == pkg
}

// asText returns e if it is a string literal, or else nil.
func asText(e ast.Expr) *ast.BasicLit {
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		return literal
	}
	return nil
}
