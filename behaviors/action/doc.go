// Package action is the action controller. An action is a script with a
// priority, and an entity performs one at a time.
//
//   - Define one: [New], with the steps of package script.
//   - Ask for it: [Action.Start], [Action.Restart]. End it: [Cancel].
//   - Ask for one that refers back to the asker: [Named].
//   - See what an entity is doing: [Current], [Action.Locals].
//   - Hear what happened: [Started], [Refused], [Ended], each with a [Report].
//   - Follow an animation: [Play], [AwaitTrigger], [SetTrigger].
package action
