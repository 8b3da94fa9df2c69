//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// Colours of the game that "tickwork new" writes, of the tests' edits of it, and of a fault in its window.
var (
	foxFur   = color.NRGBA{R: 244, G: 132, B: 66, A: 255}
	blueFur  = color.NRGBA{R: 40, G: 60, B: 250, A: 255}
	dusk     = color.NRGBA{R: 120, G: 80, B: 160, A: 255}
	magenta  = color.NRGBA{R: 255, B: 255, A: 255}
	faultInk = color.NRGBA{R: 0xff, G: 0x85, B: 0x78, A: 255}
)

const (
	heroRules = "internal/rules/hero.go"
	lastDrawn = "\tf.TouchStick()"
	aSquare   = "\tf.Fill(geom.R(0, 200, 60, 260), color.NRGBA{R: 255, B: 255, A: 255})\n"
	lastRule  = "\tfox.Leaps = false"
)

// A workshop is a game's folder, and "tickwork dev" running in it.
type workshop struct {
	*window
	tickwork, folder string
	temp             string // of the command, and so where its programs lie
	pid              int
}

// newWorkshop makes a game, in a folder whose name has a space.
func newWorkshop(t *testing.T, tickwork string, flags ...string) *workshop {
	t.Helper()
	s := &workshop{window: newDisplay(t), tickwork: tickwork, folder: filepath.Join(t.TempDir(), "my game"), temp: t.TempDir()}
	run(t, exec.Command(tickwork, append(append([]string{"new"}, flags...), s.folder)...))
	s.env = append(s.env, "TMPDIR="+s.temp, "XDG_CACHE_HOME="+t.TempDir(), "GOCACHE="+goEnv(t, "GOCACHE"), "GOENV="+goEnv(t, "GOENV"))
	s.capture = func() []byte {
		return run(t, s.command("import", "-silent", "-window", "root", "-define", "png:compression-level=1", "png:-"))
	}
	return s
}

func goEnv(t *testing.T, name string) string {
	t.Helper()
	return strings.TrimSpace(string(run(t, exec.Command("go", "env", name))))
}

func (s *workshop) inFolder(name string, args ...string) *exec.Cmd {
	cmd := s.command(name, args...)
	cmd.Dir = s.folder
	return cmd
}

func (s *workshop) dev(args ...string) {
	s.t.Helper()
	cmd := s.inFolder(s.tickwork, append([]string{"dev"}, args...)...)
	s.process = start(s.t, cmd)
	s.pid = cmd.Process.Pid
}

// first waits for a line that follows a build with a cold cache.
func (s *workshop) first(part string) string {
	s.t.Helper()
	for range 4 {
		eventually(func() bool { return hasAll(strings.Join(s.lines(), "\n"), part) || !s.running() })
	}
	return s.await(part)
}

// find waits until the game has one window, and returns where that is.
func (s *workshop) find() (geometry string) {
	s.t.Helper()
	if !eventually(func() bool {
		ids, _ := s.command("xdotool", "search", "--onlyvisible", "--name", "my game").Output() // fails while there is none
		s.id = strings.TrimSpace(string(ids))
		return len(strings.Fields(s.id)) == 1
	}) {
		s.t.Fatalf("the game has the windows %q", s.id)
	}
	_, geometry, _ = strings.Cut(string(run(s.t, s.command("xdotool", "getwindowgeometry", s.id))), "\n")
	return geometry
}

func (s *workshop) focused() string {
	s.t.Helper()
	return strings.TrimSpace(string(run(s.t, s.command("xdotool", "getwindowfocus", "-f"))))
}

func (s *workshop) read(name string) []byte {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.folder, name))
	assert.NoError(s.t, err)
	return content
}

// save renames a new file over the old, as many editors do.
func (s *workshop) save(name string, content []byte) {
	s.t.Helper()
	path := filepath.Join(s.folder, name)
	assert.NoError(s.t, os.WriteFile(path+".tmp", content, 0o644))
	assert.NoError(s.t, os.Rename(path+".tmp", path))
}

func (s *workshop) edit(name, old, now string) {
	s.t.Helper()
	content := s.read(name)
	if !bytes.Contains(content, []byte(old)) {
		s.t.Fatalf("%s has no %q", name, old)
	}
	s.save(name, bytes.Replace(content, []byte(old), []byte(now), 1))
}

