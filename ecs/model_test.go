package ecs_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// The last two kinds of component are view-only.
const (
	kinds      = 12
	savedKinds = 10
)

// A row is an entity's values, with zero for a component that it lacks.
type row [kinds]int

// A model keeps a plain map in step with a world under random changes.
type model struct {
	t          *testing.T
	rand       ecs.Rand
	game       *engine.Game
	w          *ecs.World
	components [kinds]ecs.Component[int]

	rows    map[ecs.Entity]row
	handles []ecs.Entity // dead ones too
	// busy holds the entities whose hooks are running, which hooks leave alone.
	busy  []ecs.Entity
	depth int
	heard int // attachments less detachments

	snapshot    engine.Snapshot
	snapshotted map[ecs.Entity]row
}

func newModel(t *testing.T, seed uint64) *model {
	m := &model{t: t, rand: ecs.Rand(seed), game: engine.New(engine.Config{}), rows: map[ecs.Entity]row{}}
	m.w = m.game.World()
	for i := range m.components {
		m.components[i] = ecs.NewComponent[int](fmt.Sprint(i))
		if i >= savedKinds {
			m.components[i] = ecs.NewViewComponent[int](fmt.Sprint(i))
		}
		m.w.Use(m.components[i])
	}
	meddle := func(_ *ecs.World, e ecs.Entity, _ *int) {
		m.busy = append(m.busy, e)
		m.change()
		m.busy = m.busy[:len(m.busy)-1]
	}
	m.components[0].OnAttach(m.w, meddle)
	m.components[1].OnDetach(m.w, meddle)
	m.w.OnAttach(func(*ecs.World, ecs.Entity, string) { m.heard++ })
	m.w.OnDetach(func(*ecs.World, ecs.Entity, string) { m.heard-- })
	m.spawn()
	return m
}

func (m *model) spawn() {
	var r row
	var values []ecs.Value
	for i, c := range m.components {
		if m.rand.IntN(2) == 0 {
			r[i] = 1 + m.rand.IntN(1000)
			values = append(values, c.With(r[i]))
		}
	}
	e := m.w.Spawn(values...)
	_, taken := m.rows[e]
	assert.Equal(m.t, taken, false)
	m.rows[e], m.handles = r, append(m.handles, e)
}

func (m *model) change() {
	if m.depth > 2 || len(m.handles) == 0 {
		return
	}
	m.depth++
	defer func() { m.depth-- }()
	e, i := m.handles[m.rand.IntN(len(m.handles))], m.rand.IntN(kinds)
	if slices.Contains(m.busy, e) {
		return
	}
	r, alive := m.rows[e]
	switch c := m.components[i]; m.rand.IntN(7) {
	case 0:
		m.spawn()
	case 1:
		assert.Equal(m.t, m.w.Despawn(e), alive)
		delete(m.rows, e)
	case 2, 3:
		added := c.Add(m.w, e, 5)
		assert.Equal(m.t, added, alive && r[i] == 0)
		if added {
			r[i] = 5
			m.rows[e] = r
		}
	case 4, 5:
		assert.Equal(m.t, c.Remove(m.w, e), r[i] != 0)
		r[i] = 0
		if alive {
			m.rows[e] = r
		}
	case 6:
		if r[i] != 0 {
			r[i]++
			*c.Get(m.w, e)++
			m.rows[e] = r
		}
	}
}

