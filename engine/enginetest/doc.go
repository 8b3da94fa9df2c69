// Package enginetest helps to test a game with go test, with no window and as
// fast as its ticks run.
//
//   - Let game time pass: [Run], [RunUntil].
//   - See what happened: [Record].
//   - Pin a whole run: [CheckHash].
//   - Test an action's clean-ups: [InterruptEveryTick].
//   - Find state that would not survive a save or a rewind: [Sync].
//   - Search the game for faults, dead ends and a way to win: [Explore].
//   - Find the changes that would break players' saves: [CheckSchema].
package enginetest
