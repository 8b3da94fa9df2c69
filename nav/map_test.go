package nav_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
)

func TestAMapRemembersEachCellAndItsCloneIsItsOwn(t *testing.T) {
	m := paint(".W#", "S..")
	clone := m.Clone()
	m.Fill(footprint(1, -4, 9, 9), road)
	assert.Equal(t, []nav.Terrain{m.At(cell(0, 1)), m.At(cell(2, 0)), m.At(cell(3, 0))}, []nav.Terrain{swamp, road, {}})
	assert.Equal(t, []nav.Terrain{clone.At(cell(1, 0)), clone.At(cell(2, 0))}, []nav.Terrain{water, wall})
	assert.Equal(t, []bool{m.Stamp() == clone.Stamp(), m.Solid().Blocked(cell(2, 0)), clone.Solid().Blocked(cell(2, 0))}, []bool{false, false, true})
	assert.NoError(t, m.Validate())
}

func TestTheSolidCellsDecideForBodiesAndRays(t *testing.T) {
	m := paint(".#")
	m.Solid().Set(cell(0, 0), true)
	m.Solid().Set(cell(1, 0), false)
	assert.Equal(t, []nav.Stops{m.At(cell(0, 0)).Stops, m.At(cell(1, 0)).Stops}, []nav.Stops{nav.Bodies | nav.Rays, nav.Walkers | nav.Sight})
}

func TestTooManyTerrainsAreRefused(t *testing.T) {
	assert.Panics(t, "255", func() {
		nav.NewMap(256, 1, func(c nav.Cell) nav.Terrain { return nav.Terrain{Name: fmt.Sprint(c.X)} })
	})
}

func TestShapesAreCutScaledAndEnclosed(t *testing.T) {
	m := nav.NewMap(4, 2, nil)
	m.SetShapes([]nav.Shape{
		{Points: []geom.Vec{{}, {X: 2}, {X: 2, Y: 2}, {X: 1, Y: 1}, {Y: 2}}},
		{Points: []geom.Vec{{}, {X: 1}, {X: 1, Y: 1}}, Line: true, OneWay: true},
	})
	before := m.Clone()
	var pieces []string
	m.Scale(geom.V(16, 8)).Enclose().Pieces(func(corners []geom.Vec, oneWay bool) { pieces = append(pieces, fmt.Sprint(corners, oneWay)) })
	assert.Equal(t, len(pieces), 3+2+4)
	assert.Equal(t, pieces[4:6], []string{"[{16 0} {16 8}] true", "[{-64 -32} {128 -32} {128 0} {-64 0}] false"})
	assert.Equal(t, []any{m.CellSize(), m.SameShapes(before), m.SameShapes(m.Clone())}, []any{geom.V(16, 8), false, true})
	assert.Panics(t, "cell size", func() { m.Scale(geom.Vec{}) })
	assert.Panics(t, "out of range", func() { m.SetShapes([]nav.Shape{{Points: []geom.Vec{{}, {X: math.NaN()}}}}) })
}

func TestSightInARoom(t *testing.T) {
	rows := []string{
		"#########",
		"#.......#",
		"#..#.W..#",
		"#.......#",
		"#########",
		".........",
	}
	picture := slices.Repeat([]string{strings.Repeat(" ", 9)}, len(rows))
	for _, c := range paint(rows...).Visible(cell(2, 2), 20, nil) {
		picture[c.Y] = picture[c.Y][:c.X] + rows[c.Y][c.X:c.X+1] + picture[c.Y][c.X+1:]
	}
	assert.Equal(t, picture, []string{
		"######   ",
		"#....    ",
		"#..#     ",
		"#....    ",
		"######   ",
		"         ",
	})
	assert.Equal(t, len(paint(rows...).Visible(cell(-1, 2), 20, nil)), 0)
	assert.Equal(t, len(nav.NewMap(40, 40, nil).Visible(cell(20, 20), 10, nil)), 317)
}

// inSight reports whether the line between two centres passes inside the diamond of
// no wall, and whether it touches one.
func inSight(m *nav.Map, a, b nav.Cell) (clear, grazes bool) {
	n := max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y)
	for i := 1; i < n; i++ {
		p := a.Center().Lerp(b.Center(), float64(i)/float64(n))
		low, high := m.At(nav.CellAt(p.Sub(geom.V(1e-9, 1e-9)))) == wall, m.At(nav.CellAt(p.Add(geom.V(1e-9, 1e-9)))) == wall
		if low && high {
			return false, false
		}
		grazes = grazes || low || high
	}
	return true, grazes
}

func TestSightIsSymmetricAndGoesInStraightLines(t *testing.T) {
	rng := rand.New(rand.NewPCG(16, 16))
	for range rounds(100) {
		walls, radius := randomGrid(rng), 12*rng.Float64()
		m := nav.NewMap(walls.Width(), walls.Height(), func(c nav.Cell) nav.Terrain { return map[bool]nav.Terrain{true: wall}[walls.Blocked(c)] })
		from := randomCell(rng, walls, 0)
		m.Fill(footprint(from.X, from.Y, 1, 1), nav.Terrain{})
		seen := map[nav.Cell]int{}
		for _, c := range m.Visible(from, radius, nil) {
			seen[c]++
		}
		for i := range 27 * 27 {
			c := cell(from.X-13+i%27, from.Y-13+i/27)
			inRange := walls.Contains(c) && c.Center().Dist(from.Center()) <= radius
			if seen[c] > 1 || seen[c] == 1 && !inRange {
				t.Fatalf("%v is listed %d times from %v", c, seen[c], from)
			}
			if !inRange || m.At(c) == wall {
				continue
			}
			clear, grazes := inSight(m, from, c)
			if sees := seen[c] == 1; sees != slices.Contains(m.Visible(c, radius, nil), from) || sees != clear && !grazes {
				t.Fatalf("%v sees %v: %v", from, c, sees)
			}
		}
	}
}
