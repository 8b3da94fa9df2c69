package host

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/scene"
)

// Fade returns a [Config.Transition] that fades to a colour and back.
func Fade(c color.NRGBA) func(f *Frame, progress float64) {
	return func(f *Frame, progress float64) {
		veil := c
		veil.A = uint8(float64(c.A) * min(progress, 2-progress))
		f.Fill(geom.Rect{Max: f.Size}, veil)
	}
}

// Wipe returns a [Config.Transition] that draws a colour across the screen from the left, and off to the right.
func Wipe(c color.NRGBA) func(f *Frame, progress float64) {
	return func(f *Frame, progress float64) {
		f.Fill(geom.R(max(progress-1, 0)*f.Size.X, 0, min(progress, 1)*f.Size.X, f.Size.Y), c)
	}
}

// between returns how far the picture is from the start of one tick to that of another, from 0 to 1.
func (f *Frame) between(from, to int64) float64 {
	if f.World.Tick() >= to {
		return 1
	}
	return max(float64(f.World.Tick()-from)+f.Fraction, 0) / float64(max(to-from, 1))
}

// drawTransition hides all of the tick on which the level changes.
func (h *Host) drawTransition(f *Frame) {
	t, ok := scene.CurrentTransition(h.world)
	if !ok || t.Changes == t.Began {
		return
	}
	draw := h.config.Transition
	if draw == nil {
		draw = Fade(color.NRGBA{A: 0xff})
	}
	draw(f, f.between(t.Began, t.Changes)+f.between(t.Changes+1, t.Ends+1))
}

// Rooms draws a world of LDtk or Tiled, whose levels are those of package scene under the same names.
type Rooms struct {
	levels map[string]*level.Level
	tiles  map[string]*Tilemap

	shown  string   // the room of the last frame
	center geom.Vec // of the last frame or, in a scroll, where that began
}

// NewRooms is [NewTilemap] for each level. With an error it still returns Rooms, which draw all the rest.
func NewRooms(levels []*level.Level, config TilemapConfig) (r *Rooms, faults error) {
	r = &Rooms{levels: map[string]*level.Level{}, tiles: map[string]*Tilemap{}}
	for _, l := range levels {
		tiles, err := NewTilemap(l, config)
		if r.levels[l.Name], r.tiles[l.Name] = l, tiles; err != nil {
			faults = errors.Join(faults, fmt.Errorf("level %q: %w", l.Name, err))
		}
	}
	return r, faults
}

// Scroll keeps the frame's camera in the current room, and returns that room's map for
// you to draw. After a [scene.ChangeLevelAfter] into a neighbour, with no time before, it
// scrolls over from the room that was left, whose map it draws. Call it first in a frame.
// It panics if the current level is none of the rooms.
func (r *Rooms) Scroll(f *Frame) *Tilemap {
	name, camera := scene.CurrentLevel(f.World), f.Camera
	room, shown := r.levels[name], r.shown
	if room == nil {
		panic(fmt.Sprintf("host: the Rooms have no level %q; give scene.DefineLevel each level's Name", name))
	}
	r.shown = name
	t, _ := scene.CurrentTransition(f.World)
	left := r.levels[t.From]
	isLeft := func(n level.Neighbor) bool { return n.Level == left && left.TileSize == room.TileSize }
	if t.To != name || t.Changes != t.Began || !slices.ContainsFunc(room.Neighbors, isLeft) {
		camera.SetBounds(room.ProjectedBounds())
		r.center = camera.Center()
		return r.tiles[name]
	}

	pixels := left.Place.Sub(room.Place)
	offset := geom.V(float64(pixels.X)/float64(room.TileSize.X), float64(pixels.Y)/float64(room.TileSize.Y))
	within := func(bounds geom.Rect, p geom.Vec) geom.Vec {
		camera.SetBounds(bounds)
		camera.MoveTo(p)
		return camera.Center()
	}
	if shown == t.From {
		r.center = r.center.Add(offset)
	} else if shown != name { // a load has come into the middle of it
		r.center = f.Position(f.host.follower.entity)
	}
	from := within(left.ProjectedBounds().Add(offset), r.center)
	to, x := within(room.ProjectedBounds(), from), f.between(t.Began, t.Ends)
	within(geom.Rect{}, from.Lerp(to, x*x*(3-2*x)))

	behind := *camera
	behind.MoveTo(camera.Center().Sub(offset))
	r.tiles[t.From].Draw(f.Screen, &behind, f.Time)
	return r.tiles[name]
}
