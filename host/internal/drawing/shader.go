package drawing

import (
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Shader is a program in Kage, Ebitengine's shading language, with the unit pixels. Its
// source image 0 is what it shades. If it declares "var Time float", that is the frame's
// Time in seconds.
type Shader struct {
	// Uniforms are the values of its other variables, as for ebiten.DrawRectShaderOptions.
	// They are read when the frame is flushed, so all sprites until then get the same.
	Uniforms map[string]any

	program *ebiten.Shader
	load    func() (*ebiten.Shader, error)
	name    string
	values  map[string]any
}

// LoadShader reads and compiles a file.
func LoadShader(files fs.FS, name string) (*Shader, error) {
	s := &Shader{Uniforms: map[string]any{}, name: name, values: map[string]any{}}
	s.load = func() (*ebiten.Shader, error) { return compile(files, name) }
	if err := s.Reload(); err != nil {
		return nil, err
	}
	return s, nil
}

// File returns the name that the shader was loaded from.
func (s *Shader) File() string { return s.name }

// Reload compiles the shader's file again. After an error the shader is as it was.
func (s *Shader) Reload() error {
	program, err := s.load()
	if err == nil {
		s.program = program
	}
	return err
}

// compile begins each line of an error with the file, as in "glow.kage:7:2: …".
func compile(files fs.FS, name string) (*ebiten.Shader, error) {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	program, err := ebiten.NewShader(source)
	if err == nil {
		return program, nil
	}
	lines, lineAndColumn := strings.Split(err.Error(), "\n"), regexp.MustCompile(`\d+:\d+: `)
	for i, line := range lines {
		if place := lineAndColumn.FindStringIndex(line); place != nil {
			lines[i] = name + ":" + line[place[0]:]
		} else {
			lines[i] = name + ": " + line
		}
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}

func (s *Shader) uniforms(now time.Duration) map[string]any {
	if s.program == nil {
		panic("host: a Shader has no program; make it with LoadShader")
	}
	clear(s.values)
	s.values["Time"] = now.Seconds()
	maps.Copy(s.values, s.Uniforms)
	return s.values
}

// draw shades all of src into the same pixels of dst.
func (s *Shader) draw(dst, src *ebiten.Image, blend ebiten.Blend, now time.Duration) {
	area := src.Bounds()
	options := ebiten.DrawRectShaderOptions{Blend: blend, Uniforms: s.uniforms(now), Images: [4]*ebiten.Image{src}}
	options.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
	dst.DrawRectShader(area.Dx(), area.Dy(), s.program, &options)
}

// Shade puts what is on a screen through a shader. It borrows a batch's spare image and its time.
func Shade(screen *ebiten.Image, s *Shader, b *Batch) {
	picture := b.spareImage(screen.Bounds())
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(float64(screen.Bounds().Min.X), float64(screen.Bounds().Min.Y))
	picture.DrawImage(screen, &options)
	s.draw(screen, picture, ebiten.BlendCopy, b.effects.time)
}
