package core

import (
	"math"
	"testing"
)

func TestASlotWhoseGenerationWrapsIsRetired(t *testing.T) {
	w := NewWorld(60, 0)
	first := w.Spawn(nil)
	w.Despawn(first)
	w.entities.Generations[0] = math.MaxUint32 - 1
	last := w.Spawn(nil)
	if last != MakeHandle(0, math.MaxUint32) || !w.Despawn(last) {
		t.Fatalf("the slot's last entity is %v", last)
	}
	if next := w.Spawn(nil); next.Index() != 1 || w.Alive(first) || w.Alive(last) || w.Alive(0) {
		t.Fatalf("the slot came back: the next entity is %v", next)
	}
	if err := w.entities.checkFree(); err != nil {
		t.Fatalf("a retired slot would not load: %v", err)
	}
}

func TestLoadedSlotsThatCouldIssueAHandleTwiceAreRefused(t *testing.T) {
	live := MakeHandle(0, 1)
	for name, c := range map[string]struct {
		free     []uint32
		recorded []Handle
		ok       bool
	}{
		"sound":             {[]uint32{1}, []Handle{live}, true},
		"free and live":     {[]uint32{0}, []Handle{live}, false},
		"free twice":        {[]uint32{1, 1}, []Handle{live}, false},
		"free past the end": {[]uint32{2}, []Handle{live}, false},
		"no record":         {nil, nil, false},
		"two records":       {nil, []Handle{live, live}, false},
		"stale record":      {nil, []Handle{MakeHandle(1, 1)}, false},
	} {
		s := Slots{[]uint32{1, 2}, c.free}
		if err := s.Check(len(c.recorded), func(i int) Handle { return c.recorded[i] }); (err == nil) != c.ok {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
