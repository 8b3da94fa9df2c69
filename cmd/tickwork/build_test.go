package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"debug/macho"
	"debug/pe"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// tinyGame writes a module that compiles quickly for any platform, with a package host of its own.
func tinyGame(t *testing.T, title string) string {
	folder := filepath.Join(t.TempDir(), "tiny game")
	assert.NoError(t, writeFiles(folder, map[string][]byte{
		"go.mod":       []byte("module tiny\n\ngo 1.25.0\n"),
		"host/host.go": []byte("package host\n\ntype Config struct{ Title string }\n"),
		"main.go":      []byte("package main\n\nimport \"tiny/host\"\n\nconst name = `" + title + "`\n\nfunc main() { println(host.Config{Title: name}.Title) }\n"),
	}))
	return folder
}

func unzip(t *testing.T, archive, name string) (content []byte, mode fs.FileMode) {
	t.Helper()
	files, err := zip.OpenReader(archive)
	assert.NoError(t, err)
	defer func() { assert.NoError(t, files.Close()) }()
	info, err := fs.Stat(files, name)
	assert.NoError(t, err)
	content, err = fs.ReadFile(files, name)
	assert.NoError(t, err)
	return content, info.Mode()
}

func untar(t *testing.T, archive, name string) (content []byte, mode fs.FileMode) {
	t.Helper()
	unpacked, err := gzip.NewReader(strings.NewReader(readFile(t, archive)))
	assert.NoError(t, err)
	for files := tar.NewReader(unpacked); ; {
		header, err := files.Next()
		assert.NoError(t, err)
		if header.Name == name {
			content, err = io.ReadAll(files)
			assert.NoError(t, err)
			return content, header.FileInfo().Mode()
		}
	}
}

func TestBuildWritesEachTargetUnderTheGamesNameAndIcon(t *testing.T) {
	const title = `Zoë <3 & "co"/2`
	folder, out := tinyGame(t, title), t.TempDir()
	icon := readFile(t, checkout, "examples/starter/assets/icon.png")
	assert.NoError(t, writeFiles(folder, map[string][]byte{"assets/icon.png": []byte(icon)}))
	tickwork(t, 0, "build", "-o", out, folder)
	name := filepath.Join(out, "zoe-3-co-2")

	assert.Mentions(t, readFile(t, out, "index.html"), "<title>Zoë &lt;3 &amp; &#34;co&#34;/2</title>", "<progress")
	assert.Equal(t, readFile(t, out, "icon.png"), icon)
	assert.Equal(t, readFile(t, out, wasmFile)[:4], "\x00asm")
	for _, file := range []string{"index.html", wasmFile, "wasm_exec.js", "icon.png", noticeFile} {
		packed, _ := unzip(t, name+"-web.zip", file)
		assert.Equal(t, string(packed) == readFile(t, out, file), true)
	}

	program, mode := untar(t, name+"-linux.tar.gz", "zoe-3-co-2/zoe-3-co-2")
	assert.Equal(t, []any{string(program[:4]), mode}, []any{"\x7fELF", fs.FileMode(0o755)})

	program, _ = unzip(t, name+"-windows.zip", "zoe-3-co-2/zoe-3-co-2.exe")
	exe, err := pe.NewFile(bytes.NewReader(program))
	assert.NoError(t, err)
	assert.Equal(t, exe.OptionalHeader.(*pe.OptionalHeader64).Subsystem, pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)

	const app = "Zoë 3 & co 2.app/Contents/"
	program, mode = unzip(t, name+"-macos.zip", app+"MacOS/zoe-3-co-2")
	fat, err := macho.NewFatFile(bytes.NewReader(program))
	assert.NoError(t, err)
	assert.Equal(t, []any{fat.Arches[0].File.Cpu, fat.Arches[1].File.Cpu, mode}, []any{macho.CpuAmd64, macho.CpuArm64, fs.FileMode(0o755)})
	text, _ := unzip(t, name+"-macos.zip", app+"Info.plist")
	var info struct {
		Texts []string `xml:"dict>string"`
	}
	assert.NoError(t, xml.Unmarshal(text, &info))
	assert.Equal(t, info.Texts[:2], []string{title, "zoe-3-co-2"})
	icns, _ := unzip(t, name+"-macos.zip", app+"Resources/icon.icns")
	picture, err := png.DecodeConfig(bytes.NewReader(icns[16:]))
	assert.NoError(t, err)
	assert.Equal(t, picture.Width, 512)
}

