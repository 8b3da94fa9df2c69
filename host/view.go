package host

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// View draws the world through a second camera, from [NewCamera], in an area of the
// screen, in points. It lies on top of what has been added so far. While draw runs, the
// frame's Camera and Screen are the view's, and [Frame.Place] stays within the area.
//
// Over the view, [Input.CursorWorld] goes through its camera. With a control, as for a
// minimap, the left button or a finger holds that in place of clicking, and the other
// buttons reach the game. With "", as for a split screen, all input is as elsewhere.
func (f *Frame) View(c Control, camera *Camera, area geom.Rect, draw func(f *Frame)) {
	if camera == f.Camera {
		panic("host: Frame.View was given the camera that is in use; make another with NewCamera")
	}
	f.Flush()
	pixels := f.hud.Pixels(area)
	if !pixels.Overlaps(f.Screen.Bounds()) {
		return
	}
	f.hud.Add(ui.Area{Rect: area, Control: string(c), Camera: camera})
	camera.SetViewport(pixels, f.Scale)

	outer, screen, layout := f.Camera, f.Screen, f.hud.Layout
	f.Camera, f.Screen, f.hud.Layout = camera, screen.SubImage(pixels).(*ebiten.Image), drawing.Layout{Room: area}
	f.beginWorld()
	draw(f)
	f.Flush()
	f.Camera, f.Screen, f.hud.Layout = outer, screen, layout
	drawing.BeginLive(&f.Batch, outer)
}
