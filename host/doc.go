// Package host plays an [engine.Game] on Ebitengine. It is the only library
// package that imports it, and nothing in it changes a game except by commands.
//
//   - Open a window: [Run], with a [Config].
//   - Play inside your own ebiten.Game: [New].
//   - Turn input into commands: [Config.Update], [Input], [Host.Submit], and [Hold] for held keys.
//   - Name and change keys: [Config.Keys], [DefaultKeys], [Input.Bind].
//   - Draw the world: [Config.Draw], [Frame], [Frame.Position], [Batch], [Sheet], [Animation], [Tilemap].
//   - Draw text and a HUD: [Frame.Printf], [Frame.Text], [Frame.WorldText], [Frame.Panel].
//   - Move the view: [Host.Follow], [Camera].
//   - Watch a recording: [Config.Playback].
//   - Test without a display: [Config.Now], [Config.Devices].
//
// # Tools
//
// Every game has an inspector on F1 and a timeline on F2, unless [Config.NoTools]
// is set. The inspector only reads, and has no hook in the game while it is closed.
// The timeline's history takes one snapshot a second.
//
// # Units
//
// The world is in cells. The screen is in pixels. Text and panels are in points,
// which look the same size on every display.
package host
