// Package netplay plays a game online, on desktops and in browsers, with no
// serialization or netcode in the game.
//
// A relay (see package relay) orders the players' commands into ticks. Each peer
// runs those ticks in a confirmed game, on which all agree. It draws a predicted
// game, which runs ahead with the player's own commands and is rolled back when
// a confirmed tick differs.
//
// In the game's rules:
//
//   - List what players may send: [AllowOrders], [AllowBroadcasts].
//   - Say who may order what: [Owner], or [Authorize]. A listener asks [events.Sender].
//   - Give a player a hero, and let go of their keys: [Joined], [Left]. Find it: [OwnedBy].
//   - Know who is playing, and by what name: [Roster], [Players], [NameOf]. Play offline: [JoinAlone].
//
// In the program:
//
//   - Join or make a match: [Join], [Host], [QuickMatch], [Config]. Leave it: [Session.Close].
//   - A waiting room: [Session.Code], [Session.Room], [Session.SetReady], [Session.SetRematch].
//   - Play it in a window: set Session in host's Config. With none: [Session.Run].
//   - Play it in your own loop: [Session.Submit], [Session.Advance], [Session.Game],
//     [Session.Fraction], [Session.Offset].
//   - Tell the player: [Session.Status], [Session.Notice], [Session.Progress], [Session.Stats], [Config.OnDropped].
//   - Learn why it failed: [Session.Err], [RelayError]. Get a seat back on another machine: [Session.Key].
//   - Keep a view right through corrections: [Observe], [Session.OnCorrection], [Session.Epoch].
//   - Thousands of units: [Config.Lockstep]. Watch: [Spectator].
//   - Run the game on a server too: [Referee], [Session.End].
//   - Record a match, or hear of a desync: [Config.Record], [Config.OnDesync].
//   - Test with delay and cuts: package nettest. Carry messages another way: [Transport].
//
// docs/protocol.md follows a command through the code, from a key to another screen.
package netplay