// lineOf returns the file and line at which a text is, as a message would give them.
func (s *workshop) lineOf(name, text string) string {
	s.t.Helper()
	before, _, _ := bytes.Cut(s.read(name), []byte(text))
	return fmt.Sprint(name, ":", bytes.Count(before, []byte("\n"))+1)
}

// dyedHero returns the hero's sheet with blue fur.
func (s *workshop) dyedHero() []byte {
	s.t.Helper()
	sheet := decode(s.t, s.read("assets/hero.png"))
	for i := 0; i < len(sheet.Pix); i += 4 {
		if pixel := sheet.Pix[i : i+4]; alike(color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2]}, foxFur) {
			copy(pixel, []byte{blueFur.R, blueFur.G, blueFur.B})
		}
	}
	var file bytes.Buffer
	assert.NoError(s.t, png.Encode(&file, sheet))
	return file.Bytes()
}

var tickInALine = regexp.MustCompile(`at tick (\d+)`)

// tick returns that of the next line which has all the parts.
func (s *workshop) tick(parts ...string) int {
	s.t.Helper()
	tick, err := strconv.Atoi(tickInALine.FindStringSubmatch(s.await(append(parts, "at tick")...))[1])
	assert.NoError(s.t, err)
	return tick
}

// programs returns the file of each of the command's games that runs, by its process.
func (s *workshop) programs() map[string]string {
	found := map[string]string{}
	links, _ := filepath.Glob("/proc/[0-9]*/exe") // the pattern is well formed
	for _, link := range links {
		if path, err := os.Readlink(link); err == nil && strings.HasPrefix(path, s.temp) {
			found[filepath.Base(filepath.Dir(link))] = path
		}
	}
	return found
}

func (s *workshop) program() (path string) {
	s.t.Helper()
	s.find()
	for _, path = range s.programs() {
	}
	return path
}

// interrupt is Ctrl+C, after which nothing may be left.
func (s *workshop) interrupt() {
	s.t.Helper()
	assert.NoError(s.t, syscall.Kill(-s.pid, syscall.SIGINT))
	s.awaitEnd()
	left, err := os.ReadDir(s.temp)
	assert.NoError(s.t, err)
	assert.Equal(s.t, []int{len(left), len(s.programs())}, []int{0, 0})
}

