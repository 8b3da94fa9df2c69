// Package relay is the server of a match. It owns the clock, stamps each command
// with its sender, orders commands into ticks and sends those to every peer. It
// knows nothing of any game, so one relay serves them all. Package netplay is
// the other side, and cmd/relay a ready program.
//
//   - Run one inside a game: [Listen], [Server.URL], [Server.Close].
//   - Add one to your own HTTP server: [New].
//   - Admit only your lobby's players, or a referee: [Config.Secret], [Ticket.Sign].
//   - Run several as one, with matches that outlive their relay: [Config.Store].
//   - Watch it: [Config.Logger], [Server.Stats], and GET /healthz.
package relay
