package tiled

import (
	"math"
	"regexp"
	"strconv"

	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

type worldFile struct {
	Maps     []source.Element[worldMap]
	Patterns []source.Element[pattern]
}

type worldMap struct {
	source.Place
	File *string `json:"fileName"`
	X, Y source.Int
}

type pattern struct {
	source.Place
	Regexp                   string
	MultiplierX, MultiplierY *source.Int
	OffsetX, OffsetY         source.Int
}

// World reads the maps of a .world file.
func (ld *Loader) World(file source.Place) *source.Levels {
	levels, world := &source.Levels{}, source.Root[worldFile](file)
	add := func(m *worldMap) {
		levels.Add(m.Place, func() (l *level.Level) {
			name := m.Path(source.Need(m.Place, "fileName", m.File))
			m.Within("map", func() { l = ld.Map(ld.Open(name), point(m.X, m.Y)) })
			l.World = source.Stem(file.FileName())
			return l
		})
	}
	for m := range source.All(file, world.Maps) {
		add(m)
	}
	for p := range source.All(file, world.Patterns) {
		ld.eachMatch(p, add)
	}
	levels.Finish(file, "the world has no maps; in Tiled, add one with the World Tool")
	file.Check(ld.FindNeighbors(levels.Read))
	return levels
}

// eachMatch finds the maps beside a world whose names fit a pattern, in the order of those names.
func (ld *Loader) eachMatch(p *pattern, add func(*worldMap)) {
	expression, err := regexp.Compile(p.Regexp)
	if err != nil || expression.NumSubexp() != 2 {
		p.Failf("the pattern is %.40q; want a regular expression with two groups, for x and y", p.Regexp)
	}
	entries, err := ld.List(p.Path("."))
	p.Check(err)
	p.Check(ld.Work.Spend(len(entries) * level.CopyCost))
	coordinate := func(digits string, step *source.Int, offset source.Int) source.Int {
		n, err := strconv.ParseInt(digits, 10, 32)
		v := n*int64(source.Or(1, step)) + int64(offset)
		if err != nil || math.Abs(float64(v)) > level.MaxCoordinate {
			p.Failf("the pattern finds %.40q in a file's name, which gives no place within %g pixels of zero", digits, level.MaxCoordinate)
		}
		return source.Int(v)
	}
	for _, entry := range entries {
		// A map's backups and exported pictures match too, where the pattern leaves its end open.
		name := entry.Name()
		if found := expression.FindStringSubmatch(name); found != nil && !entry.IsDir() && mapName.MatchString(name) {
			add(&worldMap{p.Place, &name, coordinate(found[1], p.MultiplierX, p.OffsetX), coordinate(found[2], p.MultiplierY, p.OffsetY)})
		}
	}
}

var mapName = regexp.MustCompile(`(?i)^[^.].*\.(tmx|tmj|json|xml)$`)
