// Package events is typed events: a priority queue, listeners, and the commands
// that are a game's only input. Queued events are saved with the world.
//
// # Defining
//
//   - In a package variable: [New], with [QueuePriority] or [Singleton].
//   - From an id known at run time: [Configure], [Find].
//   - Switch a type off for a while: [Type.Disable], [Type.Enable].
//
// # Sending
//
//   - Address a payload: [Type.To], [Broadcast], [Message.WithPriority].
//   - Through the queue: [Send]. At once, with a [Result]: [Propagate].
//   - From outside the simulation: [Type.For], [Command], [Type.Match].
//   - After a delay: systems.After.
//
// # Listening
//
//   - To every event of a type: [Type.On], [Priority], [Subscription].
//   - For entities that have a component: [Handle]. Beside another plugin's handler: [AddHandler].
//   - Veto later listeners: [Event.Stop].
//   - After the listeners: [Type.AfterEach], [OnUnhandled].
//   - From a view, a sound or a log: [Type.Observe], [Effect].
//
// [MaxCascade] and [MaxNesting] stop events that cause one another without end.
package events