// where returns the box around all pixels of a colour.
func (p picture) where(c color.NRGBA) (box image.Rectangle) {
	for y := p.Rect.Min.Y; y < p.Rect.Max.Y; y++ {
		for x := p.Rect.Min.X; x < p.Rect.Max.X; x++ {
			if alike(p.NRGBAAt(x, y), c) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// hasNear allows for a camera that was still gliding. A fox that is back at its start is further off.
func (p picture) hasNear(c color.NRGBA, box image.Rectangle) bool {
	now := p.where(c)
	return !now.Empty() && now.In(box.Inset(-100))
}

func showing(c color.NRGBA) func(p picture) bool {
	return func(p picture) bool { return p.count(p.Rect, c) > 200 }
}

// install takes the command from a git repository that has the checkout's last commit, in place of the public one.
func install(t *testing.T) string {
	t.Helper()
	const module = "github.com/tickwork/tickwork"
	origin, bin := t.TempDir(), t.TempDir()
	run(t, exec.Command("git", "init", "-q", "--bare", "-b", "main", origin))
	run(t, exec.Command("git", "push", "-q", origin, "HEAD:refs/heads/main"))
	for name, value := range map[string]string{
		"GOPRIVATE": module, "GOWORK": "off", "GOBIN": bin,
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.file://" + origin + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
	} {
		t.Setenv(name, value)
	}
	cmd := exec.Command("go", "install", module+"/cmd/tickwork@main")
	cmd.Dir = bin
	run(t, cmd)
	return filepath.Join(bin, "tickwork")
}

func TestAGameIsMadeTestedEditedWhileItRunsAndShipped(t *testing.T) {
	s := newWorkshop(t, install(t))
	run(t, s.inFolder("go", "test", "./..."))
	s.dev()
	s.first("started")

	// The author moves the window, plays a little, pauses, and goes back to the editor.
	s.find()
	s.do("windowmove", s.id, 130, 70, "windowsize", s.id, 1000, 640, "windowfocus", s.id, "keydown Right")
	s.see("the fox after a run", func(p picture) bool { return p.where(foxFur).Min.X > 500 })
	s.do("keyup Right key F3")
	fox := s.see("the timeline", func(p picture) bool { return p.count(p.Rect, toolBack) > 10000 }).where(foxFur)
	s.do("windowfocus", s.root())
	window := s.find()

	s.edit("view.go", lastDrawn, aSquare+lastDrawn)
	paused := s.tick("resumed")
	assert.Equal(t, []any{paused > 0, s.find(), s.focused()}, []any{true, window, s.root()})
	s.see("the edit, the timeline still, and the fox where it was", func(p picture) bool {
		return showing(magenta)(p) && p.count(p.Rect, toolBack) > 10000 && p.hasNear(foxFur, fox)
	})

	s.edit(heroRules, "type Fox struct {", "type Fox struct {\n\tCoins int") // with the next two, a burst
	s.save(heroRules, bytes.ReplaceAll(s.read(heroRules), []byte("Footing"), []byte("Foothold")))
	s.save("internal/rules/coins.go", []byte("package rules\n"))
	s.await("Coins is new")
	s.await("Footing is gone")
	assert.Equal(t, s.tick("resumed"), paused)

	program, dyed := s.program(), s.dyedHero()
	assert.NoError(t, os.WriteFile(filepath.Join(s.folder, "assets/hero.png"), dyed[:len(dyed)/2], 0o644))
	s.await("cannot use assets/hero.png")
	s.see("the fault, and the old picture", func(p picture) bool { return showing(faultInk)(p) && p.hasNear(foxFur, fox) })
	s.save("assets/hero.png", dyed)
	assert.Equal(t, s.tick("swapped assets/hero.png"), paused)
	s.see("the new picture", func(p picture) bool { return p.hasNear(blueFur, fox) && !showing(faultInk)(p) })

	s.edit("assets/meadow.tmx", "</map>", "")
	s.await("cannot use assets/meadow.tmx")
	s.save("assets/meadow.tmx", append(bytes.NewBufferString(strings.NewReplacer(
		"#8fcdf0", "#7850a0", ` </objectgroup>`, `<object id="99" type="star" x="0" y="0"/></objectgroup>`,
	).Replace(string(s.read("assets/meadow.tmx")))).Bytes(), "</map>"...))
	s.await(`"meadow" was built again`)
	assert.Equal(t, s.tick("swapped assets/meadow.tmx"), paused)
	s.see("the new map, and the fox where it was", func(p picture) bool { return showing(dusk)(p) && p.hasNear(blueFur, fox) })
	s.edit("assets/tuning.toml", "gravity = 48", "gravity = 40")
	assert.Equal(t, s.tick("tuned assets/tuning.toml"), paused)
	assert.Equal(t, s.program(), program)

	s.edit(heroRules, lastRule, lastRule+"; oops")
	s.await("build failed")
	s.await(s.lineOf(heroRules, "oops"))
	s.see("the failed build", showing(faultInk))
	s.edit(heroRules, "; oops", "; _ = 1 / fox.Coins")
	assert.Equal(t, s.tick("resumed"), paused)
	s.find()
	s.do("windowfocus", s.id, "key F3")
	s.await("panic", "divide by zero")
	s.await(s.lineOf(heroRules, "1 / fox.Coins"))
	s.see("the panic", showing(faultInk))
	s.edit(heroRules, "; _ = 1 / fox.Coins", "")
	assert.Equal(t, s.tick("resumed"), paused)
	assert.Equal(t, s.find(), window)
	assert.Equal(t, s.focused(), s.id)
	s.interrupt()

	run(t, s.inFolder(s.tickwork, "build", "-for", "web", "-o", "site"))
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(s.folder, "site"))))
	t.Cleanup(server.Close)
	b := openBrowser(t, server.URL+"/", image.Pt(960, 600), 1)
	b.see("all the edits", func(p picture) bool { return showing(blueFur)(p) && showing(dusk)(p) && showing(magenta)(p) })
	b.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": "ArrowRight", "key": "ArrowRight"})
	b.see("the fox after a run", func(p picture) bool { return p.where(blueFur).Min.X > 300 })
}

