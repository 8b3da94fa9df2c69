// Package host plays an [engine.Game] on Ebitengine. No other part of the library
// imports that, and nothing here changes a game except by commands.
//
//   - Open a window: [Run], with a [Config].
//   - Play inside your own ebiten.Game: [New]. Go from a title into a match: [Host.Switch].
//   - Turn input into commands: [Config.Update], [Input], [Host.Submit], and [Hold] for held keys.
//   - Read sticks and local players: [Input], [Controller].
//   - Play by touch: [Frame.TouchStick], [Frame.TouchButtons], [Frame.Button].
//   - Name, change and store keys: [Config.Keys], [DefaultKeys], [KeyItem], [KeyStore].
//   - Show a title or pause screen: [Host.ShowMenu], [Config.PauseMenu], [Config.StateMenus], [Menu], [Host.CommandItem].
//   - Ask for a name or a volume: [TextItem], [ChoiceItem].
//   - Offer save slots: [Host.SaveItem], [Host.LoadItem], [SaveSlots]. Say that something has worked: [Host.ShowNotice].
//   - Draw the world: [Config.Draw], [Frame], [Frame.Position], [Frame.Glide], [Batch], [Placement], [Tilemap].
//   - Get sprites: [Art] from Aseprite's sheets, or [Sheet] and [Animation] from a grid.
//   - Draw text: [Frame.Printf], [Frame.Text], [Frame.TextIn], [Frame.Caption], [Frame.WorldText], [TextStyle].
//   - Speak the player's language: [Config.Translate], [Host.Translate], [Phrases], [LoadFont].
//   - Draw a HUD: [Frame.Place], [Frame.Row], [Frame.Card], [Frame.Button], [Frame.Image], [Frame.Bar], [Frame.Fill].
//   - Give it all a look: [Theme], [Art.NinePatch].
//   - Move the view: [Host.Follow], [Camera]. Add a minimap or a split screen: [Frame.View].
//   - Select units: [Host.Select].
//   - Add effects: [Placement], [LoadShader], [Frame.Shade], [DrawLights], [DrawFog].
//   - Show a change of level: [Config.Transition], [Rooms].
//   - Add sparks and smoke: [EmitOn], [Host.Particles], [Burst].
//   - Keep sound in step: [Config.Sound].
//   - Watch a recording: [Config.Playback].
//   - Test without a display: [Config.Now], [Config.Devices], [Host.Texts].
//
// Many of these types are declared in packages beneath this one. The comment of each names
// its fields and methods, and links to the details, as in "go doc drawing.Camera.Shake".
//
// # Tools
//
// Every game has an inspector on F1 and a timeline on F2, unless [Config.NoTools]
// is set. The inspector has no hook in the game while it is closed.
// The timeline's history takes one snapshot a second.
//
// # Units
//
// The world is in cells. The screen is in pixels. Text and panels are in points,
// which look the same size on every display.
package host