func TestAFailedBuildLeavesTheLastOneAndOtherPeoplesFiles(t *testing.T) {
	folder := tinyGame(t, "")
	t.Chdir(folder)
	assert.Mentions(t, tickwork(t, 0, "build", "-for", "Web"), "tiny-game-web.zip")
	page := readFile(t, "dist", "index.html")

	assert.NoError(t, writeFiles(".", map[string][]byte{
		"bad_linux.go": []byte("package main\n\nvar _ = missing\n"), "site/index.html": []byte("mine"), "cut.png": plainIcon()[:99],
	}))
	assert.Mentions(t, tickwork(t, 1, "build", "-for", "web, linux", "-name", "Other"), "bad_linux.go:3")
	assert.Mentions(t, tickwork(t, 1, "build", "-o", "site"), "did not write")
	assert.Mentions(t, tickwork(t, 1, "build", "-icon", "cut.png"), "must be a PNG")
	assert.Mentions(t, tickwork(t, 1, "build", "./host"), "not one main package")
	assert.Mentions(t, tickwork(t, 2, "build", "-for", "amiga"), "macos")
	assert.Equal(t, []string{readFile(t, "dist", "index.html"), readFile(t, "site", "index.html")}, []string{page, "mine"})
	_, err := os.Stat("dist/other-web.zip")
	assert.Equal(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestBuildReplacesNoIconThatItDidNotWrite(t *testing.T) {
	t.Chdir(tinyGame(t, ""))
	assert.NoError(t, writeFiles(".", map[string][]byte{"site/icon.png": []byte("mine"), "icon.png": plainIcon()}))
	assert.Mentions(t, tickwork(t, 1, "build", "-for", "web", "-o", "site"), "icon.png", "did not write")
	assert.Equal(t, readFile(t, "site", "icon.png"), "mine")
	tickwork(t, 0, "build", "-for", "web", "-o", ".") // whose icon is the game's own
}

func TestBuildLeavesNoneOfTheGoCommandsWork(t *testing.T) {
	folder, out, temp := tinyGame(t, ""), t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("GOTMPDIR", "")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -work") // which leaves it, as Ctrl+C does
	tickwork(t, 0, "build", "-for", "web", "-o", out, folder)
	left, err := filepath.Glob(filepath.Join(temp, "*", "*"))
	assert.NoError(t, err)
	assert.Equal(t, len(left), 0)
}

func TestBuildLooksAtTheGameAsItsFlagsSay(t *testing.T) {
	t.Chdir(tinyGame(t, "Full"))
	assert.NoError(t, writeFiles(".", map[string][]byte{
		"main.go": []byte("//go:build full\n\n" + readFile(t, "main.go")), "icon.png": []byte("no picture"), "good.png": plainIcon(),
	}))
	assert.Mentions(t, tickwork(t, 0, "build", "-for", "web", "-tags", "full", "-icon", "good.png"), "full-web.zip")
}

// A program keeps the name of each function that it links, even with no symbols.
func TestAShippedGameLinksNoToolsAndNoCodeForReloading(t *testing.T) {
	const starter = checkout + "/examples/starter"
	out := t.TempDir()
	tickwork(t, 0, "build", "-for", "linux", "-o", out, starter)
	shipped, _ := untar(t, filepath.Join(out, "starter-linux.tar.gz"), "starter/starter")
	licences, _ := untar(t, filepath.Join(out, "starter-linux.tar.gz"), "starter/"+noticeFile)
	assert.Mentions(t, string(licences), "== Go ==", "== "+engineModule+" ==", "hajimehoshi/ebiten", "Bigelow & Holmes")

	goIn(t, starter, "build", "-tags=tickwork_dev", "-ldflags=-s -w", "-o", filepath.Join(out, "dev"))
	inDevelopment := readFile(t, out, "dev")
	for _, code := range []string{
		"tickwork/host/internal/inspector.", "timeline.(*Timeline).Draw", "tickwork/internal/dev.", "host/dev_state.go", "host/dev_loop.go",
	} {
		if isShipped, isKnown := bytes.Contains(shipped, []byte(code)), strings.Contains(inDevelopment, code); isShipped || !isKnown {
			t.Errorf("%s: shipped %v, in development %v", code, isShipped, isKnown)
		}
	}
}
