// Package slots keeps a game's saves by name: in the user's config folder on a
// desktop, and in local storage in a browser. The calls are the same on both.
//
//   - Find the game's store: [Open], or [OpenDir] for a folder of your choice.
//   - Save and load: [Store.Save], [Store.Load].
//   - Show a list of saves: [Store.List].
//   - Keep other bytes, such as settings: [Store.Write], [Store.Read].
//   - Make room: [ErrFull], [Store.Delete].
//
// A name has 1 to 64 letters from a to z, digits, '-' and '_'. Capitals count as
// small letters. What a player types belongs in [engine.Meta.Title].
package slots
