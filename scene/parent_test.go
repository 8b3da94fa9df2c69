package scene_test

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// kinChain returns entities of which each is a cell right of its parent, the one before.
func kinChain(w *ecs.World, length int) []ecs.Entity {
	chain := []ecs.Entity{w.Spawn(systems.Position.With(systems.At(geom.Vec{})))}
	for i := 1; i < length; i++ {
		chain = append(chain, w.Spawn())
		scene.SetParent(w, chain[i], chain[i-1], geom.V(1, 0))
	}
	return chain
}

func kinPoint(w *ecs.World, e ecs.Entity) geom.Vec { return systems.Position.Get(w, e).Point() }

func kinDrawn(w *ecs.World, e ecs.Entity) geom.Vec {
	return systems.Position.Get(w, e).Interpolated(w, 0.5)
}

func TestAChildFollowsAtOnceAndIsNeverDrawnBehind(t *testing.T) {
	g := engine.New(engine.Config{}, scene.Parents)
	w := g.World()
	chain := kinChain(w, 3)
	g.Step()
	systems.MoveTo(w, chain[0], geom.V(0, 4))
	assert.Equal(t, []geom.Vec{kinPoint(w, chain[2]), kinDrawn(w, chain[2])}, []geom.Vec{{X: 2, Y: 4}, {X: 2, Y: 2}})
	assert.Equal(t, systems.Near(w, geom.V(2, 4), 0.1, nil), chain[2:])

	late := kinChain(w, 2)
	scene.SetParent(w, late[0], chain[0], geom.V(-2, 0))
	assert.Equal(t, []geom.Vec{kinPoint(w, late[1]), kinDrawn(w, late[1])}, []geom.Vec{{X: -1, Y: 4}, {X: -1, Y: 2}})

	systems.Teleport(w, chain[0], geom.V(50, 0))
	assert.Equal(t, kinDrawn(w, chain[2]), geom.V(52, 0))
	systems.Position.Set(w, chain[0], systems.At(geom.V(90, 0)))
	assert.Equal(t, kinDrawn(w, chain[2]), geom.V(92, 0))
}

func TestAChildFollowsAWalker(t *testing.T) {
	g := engine.New(engine.Config{}, systems.Movement, scene.Parents)
	w := g.World()
	*systems.Grid.Get(w) = *nav.NewGrid(9, 9)
	chain := kinChain(w, 2)
	systems.Teleport(w, chain[0], geom.V(1, 1))
	systems.Walker.Add(w, chain[0], systems.Body{Speed: 60})
	systems.Steer(w, chain[0], geom.V(0, 1))
	g.Step()
	assert.Equal(t, kinPoint(w, chain[1]), geom.V(2, 2))
}

func TestAChildThatIsMovedChangesItsOffsetAndOtherwiseNeverDrifts(t *testing.T) {
	w := engine.New(engine.Config{}, scene.Parents).World()
	chain := kinChain(w, 3)
	systems.MoveTo(w, chain[1], geom.V(5, 0))
	systems.MoveTo(w, chain[0], geom.V(0, 1))
	assert.Equal(t, kinPoint(w, chain[2]), geom.V(6, 1))

	want := geom.V(0.1, 0.7)
	for i := range 1000 {
		scene.SetOffset(w, chain[1], want)
		systems.MoveTo(w, chain[0], geom.V(float64(i)*1e3/7, 0.3))
	}
	systems.MoveTo(w, chain[0], geom.V(math.NaN(), 0))
	assert.Equal(t, kinPoint(w, chain[2]).Finite(), true)
	scene.SetOffset(w, chain[1], geom.V(math.NaN(), 0))
	systems.MoveTo(w, chain[0], geom.Vec{})
	offset, ok := scene.OffsetOf(w, chain[1])
	assert.Equal(t, []any{offset, ok, kinPoint(w, chain[1])}, []any{want, true, want})
}

func TestAParentWithoutAPositionOnlyOwns(t *testing.T) {
	w := engine.New(engine.Config{}, scene.Parents).World()
	squad, unit := w.Spawn(), w.Spawn(systems.Position.With(systems.At(geom.V(3, 3))))
	assert.Equal(t, scene.SetParent(w, unit, squad, geom.Vec{}), true)
	assert.Equal(t, kinPoint(w, unit), geom.V(3, 3))
	w.Despawn(squad)
	assert.Equal(t, w.Len(), 0)
}

func TestACycleIsRefusedAndChangesNothing(t *testing.T) {
	g := engine.New(engine.Config{}, scene.Parents)
	w := g.World()
	chain, gone, single := kinChain(w, 3), w.Spawn(), w.Spawn()
	w.Despawn(gone)
	before := g.Hash()
	for _, pair := range [][2]ecs.Entity{{chain[0], chain[2]}, {chain[1], chain[1]}, {single, single}, {gone, single}, {single, gone}, {single, ecs.None}} {
		assert.Equal(t, scene.SetParent(w, pair[0], pair[1], geom.Vec{}), false)
	}
	assert.Equal(t, scene.SetParent(w, single, chain[0], geom.V(math.Inf(1), 0)), false)
	assert.Equal(t, g.Hash(), before)

	bare := engine.New(engine.Config{}).World()
	assert.Equal(t, scene.ParentOf(bare, bare.Spawn()), ecs.None)
	assert.Panics(t, "scene.Parents", func() { scene.SetParent(bare, bare.Spawn(), bare.Spawn(), geom.Vec{}) })
}

