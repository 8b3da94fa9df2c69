package view

import (
	"image/color"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

var seatColors = [village.MaxPlayers]color.NRGBA{
	gold,
	{R: 0x7c, G: 0xd4, B: 0xff, A: 0xff},
	{R: 0xff, G: 0x9c, B: 0xc8, A: 0xff},
	{R: 0xff, G: 0xff, B: 0xff, A: 0xff},
	{R: 0xc8, G: 0xa0, B: 0xff, A: 0xff},
	{R: 0xff, G: 0x98, B: 0x50, A: 0xff},
	{R: 0x70, G: 0xf0, B: 0xd0, A: 0xff},
	{R: 0xe0, G: 0xff, B: 0x70, A: 0xff},
}

// Followed returns the player's hero, or for a spectator the first one.
func (v *View) Followed() ecs.Entity {
	if hero := v.game.Hero(); hero != ecs.None {
		return hero
	}
	return village.Hero(v.world)
}

// markHeroes rings each hero in its seat's colour, points at the player's own, and
// names the others, off the screen too.
func (v *View) markHeroes(f *host.Frame) {
	s := village.StateOf(v.world)
	if s.Seats == [village.MaxPlayers]ecs.Entity{} {
		s.Seats[0] = s.Hero
	}
	for seat, hero := range s.Seats {
		if hero == ecs.None {
			continue
		}
		at, c := f.Position(hero), seatColors[seat]
		v.put(f, "ring", 0, host.Placement{Pos: at, Layer: layerGround, Tint: host.Tint(c)})
		if hero == v.game.Hero() {
			v.put(f, "pointer", 0, host.Placement{Pos: at.Sub(geom.V(0, 1.45)), Layer: layerSigns, Tint: host.Tint(c)})
		} else if p := village.Player.Get(v.world, hero); p != nil && (!p.Away || f.Camera.Visible().Contains(at)) {
			v.signs = append(v.signs, sign{shortName(p), at.Sub(geom.V(0, 1.8)), c, shade})
		}
	}
}

func shortName(p *village.Profile) string {
	const longest = 14
	name := p.Name
	if letters := []rune(name); len(letters) > longest {
		name = string(letters[:longest-1]) + "…"
	}
	if name = apart(name); p.Away {
		name += " (away)"
	}
	return name
}

// drawRoster lists the players of a match, with their wood.
func (v *View) drawRoster(f *host.Frame) {
	for seat, hero := range village.StateOf(v.world).Seats {
		if p := village.Player.Get(v.world, hero); p != nil {
			row := f.Place(topRight, geom.V(sideWidth, lineHeight+2))
			f.Panel(row, shade)
			f.Text(shortName(p), row.Min.Add(geom.V(8, 2)), host.TextStyle{Size: 13, Color: seatColors[seat]})
			style := v.plain(13, cream)
			style.Anchor.X = 1
			f.Text(woodText(village.Wood(v.world, hero)), geom.V(row.Max.X-8, row.Min.Y+2), style)
		}
	}
}
