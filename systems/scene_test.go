package systems_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

var (
	wall  = nav.Terrain{Stops: nav.Everything}
	water = nav.Terrain{Name: "water", Stops: nav.Walkers}
	swamp = nav.Terrain{Name: "swamp"}
	road  = nav.Terrain{Name: "road"}

	soldier = systems.Body{Speed: 4, Radius: 0.4, Weight: 1}
)

// A scene is a crowd on a map. With TICKWORK_PICTURES=FOLDER it draws itself as it runs.
type scene struct {
	*testing.T
	game  *engine.Game
	w     *ecs.World
	units []ecs.Entity
	ends  map[systems.RouteEnd]int
	paths int
	each  func() // is called after each tick
}

func kinds(w *ecs.World) {
	systems.DefineWalkerKind(w, nav.Kind{Costs: map[string]float64{"swamp": 3, "road": 0.5}})
	systems.DefineWalkerKind(w, nav.Kind{Name: "boat", Costs: map[string]float64{"water": 1}, Only: true})
	systems.DefineWalkerKind(w, nav.Kind{Name: "bird", Flies: true})
}

func newScene(t *testing.T, width, height int, walls ...nav.Footprint) *scene {
	s := &scene{T: t, game: engine.New(engine.Config{}, kinds), ends: map[systems.RouteEnd]int{}, each: func() {}}
	s.w = s.game.World()
	systems.SetMap(s.w, nav.NewMap(width, height, nil))
	s.fill(wall, walls...)
	systems.RouteEnded.On(s.w, events.Default, func(_ *ecs.World, e *events.Event[systems.RouteEnd]) { s.ends[e.Data]++ })
	systems.PathFound.On(s.w, events.Default, func(*ecs.World, *events.Event[systems.Path]) { s.paths++ })
	return s
}

func area(x, y, w, h int) nav.Footprint { return nav.Footprint{X: x, Y: y, W: w, H: h} }

func goal(x, y int) nav.Goal { return nav.To(nav.Cell{X: x, Y: y}) }

func (s *scene) fill(t nav.Terrain, areas ...nav.Footprint) {
	for _, f := range areas {
		systems.SetTerrain(s.w, f, t)
	}
}

func (s *scene) spawn(b systems.Body, at geom.Vec) ecs.Entity {
	e := s.w.Spawn(systems.Position.With(systems.At(at)), systems.Walker.With(b))
	s.units = append(s.units, e)
	return e
}

// block spawns a unit in each cell of f.
func (s *scene) block(b systems.Body, f nav.Footprint) (units []ecs.Entity) {
	for i := range f.W * f.H {
		units = append(units, s.spawn(b, nav.Cell{X: f.X + i/f.H, Y: f.Y + i%f.H}.Center()))
	}
	return units
}

func (s *scene) at(e ecs.Entity) geom.Vec {
	p, _ := systems.PointOf(s.w, e)
	return p
}

func (s *scene) body(e ecs.Entity) *systems.Body { return ecs.DirectIn(s.w, systems.Walker).Get(e) }

func (s *scene) send(to nav.Goal, units ...ecs.Entity) {
	for _, e := range units {
		systems.Travel(s.w, e, systems.Order{Goal: to})
	}
}

// shift sends each unit the same way.
func (s *scene) shift(by geom.Vec, units ...ecs.Entity) {
	for _, e := range units {
		s.send(nav.To(nav.CellAt(s.at(e).Add(by))), e)
	}
}

// step runs a tick, and fails if a unit is then in a wall.
func (s *scene) step() {
	s.Helper()
	s.game.Step()
	for _, e := range s.units {
		b, p := s.body(e), s.at(e)
		if b.Kind == "" && !systems.Grid.Get(s.w).Free(nav.FootprintOf(geom.Rect{Min: p, Max: p}.Grow(b.Radius))) {
			s.draw()
			s.Fatalf("tick %d: %v of radius %v is in a wall, at %v", s.w.Tick(), e, b.Radius, p)
		}
	}
	s.each()
	if s.w.Tick()%120 == 0 {
		s.draw()
	}
}