func TestAChainOf20000CostsLinearTime(t *testing.T) {
	const length = 20_000
	w, moves := engine.New(engine.Config{}, scene.Parents).World(), 0
	systems.OnMove(w, func(*ecs.World, systems.Move) { moves++ })
	chain := kinChain(w, length)
	systems.MoveTo(w, chain[0], geom.V(0, 1))
	assert.Equal(t, moves, length)
	assert.Equal(t, kinPoint(w, chain[length-1]), geom.V(length-1, 1))
	w.Despawn(chain[0])
	assert.Equal(t, w.Len(), 0)
}

func TestAFamilyMovesWithoutAllocating(t *testing.T) {
	w := engine.New(engine.Config{}, scene.Parents).World()
	chain := kinChain(w, 10)
	assert.Equal(t, testing.AllocsPerRun(10, func() {
		systems.MoveTo(w, chain[0], kinPoint(w, chain[1]))
		scene.SetOffset(w, chain[5], geom.V(2, 0))
	}), 0)
}

func TestAFamilyIsDespawnedFromTheLeavesWhateverHooksDo(t *testing.T) {
	for name, c := range map[string]struct {
		hook  func(w *ecs.World, chain []ecs.Entity)
		start int
		order []int
	}{
		"nothing":            {func(*ecs.World, []ecs.Entity) {}, 0, []int{3, 2, 1, 0}},
		"frees an ancestor":  {func(w *ecs.World, c []ecs.Entity) { scene.ClearParent(w, c[1]) }, 0, []int{3, 0}},
		"despawns the root":  {func(w *ecs.World, c []ecs.Entity) { w.Despawn(c[0]) }, 3, []int{3, 2, 1, 0}},
		"despawns its elder": {func(w *ecs.World, c []ecs.Entity) { w.Despawn(c[1]) }, 0, []int{3, 2, 1, 0}},
		"joins the root":     {func(w *ecs.World, c []ecs.Entity) { scene.SetParent(w, c[2], c[0], geom.Vec{}) }, 0, []int{3, 2, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			w := engine.New(engine.Config{}, scene.Parents).World()
			chain := kinChain(w, 4)
			var order []int
			w.OnDetach(func(w *ecs.World, e ecs.Entity, component string) {
				if component != systems.Position.Name() {
					return
				}
				order = append(order, slices.Index(chain, e))
				if e == chain[3] {
					c.hook(w, chain)
				}
			})
			w.Despawn(chain[c.start])
			assert.Equal(t, order, c.order)
			assert.Equal(t, w.Len(), 4-len(order))
		})
	}
}

// A kinModel is the plain way to keep a forest: a parent and an offset for each
// child, in the order of joining.
type kinModel struct {
	Entities []ecs.Entity
	Links    []kinLink
}

type kinLink struct {
	Child, Parent ecs.Entity
	Offset        geom.Vec
}

func (m *kinModel) below(e, ancestor ecs.Entity) bool {
	return e == ancestor || slices.ContainsFunc(m.Links, func(l kinLink) bool { return l.Child == e && m.below(l.Parent, ancestor) })
}

func (m *kinModel) free(e ecs.Entity) {
	m.Links = slices.DeleteFunc(m.Links, func(l kinLink) bool { return l.Child == e })
}

func (m *kinModel) change(t *testing.T, w *ecs.World) {
	random := w.Rand()
	for len(m.Entities) < 16 {
		m.Entities = append(m.Entities, kinChain(w, 1)...)
	}
	a, b, v := m.Entities[random.IntN(16)], m.Entities[random.IntN(16)], geom.V(random.Float64(), random.Float64())
	switch random.IntN(8) {
	case 0:
		m.Entities = slices.DeleteFunc(m.Entities, func(e ecs.Entity) bool { return m.below(e, a) })
		m.Links = slices.DeleteFunc(m.Links, func(l kinLink) bool { return !slices.Contains(m.Entities, l.Child) })
		w.Despawn(a)
	case 1, 2:
		scene.ClearParent(w, a)
		m.free(a)
		systems.MoveTo(w, a, v)
	default:
		allowed := !m.below(b, a)
		assert.Equal(t, scene.SetParent(w, a, b, v), allowed)
		if allowed {
			m.free(a)
			m.Links = append(m.Links, kinLink{a, b, v})
		}
	}
}

func (m *kinModel) check(t *testing.T, w *ecs.World) {
	assert.Equal(t, w.Len(), len(m.Entities))
	children := map[ecs.Entity][]ecs.Entity{}
	for _, l := range m.Links {
		children[l.Parent] = append(children[l.Parent], l.Child)
		assert.Equal(t, scene.ParentOf(w, l.Child), l.Parent)
		assert.Equal(t, kinPoint(w, l.Child), kinPoint(w, l.Parent).Add(l.Offset))
	}
	for _, e := range m.Entities {
		assert.Equal(t, scene.Children(w, e, nil), children[e])
	}
}

func TestAFamilyAgreesWithAModelThroughSavesAndRollbacks(t *testing.T) {
	model := ecs.NewResource[kinModel]("model")
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{Duration: 5 * time.Second, New: func() *engine.Game {
		return engine.New(engine.Config{Seed: 1}, scene.Parents, func(w *ecs.World) {
			w.Use(model)
			w.AddSystem("change", func(w *ecs.World) {
				for range 3 {
					model.Get(w).change(t, w)
					model.Get(w).check(t, w)
				}
			})
		})
	}}))
}

func BenchmarkChain(b *testing.B) {
	for _, length := range []int{2000, 20_000} {
		b.Run(strconv.Itoa(length), func(b *testing.B) {
			w := engine.New(engine.Config{}, scene.Parents).World()
			for b.Loop() {
				root := kinChain(w, length)[0]
				systems.MoveTo(w, root, geom.V(0, 1))
				w.Despawn(root)
			}
		})
	}
}