func TestDevOutlivesAGameThatCannotStartOrHangsOrExitsAndNoGameOutlivesIt(t *testing.T) {
	s := newWorkshop(t, build(t, "cmd/tickwork"), "-engine", "..")
	start(t, s.command("openbox"))
	s.edit("view.go", lastDrawn, "oops\n"+lastDrawn)
	s.dev()
	s.first("build failed")
	s.edit("view.go", "oops\n", "")
	s.await("started")
	s.tick("resumed")

	// A window manager gives the focus to each new window, unless it is asked not to.
	window := s.find()
	start(t, s.command("display", "-title", "editor", "-geometry", "+0+700", "-size", "90x40", "xc:white"))
	editor := strings.TrimSpace(string(run(t, s.command("xdotool", "search", "--sync", "--onlyvisible", "--name", "editor"))))
	s.do("windowactivate --sync", editor)

	s.edit("main.go", "func main() {", "func main() {\n\tpanic(\"too soon\")")
	s.await("build failed")
	s.await(s.lineOf("main.go", "too soon"))
	s.see("the fault over the old game", func(p picture) bool { return showing(faultInk)(p) && showing(foxFur)(p) })

	// A bad sound, which a game would go on without, holds up no edit of the code.
	sound := s.read("assets/jumped.wav")
	s.save("assets/jumped.wav", []byte("no sound"))
	s.edit("main.go", "\tpanic(\"too soon\")", "")
	before := s.tick("resumed")
	s.await("cannot use assets/jumped.wav")
	assert.Equal(t, []string{s.find(), s.focused()}, []string{window, editor})
	s.save("assets/jumped.wav", sound)

	for _, fault := range []string{`for { time.Sleep(time.Second) }`, `go panic("elsewhere")`} {
		fault = "; if fox.Input.Jump { " + fault + " }"
		s.edit(heroRules, lastRule, lastRule+fault)
		s.tick("resumed")
		s.find()
		s.do("windowactivate --sync", s.id, "keydown space sleep 1 keyup space")
		if strings.Contains(fault, "panic") {
			s.await("panic: elsewhere")
		}
		s.edit(heroRules, fault, "")
		now := s.tick("resumed")
		assert.Equal(t, now > before, true)
		before = now
	}

	s.find()
	s.do("windowactivate --sync", s.id, "keydown shift sleep .3 key F7 sleep .3 keyup shift")
	s.await("began a new game")
	assert.NoError(t, syscall.Kill(s.pid, syscall.SIGKILL))
	if !eventually(func() bool { return len(s.programs()) == 0 }) {
		t.Errorf("%v outlive the command", s.programs())
	}
}

func TestDevReloadsThePageWithItsState(t *testing.T) {
	s := newWorkshop(t, build(t, "cmd/tickwork"), "-engine", "..")
	s.dev("-web", "-port", "0")
	_, url, _ := strings.Cut(s.first("open http://127.0.0.1:"), "open ")
	b := openBrowser(t, url, image.Pt(960, 600), 1)
	s.await("started")
	b.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": "ArrowRight", "key": "ArrowRight"})
	b.see("the fox after a run", func(p picture) bool { return p.where(foxFur).Min.X > 300 })
	b.key("F3")
	fox := b.see("the timeline", func(p picture) bool { return p.count(p.Rect, toolBack) > 10000 }).where(foxFur)

	s.edit("view.go", lastDrawn, aSquare+lastDrawn)
	paused := s.tick("resumed")
	b.see("the edit, and the fox where it was", func(p picture) bool { return showing(magenta)(p) && p.hasNear(foxFur, fox) })

	s.edit("assets/meadow.tmx", "</map>", "")
	s.await("cannot use assets/meadow.tmx")
	b.see("the fault, over the game", func(p picture) bool { return showing(faultInk)(p) && p.hasNear(foxFur, fox) })

	b.setHidden(true) // behind the editor
	s.save("assets/hero.png", s.dyedHero())
	assert.Equal(t, s.tick("swapped assets/hero.png"), paused)
	b.setHidden(false)
	b.see("the new picture", func(p picture) bool { return p.hasNear(blueFur, fox) })

	b.do("Page.reload", nil)
	assert.Equal(t, s.tick("resumed"), paused)
	s.interrupt()
}
