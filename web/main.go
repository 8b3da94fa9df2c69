// Web builds the demo, or another game, for the browser and serves it on loopback.
//
//	go run ./web             build, and serve at http://127.0.0.1:8080
//	go run ./web -port 0     the same on any free port
//	go run ./web -out DIR    only write the files, for any static host
//	go run ./web -game PKG   another main package, such as ./examples/caves
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/tickwork/tickwork/assets"
)

const demo = "github.com/tickwork/tickwork/cmd/demo"

//go:embed index.html
var page []byte

func main() {
	out := flag.String("out", "", "write the files into this `directory` and do not serve them")
	port := flag.Int("port", 8080, "the port on 127.0.0.1; 0 takes a free one")
	game := flag.String("game", demo, "the main `package` to build")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "web: unexpected argument %q; give a directory with -out\n", flag.Arg(0))
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if *out != "" {
		err = build(ctx, *game, *out)
	} else {
		err = serve(ctx, *game, *port)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func build(ctx context.Context, game, dir string) error {
	goroot, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	icon, err := fs.ReadFile(assets.FS(), "icon.png")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, content := range map[string][]byte{"index.html": page, "wasm_exec.js": loader, "icon.png": icon} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	compile := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(dir, "demo.wasm"), game)
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	return nil
}

func serve(ctx context.Context, game string, port int) (err error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with -port", err)
	}
	dir, err := os.MkdirTemp("", "tickwork-web")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := build(ctx, game, dir); err != nil {
		return err
	}
	fmt.Printf("Play at http://%s/ and stop with Ctrl+C.\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
