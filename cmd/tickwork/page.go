package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
)

const (
	wasmFile = "game.wasm"
	// pageMark is in each page that this command has written, and may write again.
	pageMark = `<meta name="generator" content="Tickwork">`
)

//go:embed page.html
var pageText string

// page returns the files of a site that plays wasm, by name.
func (g *game) page(ctx context.Context, wasm []byte) (map[string][]byte, error) {
	root, err := g.goRoot(ctx)
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	var index bytes.Buffer
	digest := sha256.Sum256(wasm) // in the addresses, so that no browser keeps an old game
	err = template.Must(template.New("page").Parse(pageText)).Execute(&index, map[string]any{
		"Title": g.title, "Wasm": wasmFile, "Size": len(wasm), "Digest": fmt.Sprintf("%x", digest[:6]),
	})
	return map[string][]byte{"index.html": index.Bytes(), "wasm_exec.js": loader, "icon.png": g.icon, wasmFile: wasm}, err
}
