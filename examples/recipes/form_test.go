package recipes_test

import (
	"image"
	"slices"
	"testing"
	"time"

	uiinput "github.com/ebitenui/ebitenui/input"
	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// A mouse gives ebitenui the same devices as the host.
type mouse struct {
	host.Devices
	wasDown bool
}

func (m *mouse) down() bool                          { return slices.Contains(m.Pressed, input.KeyMouseLeft) }
func (m *mouse) Update()                             {}
func (m *mouse) AfterUpdate()                        { m.wasDown = m.down() }
func (m *mouse) Draw(*ebiten.Image)                  {}
func (m *mouse) AfterDraw(*ebiten.Image)             {}
func (m *mouse) CursorPosition() (int, int)          { return int(m.Cursor.X), int(m.Cursor.Y) }
func (m *mouse) GetCursorImage(string) *ebiten.Image { return nil }
func (m *mouse) GetCursorOffset(string) image.Point  { return image.Point{} }
func (m *mouse) MouseButtonPressed(b ebiten.MouseButton) bool {
	return b == ebiten.MouseButtonLeft && m.down()
}
func (m *mouse) MouseButtonJustPressed(b ebiten.MouseButton) bool {
	return m.MouseButtonPressed(b) && !m.wasDown
}
func (m *mouse) MouseButtonJustReleased(b ebiten.MouseButton) bool {
	return b == ebiten.MouseButtonLeft && m.wasDown && !m.down()
}

func TestAFormTakesItsClicksAndKeysAndSendsACommand(t *testing.T) {
	devices, now, form := new(mouse), time.Unix(1, 0), recipes.NewForm()
	uiinput.SetCursorUpdater(devices)
	t.Cleanup(func() { uiinput.SetCursorUpdater(nil) })
	var seen []string
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(recipes.Rename) })
	recipes.Rename.Observe(game.World(), func(e events.Effect[string]) { seen = append(seen, e.Data) })
	h := host.New(game, form.Over(host.Config{
		Now: func() time.Time { return now }, Devices: func() host.Devices { return devices.Devices },
		Draw: func(*host.Frame) {},
		Update: func(h *host.Host) {
			if h.Input().Pressed(host.Click) {
				seen = append(seen, "click")
			}
			if h.Input().Held(host.Left) {
				seen = append(seen, "left")
			}
		},
	}))
	screen := ebiten.NewImage(800, 600)
	press := func(key input.Key, at image.Rectangle) {
		devices.Cursor = geom.V(float64(at.Min.X+5), float64(at.Min.Y+5))
		for _, devices.Pressed = range [][]input.Key{nil, {key}, nil, nil} {
			now = now.Add(time.Second / 4)
			if err := h.Update(); err != nil {
				t.Fatal(err)
			}
			h.Draw(screen)
		}
	}
	world := image.Rect(400, 400, 500, 500)
	press(input.KeyMouseLeft, world)
	press(input.KeyMouseLeft, form.Name.GetWidget().Rect)
	form.Name.SetText("Ada")
	press(input.KeyA, world)
	press(input.KeyMouseLeft, form.OK.GetWidget().Rect)
	press(input.KeyA, world)
	if want := []string{"click", "Ada", "left"}; !slices.Equal(seen, want) {
		t.Errorf("the game saw %q, want %q", seen, want)
	}
}
