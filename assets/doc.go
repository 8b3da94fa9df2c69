// Package assets holds the demo's art, sounds, level and building table. It needs no
// display. All is original and under the module's licence.
//
//   - Read a file: [FS], [Sounds].
//   - Load the village: [Level]. Load its sprites: [Sheet].
//   - List what can be built: [Buildings].
//   - Change the art or the village: edit art/paint and run "go generate ./assets".
//
// # Files
//
// All are generated, so edit a copy if you use Tiled.
//
//	village.tmx  the village, 48 by 32 cells, for Tiled 1.10
//	terrain.tsx  its tileset, with a terrain set for each surface
//	terrain.png  the tiles: 16 by 16 pixels, 16 to a row, with no spacing
//	sprites.png  every sprite, on one sheet so that they draw in one batch
//	atlas.json   where each sprite is on that sheet
//	village.json the same for sprite.Load: a clip or a nine-patch "village/NAME" for each sprite
//	icon.png     the window's icon
//
// # The village
//
// Tiles that block have the boolean property "solid". Objects are points at
// the centres of walkable cells, of class "hero", "villager" (with a name),
// "bell" or "tree" (with the integer property "wood"). The game draws them,
// and may block the cells of the trees and the bell without closing any way.
//
// Tiles 0 to 3 are opaque and need no edges, for levels that bring no art:
// ground, wall, thicket and water.
//
// # The atlas
//
//	{"image": "sprites.png", "sprites": {
//	  "marker": {"origin": {"x": 9, "y": 7}, "frame_ms": 80, "loop": false, "border": 0,
//	             "frames": [{"x": 1, "y": 1, "w": 18, "h": 14}, ...]},
//	  ...}}
//
// Lengths are pixels. The frames of a sprite have one size, and each shows for
// frame_ms milliseconds, which is 0 for a still. The origin, measured from a
// frame's top left, goes on the thing's position: where a character stands, or
// the centre of a cell or footprint. It is the tip of the speech bubble, and
// the top left of icons and nine-slice images. The border is the width of a
// nine-slice image's edges, and 0 for other sprites. Look sprites up by name,
// since their places on the sheet can change.
//
//	WHO/MOTION/FACING   WHO is hero or villager1 to villager6;
//	                    MOTION is idle, walk, construct or construct-end;
//	                    FACING is down, up or right (mirror it for left)
//	hut, well, hall     and hut/site, well/site, hall/site
//	tree, tree/stump, woodpile, bell, bell/ring
//	shadow              goes under a character; other sprites have their own
//	marker, alert       a click on the ground; a speech bubble with "!"
//	ring, pointer       under and over a hero; pale, so that a tint gives their colour
//	icon/NAME           wood, bell, hourglass, quest, save, load, pause or help; 16 by 16
//	ui/panel            nine-slice, for dark text
//	ui/button/STATE     nine-slice, for dark text: idle, hover, pressed or disabled
package assets