// query changes the world from inside a query, and checks each visit.
func (m *model) query(nest bool) {
	a, b, not := m.rand.IntN(kinds), m.rand.IntN(kinds), m.rand.IntN(kinds)
	matches := func(e ecs.Entity) bool { r := m.rows[e]; return r[a] != 0 && r[b] != 0 && r[not] == 0 }
	ahead := slices.DeleteFunc(slices.Sorted(maps.Keys(m.rows)), func(e ecs.Entity) bool { return !matches(e) })
	q := ecs.NewQuery2(m.components[a], m.components[b]).Without(m.components[not])
	assert.Equal(m.t, q.Count(m.w), len(ahead))
	q.Each(m.w, func(e ecs.Entity, x, y *int) {
		ahead = ahead[slices.IndexFunc(ahead, matches):]
		assert.Equal(m.t, e, ahead[0])
		assert.Equal(m.t, [2]int{*x, *y}, [2]int{m.rows[e][a], m.rows[e][b]})
		ahead = ahead[1:]
		for range 3 {
			m.change()
		}
		if nest && m.rand.IntN(30) == 0 {
			m.query(false)
		}
	})
	assert.Equal(m.t, slices.ContainsFunc(ahead, matches), false)
}

// replace sets the rows as a restore or a load does.
func (m *model) replace(rows map[ecs.Entity]row, keepViews bool) {
	now := m.rows
	m.rows, m.heard = map[ecs.Entity]row{}, 0
	for e, r := range rows {
		clear(r[savedKinds:])
		if keepViews {
			current := now[e]
			copy(r[savedKinds:], current[savedKinds:])
		}
		m.rows[e] = r
		m.heard += savedIn(r)
	}
}

func savedIn(r row) int {
	return len(slices.DeleteFunc(r[:savedKinds], func(v int) bool { return v == 0 }))
}

func (m *model) travel() {
	switch m.rand.IntN(4) {
	case 0:
		assert.Equal(m.t, m.game.Snapshot(&m.snapshot), nil)
		m.snapshotted = maps.Clone(m.rows)
	case 1:
		if m.snapshotted != nil {
			assert.Equal(m.t, m.game.Restore(&m.snapshot), nil)
			m.replace(m.snapshotted, true)
		}
	case 2:
		var file bytes.Buffer
		rows, hash := maps.Clone(m.rows), m.game.Hash()
		assert.Equal(m.t, m.game.Save(&file), nil)
		m.query(false)
		assert.Equal(m.t, m.game.Load(&file), nil)
		assert.Equal(m.t, m.game.Hash(), hash)
		m.replace(rows, false)
	}
}

func (m *model) compare() {
	attached := 0
	for _, e := range m.handles {
		var got row
		for i, c := range m.components {
			if value := c.Get(m.w, e); value != nil {
				got[i] = *value
			}
		}
		if want, alive := m.rows[e]; got != want || m.w.Alive(e) != alive {
			m.t.Fatalf("entity %v has %v, want %v (alive: %v)", e, got, want, alive)
		}
	}
	seen := map[ecs.Entity]row{}
	everything := donburi.NewQuery(filter.Contains())
	everything.Each(m.w.Donburi(), func(entry *donburi.Entry) {
		e := m.w.FromDonburi(entry.Entity())
		var got row
		for i, c := range m.components {
			if entry.HasComponent(c.Donburi(m.w)) {
				value := donburi.Get[int](entry, c.Donburi(m.w))
				got[i] = *value
				if value != c.Get(m.w, e) {
					m.t.Fatalf("donburi has its own copy of component %d of %v", i, e)
				}
			}
		}
		seen[e] = got
		attached += savedIn(got)
	})
	assert.Equal(m.t, maps.Equal(seen, m.rows), true)
	n := len(m.rows)
	assert.Equal(m.t, []int{m.w.Len(), m.w.Donburi().Len(), everything.Count(m.w.Donburi()), m.heard}, []int{n, n, n, attached})
}

func TestAWorldAndItsDonburiViewAgreeWithAPlainMap(t *testing.T) {
	seeds := uint64(4)
	if os.Getenv("TICKWORK_FULL") != "" {
		seeds = 100
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newModel(t, seed)
			for range 40 {
				for range 8 {
					m.spawn()
					m.change()
				}
				m.query(true)
				m.compare()
				m.travel()
				m.compare()
			}
			assert.Equal(t, len(m.w.Donburi().Archetypes()) > 512, true)
		})
	}
}
