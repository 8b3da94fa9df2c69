// Package sprite reads the sprite sheets that Aseprite exports. One file gives
// the view its frames and the simulation its clips, so the two cannot disagree.
// It does not import Ebitengine, and a server needs only the JSON.
//
//   - Read a sheet: [Load]. Read a folder of them: [LoadAll]. Decode its picture: [Sheet.Image].
//   - Make its tags clips of a world: [Sheet.DefineClips].
//   - Know what to draw: [Sheet.Playing] for an entity, [Tag.At] for a time.
//   - Find a hitbox, a pivot or a nine-patch: [Sheet.Slice], [Sheet.Slices].
package sprite
