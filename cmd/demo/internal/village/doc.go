// Package village holds the rules of the demo's game. It needs no display, and
// uses only what any game can import.
//
//   - Make, load or replay a game: [New], [Game].
//   - Play it with others: [Game.Join], [Player], [HeroOf].
//   - Read it: [Game.Hero], [Wood], [QuestOf], [StateOf], [Villager], [Answering], [Source], [Bell].
//   - Command the hero: those of package behaviors, and [Gather], [Demolish], [Teleport],
//     [Ring] and [AcceptQuest].
//   - Test it: [Check], [RandomCommands].
package village
