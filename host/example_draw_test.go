package host_test

import (
	"fmt"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

func ExampleCamera() {
	camera := host.NewCamera(host.CameraConfig{Zoom: 2, Bounds: geom.R(0, 0, 100, 100)})
	camera.SetViewport(image.Rect(0, 0, 640, 480), 1)
	camera.MoveTo(geom.V(0, 0)) // stops at the edge of the bounds

	under := camera.ToWorld(geom.V(80, 48))
	fmt.Println(under.X, under.Y)
	// Output: 2.5 1.5
}

func ExampleBatch() {
	screen := ebiten.NewImage(640, 480)
	camera := host.NewCamera(host.CameraConfig{})
	camera.SetViewport(screen.Bounds(), 1)
	sheet := host.Sheet{Image: ebiten.NewImage(64, 16), FrameSize: image.Pt(16, 16), Origin: geom.V(0.5, 1)}
	walk := host.Animation{Frames: sheet.Sprites(0, 1, 2, 3), FrameTime: 125 * time.Millisecond, Loop: true}

	var batch host.Batch // kept between frames
	batch.Begin(camera)
	batch.Add(walk.At(time.Second), host.Placement{Pos: geom.V(3, 4), FlipX: true})
	batch.Add(walk.At(time.Second), host.Placement{Pos: geom.V(300, 4)})
	batch.Draw(screen)
	fmt.Println(batch.Len(), "in view")
	// Output: 1 in view
}
