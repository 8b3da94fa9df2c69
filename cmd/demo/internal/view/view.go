// Package view is the demo's picture and controls. It reads the village and sends
// it commands, and uses only what any game can import.
//
//   - Show a village: [New], then [View.Config] for host.Run.
//   - What the keys and clicks do: controls.go. The buttons: toolbar.go.
//   - Choosing a site: placing.go. Saving: quicksave.go. Matches: online.go.
//   - The world: scene.go. The players in it: heroes.go. The panels around it: hud.go.
//   - What has happened: log.go. Notices: news.go. Sound: [View.PlayOn].
package view

import (
	"fmt"
	"image"
	"math"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host"
)

// A View shows one village.
type View struct {
	// Scripted leaves the steering to a script, also after a load or a rewind,
	// until the player first steers.
	Scripted bool
	// Online, if set, gives the items of a menu for playing with others.
	Online func() []host.MenuItem

	game  *village.Game
	world *ecs.World
	host  *host.Host // from the first Update
	icon  image.Image

	art     *art
	terrain *terrain
	tools   []tool
	news    news
	log     log
	sound   sound
	player  player

	visible []ecs.Entity
	signs   []sign
}

// New loads the art. A game that is to be in a match must have joined it.
// An error is about the level's images.
func New(game *village.Game) (v *View, err error) {
	v = &View{game: game, world: game.World()}
	v.art, err = loadArt()
	if err != nil {
		return nil, err
	}
	v.icon, err = loadImage(assets.FS(), "icon.png")
	if err != nil {
		return nil, err
	}
	v.terrain, err = newTerrain(game.Level)
	if err != nil {
		return nil, err
	}
	v.tools = v.makeTools()
	v.world.OnReplace(v.dropIntent)
	v.followNews()
	v.log.follow(game)
	return v, nil
}

// Config returns what a host needs to play the view.
func (v *View) Config() host.Config {
	// Whatever the level's tiles, a cell starts at about 32 points.
	tile := v.terrain.level.TileSize
	zoom := 32 / float64(tile.X)
	if zoom > 1 {
		zoom = math.Round(zoom)
	}
	config := host.Config{
		Title: "Tickwork", Size: image.Pt(1120, 680), Icon: v.icon, Background: night,
		Camera: host.CameraConfig{CellSize: tile, Zoom: zoom, MinZoom: zoom / 16, MaxZoom: 3 * zoom, Bounds: v.game.Level.Bounds()},
		Theme:  v.art.theme(),
		Keys:   keys(),
		Sound:  &v.sound,
		Update: v.update,
		Draw:   v.draw,
	}
	if v.game.Match != nil {
		config.Session = v.game.Match
	}
	return config
}

func (v *View) draw(f *host.Frame) {
	v.drawScene(f)
	floor := v.drawToolbar(f)
	v.drawHUD(f)

	// The view may go past the level's bottom edge, so that the toolbar hides none of it.
	bounds := v.game.Level.Bounds()
	bounds.Max.Y += (f.Size.Y - floor) * f.Scale / f.Camera.CellSize().Y
	f.Camera.SetBounds(bounds)
}

func woodText(amount int) string { return fmt.Sprintf("%d wood", amount) }