func (s *scene) run(d time.Duration) {
	s.Helper()
	for range systems.Ticks(s.w, d) {
		s.step()
	}
}

func (s *scene) ordered() (n int) {
	for _, e := range s.units {
		if _, ok := s.body(e).Order(); ok {
			n++
		}
	}
	return n
}

// finish wants every order to end in time, and then the crowd to come to rest.
func (s *scene) finish(limit time.Duration) {
	s.Helper()
	for start := s.w.Seconds(); s.ordered() > 0; s.step() {
		if s.w.Seconds()-start > limit.Seconds() {
			s.draw()
			s.Fatalf("after %v, %d of %d orders have not ended", limit, s.ordered(), len(s.units))
		}
	}
	s.Logf("%.1f s, %d paths, %v", s.w.Seconds(), s.paths, s.ends)
	s.run(4*time.Second + time.Second/10)
	s.draw()
	moves := 0
	cancel := systems.OnMove(s.w, func(*ecs.World, systems.Move) { moves++ })
	s.run(time.Second / 2)
	cancel()
	assert.Equal(s, moves, 0)
}

func (s *scene) wantEnds(end systems.RouteEnd, n int) {
	s.Helper()
	assert.Equal(s, s.ends, map[systems.RouteEnd]int{end: n})
}

// overlap returns the deepest, as a part of the two radii.
func (s *scene) overlap() (deepest float64) {
	for _, e := range s.units {
		for _, other := range systems.Near(s.w, s.at(e), 2*s.body(e).Radius, nil) {
			if other != e && s.body(other) != nil && s.body(e).Flies() == s.body(other).Flies() {
				deepest = max(deepest, 1-s.at(e).Dist(s.at(other))/(s.body(e).Radius+s.body(other).Radius))
			}
		}
	}
	return deepest
}

func (s *scene) draw() {
	folder := os.Getenv("TICKWORK_PICTURES")
	if folder == "" {
		return
	}
	m := systems.MapOf(s.w)
	scale := 640 / max(m.Width(), m.Height())
	canvas, shades := image.NewRGBA(image.Rect(0, 0, m.Width()*scale, m.Height()*scale)), map[nav.Terrain]color.RGBA{
		{}: {240, 240, 230, 255}, water: {150, 190, 240, 255}, swamp: {180, 210, 160, 255}, road: {230, 200, 150, 255}, wall: {70, 70, 70, 255},
	}
	for i := range m.Width() * m.Height() {
		c := image.Pt(i%m.Width(), i/m.Width())
		draw.Draw(canvas, image.Rectangle{c.Mul(scale), c.Add(image.Pt(1, 1)).Mul(scale)}, image.NewUniform(shades[m.At(nav.Cell(c))]), image.Point{}, draw.Src)
	}
	for _, e := range s.units {
		b, center := s.body(e), s.at(e).Scale(float64(scale))
		ink := color.RGBA{40, 150, 60, 255}
		if _, ordered := b.Order(); ordered {
			ink = color.RGBA{uint8(128 + 127*b.Facing.X), uint8(60 + 60*b.Facing.Y), uint8(128 - 127*b.Facing.X), 255}
		} else if b.HoldsGround {
			ink = color.RGBA{A: 255}
		}
		for r := b.Radius * float64(scale); r > b.Radius*float64(scale)-1.5; r -= 0.5 {
			for turn := 0.0; turn < 6.3; turn += 0.5 / max(r, 1) {
				p := center.Add(geom.V(r, 0).Rotate(turn))
				canvas.SetRGBA(int(p.X), int(p.Y), ink)
			}
		}
	}
	file, err := os.Create(filepath.Join(folder, fmt.Sprintf("%s-%05d.png", strings.ReplaceAll(s.Name(), "/", "-"), s.w.Tick())))
	assert.NoError(s, err)
	assert.NoError(s, png.Encode(file, canvas))
	assert.NoError(s, file.Close())
}
