package main

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestCostAndRadiusChooseTheHerosWay(t *testing.T) {
	marsh := writeTemp(t, "marsh.map", "type octile\nheight 7\nwidth 9\nmap\n"+
		"....@....\n....S....\n....@....\n....@....\n.........\n.........\n.........\n")
	walk := func(flags ...string) result {
		return demo("1 teleport 1 1\n2 walk 7 1", append(flags, "-headless", "-json", "-level", marsh, "-villagers", "0", "-script", "-")...)
	}
	assert.Mentions(t, walk().stdout, `"grid_length":6,"cost":6}`)
	assert.Mentions(t, walk("-cost", "S=3").stdout, `"grid_length":6,"cost":8}`)
	assert.Mentions(t, walk("-cost", "S=30").stdout, `"grid_length":9.65685`, `"cost":9.65685`)
	assert.Mentions(t, walk("-radius", "1.4").stdout, `"grid_length":12.828`, `"completed"`)
	assert.Mentions(t, walk("-cost", "swamp=3").stderr, `no cell of "swamp"`)
	same(t, walk("-cost", "S=3").stderr, "")
	for _, bad := range [][]string{{"-cost", "S"}, {"-cost", "S=0"}, {"-cost", "S=NaN"}, {"-radius", "5"}, {"-radius", "0"}} {
		same(t, walk(bad...).status, 2)
	}
}
