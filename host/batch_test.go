package host_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/internal/drawing"
)

// quadLog is a canvas that keeps what is drawn on it.
type quadLog struct {
	calls int
	quads [][4]ebiten.Vertex
}

func (l *quadLog) DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, _ *ebiten.Image, _ *ebiten.DrawTrianglesOptions) {
	l.calls++
	for i := 0; i < len(indices); i += 6 {
		l.quads = append(l.quads, [4]ebiten.Vertex{vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]], vertices[indices[i+5]]})
	}
}

func (l *quadLog) reset() { l.calls, l.quads = 0, l.quads[:0] }

// String gives each quad's opposite corners on the screen, then its top corners in the image.
func (l *quadLog) String() (s string) {
	for _, q := range l.quads {
		s += fmt.Sprintf("[%g,%g %g,%g: %.0f,%.0f %.0f,%.0f]", q[0].DstX, q[0].DstY, q[2].DstX, q[2].DstY, q[0].SrcX, q[0].SrcY, q[1].SrcX, q[1].SrcY)
	}
	return s
}

func drawn(b *host.Batch) *quadLog {
	log := &quadLog{}
	drawing.DrawBatch(log, b)
	return log
}

func testSheet() host.Sheet {
	return host.Sheet{Image: ebiten.NewImage(64, 64), FrameSize: image.Pt(16, 16)}
}

func TestSheetSkipsMarginAndSpacing(t *testing.T) {
	sheet := testSheet()
	sheet.Margin, sheet.Spacing = 1, 2
	wantEqual(t, "frame 4", sheet.Sprite(4).Source, image.Rect(19, 19, 35, 35))
}

func TestAnimationLoopsOrHoldsItsLastFrame(t *testing.T) {
	a := host.Animation{Frames: testSheet().Sprites(0, 1, 2), FrameTime: time.Second}
	for elapsed, want := range map[time.Duration][2]int{-time.Second: {0, 0}, time.Second - 1: {0, 0}, time.Second: {1, 1}, 4 * time.Second: {2, 1}} {
		for i, loop := range []bool{false, true} {
			a.Loop = loop
			wantEqual(t, fmt.Sprint("frame at ", elapsed, loop), a.At(elapsed), a.Frames[want[i]])
		}
	}
}

func TestSpriteIsPlacedAndFlippedAboutItsOrigin(t *testing.T) {
	s := testSheet().Sprite(1)
	s.Size, s.Origin = geom.V(1, 2), geom.V(.25, 2)
	var b host.Batch
	b.Begin(cameraAt(5, 2.5))
	b.Add(s, host.Placement{Pos: geom.V(2, 2), Tint: host.Tint(color.NRGBA{R: 255, A: 51})})
	b.Add(s, host.Placement{Pos: geom.V(2, 2), FlipX: true})
	b.Add(s, host.Placement{Pos: geom.V(2, 2), FlipY: true})
	b.Add(host.Sprite{Image: s.Image}, host.Placement{Pos: geom.V(0, 3)})
	log := drawn(&b)
	wantEqual(t, "quads", log.String(), "[28,0 44,32: 16,0 32,0][20,0 36,32: 32,0 16,0][28,32 44,64: 16,16 32,16][0,48 16,64: 0,0 64,0]")
	v := log.quads[0][0]
	wantEqual(t, "tint", fmt.Sprintf("%.2f %.2f %.2f", v.ColorR, v.ColorG, v.ColorA), "0.20 0.00 0.20")
	wantEqual(t, "no tint", log.quads[1][0].ColorG, 1)
}

func TestBatchDropsWhatTheCameraDoesNotSee(t *testing.T) {
	var b host.Batch
	s := testSheet().Sprite(0)
	for pos, want := range map[geom.Vec]int{
		{X: -1}: 0, {X: -.9}: 1, {X: 9.9, Y: 4.9}: 1, {X: 10}: 0, {Y: 5}: 0, {Y: -1}: 0, {X: math.NaN()}: 0, {Y: math.Inf(1)}: 0,
	} {
		b.Begin(cameraAt(5, 2.5))
		b.Add(s, host.Placement{Pos: pos})
		b.Rect(geom.R(0, 0, 1, 1).Add(pos), 0, color.NRGBA{A: 255})
		wantEqual(t, fmt.Sprint("length at ", pos), b.Len(), 2*want)
	}
}

