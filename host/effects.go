package host

import (
	"image/color"
	"io/fs"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// A Shader is a program in Kage, for a [Placement], for a batch's ShadeLayer or for
// [Frame.Shade]. Uniforms has the values of its variables. It knows its File, and can
// Reload that. See [drawing.Shader].
type Shader = drawing.Shader

// LoadShader reads and compiles a file. An error begins with the file and the line.
func LoadShader(files fs.FS, name string) (*Shader, error) { return drawing.LoadShader(files, name) }

// Shade puts all that has been added so far through a shader. To leave the HUD as it is, add that afterwards.
func (f *Frame) Shade(s *Shader) {
	f.Flush()
	drawing.Shade(f.Screen, s, &f.Batch)
}

// Lights and fog are no methods of Frame, since Ebitengine makes the linker keep every exported method.

// A Light shines from Pos in a Color, and fades to nothing at its Radius. See [drawing.Light].
type Light = drawing.Light

// DrawLights darkens all that has been added so far to the ambient colour, and brings it
// back where lights shine. Cells of the world's map that stop [nav.Sight] cast shadows.
// A light that the camera does not see costs nothing.
func DrawLights(f *Frame, ambient color.NRGBA, lights ...Light) {
	f.Flush()
	walls := new(nav.Map)
	if f.World.Uses(systems.Grid) {
		walls = systems.MapOf(f.World)
	}
	drawing.DrawLights(f.Screen, &f.lighting, &f.Batch, f.Camera, walls, ambient, lights)
}

// DrawFog covers all that has been added so far: wholly where a team has not been, and in
// part where it does not see now. Leave out the others' units with [systems.Sees]. It needs [systems.Fog].
func DrawFog(f *Frame, team events.Player) {
	if !f.World.Uses(systems.Viewer) {
		panic("host: DrawFog: the game has no fog; give systems.Fog to engine.New")
	}
	f.Flush()
	if f.fogs[team] == nil {
		if f.fogs == nil {
			f.fogs = map[events.Player]*drawing.Fog{}
		}
		f.fogs[team] = new(drawing.Fog)
	}
	seen, explored := systems.FogOf(f.World, team)
	drawing.DrawFog(f.Screen, f.fogs[team], f.Camera, systems.MapOf(f.World), seen, explored)
}
