package nav

import "slices"

// terrainPlanes is what one kind of walker makes of a map's terrain. It is mended
// row by row.
type terrainPlanes struct {
	width, height int
	rows          []string
	terrains      []Terrain
	passages      [maxTerrains + 1]passage // by the number of a terrain
	// least and most are the costs of the cells that the kind can enter, but for the grid.
	least, most float64
	counts      [maxTerrains + 1]int // of cells

	// changesWalls is set if any passage is opened or closed. Only then are there
	// planes of such cells, laid out as in a Grid.
	changesWalls   bool
	opened, closed []uint64

	// edition counts the times that all changed.
	edition int
}

func (p *terrainPlanes) number(x, y int) uint8 {
	if uint(y) < uint(len(p.rows)) {
		return byteAt(p.rows[y], x)
	}
	return 0
}

func (p *terrainPlanes) update(k *Kind, m *Map, width, height int) {
	all := width != p.width || height != p.height || !slices.Equal(p.terrains, m.terrains)
	if all {
		p.reset(k, m, width, height)
	}
	if len(k.Costs) == 0 && !p.changesWalls {
		return
	}
	for y := range height {
		if row := m.row(y); all || row != p.rows[y] {
			p.setRow(y, row)
		}
	}
	p.least, p.most = maxCost, 0
	for number, pass := range p.passages[:len(p.terrains)+1] {
		// What stops this kind is left out, so walls do not make a map uneven.
		if p.counts[number] > 0 && !pass.closed && (pass.opened || m.terrain(uint8(number)).Stops&Walkers == 0) {
			p.least, p.most = min(p.least, pass.cost), max(p.most, pass.cost)
		}
	}
	if p.most == 0 {
		p.least, p.most = 1, 1
	}
}

func (p *terrainPlanes) reset(k *Kind, m *Map, width, height int) {
	*p = terrainPlanes{
		width: width, height: height, rows: make([]string, height), terrains: slices.Clone(m.terrains),
		least: 1, most: 1, edition: p.edition + 1,
	}
	p.counts[0] = width * height
	for number := range len(m.terrains) + 1 {
		pass := k.passage(m.terrain(uint8(number)))
		p.passages[number], p.changesWalls = pass, p.changesWalls || pass.opened || pass.closed
	}
	if p.changesWalls {
		words := (width + 63) >> 6 * height
		p.opened, p.closed = make([]uint64, words), make([]uint64, words)
	}
}

func (p *terrainPlanes) setRow(y int, row string) {
	old, stride := p.rows[y], (p.width+63)>>6
	p.rows[y] = row
	for x := range p.width {
		if before, now := byteAt(old, x), byteAt(row, x); before != now {
			p.counts[before]--
			p.counts[now]++
		}
	}
	if !p.changesWalls {
		return
	}
	opened, closed := p.opened[y*stride:][:stride], p.closed[y*stride:][:stride]
	clear(opened)
	clear(closed)
	for x := range p.width {
		if pass := &p.passages[byteAt(row, x)]; pass.opened {
			opened[x>>6] |= 1 << (x & 63)
		} else if pass.closed {
			closed[x>>6] |= 1 << (x & 63)
		}
	}
}