func TestBatchOrdersByLayerThenYThenArrivalInOneCall(t *testing.T) {
	rng, img := rand.New(rand.NewPCG(1, 2)), ebiten.NewImage(2000, 1)
	var b host.Batch
	b.Begin(cameraAt(0, 0))
	placed, want := make([]host.Placement, 2000), make([]int, 2000)
	for i := range placed {
		placed[i] = host.Placement{Pos: geom.V(0, float64(rng.IntN(400)-200)/100), Layer: []int{-70000, -1, 0, 300}[rng.IntN(4)]}
		want[i] = i
		b.Add(host.Sprite{Image: img, Source: image.Rect(i, 0, i+1, 1)}, placed[i])
	}
	slices.SortStableFunc(want, func(i, j int) int {
		return cmp.Or(cmp.Compare(placed[i].Layer, placed[j].Layer), cmp.Compare(placed[i].Pos.Y, placed[j].Pos.Y))
	})
	log := drawn(&b)
	wantEqual(t, "calls", log.calls, 1)
	if !slices.EqualFunc(log.quads, want, func(q [4]ebiten.Vertex, i int) bool { return int(q[0].SrcX) == i }) {
		t.Error("the order differs from a stable sort")
	}
}

func TestShapesLieAboveTheSpritesOfTheirLayer(t *testing.T) {
	var b host.Batch
	red := color.NRGBA{R: 255, A: 255}
	b.Begin(cameraAt(5, 2.5))
	b.Line(geom.V(1, 1), geom.V(3, 1), 2, 0, red)
	b.Line(geom.V(1, 1), geom.V(1, 1), 2, 0, red)
	b.Outline(geom.R(0, 0, 1, 1), 1, 1, red)
	b.Add(testSheet().Sprite(0), host.Placement{Pos: geom.V(0, 4)})
	log := drawn(&b)
	wantEqual(t, "quads", log.String(), "[0,64 16,80: 0,0 16,0][16,15 48,17: 128,128 129,128]"+
		"[0,0 16,1: 128,128 129,128][0,15 16,16: 128,128 129,128][0,1 1,15: 128,128 129,128][15,1 16,15: 128,128 129,128]")
	wantEqual(t, "calls", log.calls, 2)
}

func TestWarmFrameDoesNotAllocate(t *testing.T) {
	var b host.Batch
	camera, s, log := cameraAt(5, 2.5), testSheet().Sprite(0), &quadLog{}
	l, m := tilemapOf(t, "", tileLayer("", 1, 2, 3)+`<objectgroup><object gid="1" y="16"/></objectgroup>`)
	allocs := testing.AllocsPerRun(5, func() {
		log.reset()
		drawing.DrawTilemap(log, m, camera, 0)
		b.Begin(camera)
		m.AddLayer(&b, l.Layers[0], 0, 0)
		for i := range 20000 {
			b.Add(s, host.Placement{Pos: geom.V(1, float64(i%50)/10)})
		}
		b.Line(geom.V(0, 0), geom.V(3, 3), 1, 0, color.NRGBA{A: 255})
		drawing.DrawBatch(log, &b)
	})
	wantEqual(t, "allocations", allocs, 0)
	wantEqual(t, "quads", len(log.quads), 4+3+20000+1)
}

func TestDotIsCentredAndSharesACallWithOtherShapes(t *testing.T) {
	var b host.Batch
	red := color.NRGBA{R: 255, A: 255}
	b.Begin(cameraAt(5, 2.5))
	b.Dot(geom.V(2, 2), .5, 0, red)
	b.Dot(geom.V(2, 2), 0, 0, red)
	b.Dot(geom.V(50, 2), .5, 0, red)
	b.Rect(geom.R(0, 0, 1, 1), 0, red)
	log := drawn(&b)
	wantEqual(t, "quads", log.String(), "[24,24 40,40: 0,0 256,0][0,0 16,16: 128,128 129,128]")
	wantEqual(t, "calls", log.calls, 1)
}
