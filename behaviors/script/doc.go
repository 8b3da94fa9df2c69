// Package script is behaviour that takes many ticks, written as a list of steps.
// A run is a position in that list and a value of locals, so it is saved,
// restored and replayed like any other state.
//
// # Writing a script
//
//   - Define it: [New]. Declare what its steps need: [Steps.Use].
//   - Act: [Steps.Do]. Clean up, however the run ends: [Steps.Defer].
//   - Wait: [Steps.Sleep], [Steps.SleepFor], [Await], [Steps.Until].
//   - Run another script and wait for it: [Call]. Wait for one that is running: [AwaitRun].
//   - Do several things at once: [Steps.All], [Steps.First].
//   - Limit a wait: [Wait.Timeout], [Wait.TimeoutFor], [Wait.OnFail].
//   - Choose and repeat: [Steps.If], [Branch.Else], [Steps.While], [Steps.Forever].
//   - End early: [Steps.Require], [Run.Fail], [Run.Finish].
//   - Keep old saves loading after an edit: [Wait.Label].
//
// # Running one
//
//   - By its Go value: [Script.Start], [Handle.Cancel].
//   - From a script that it refers back to: [Named].
//   - By name: [Register], [StartByName], [StopByName], [Names].
//   - By event or command: [Start], [Stop].
//   - Look at runs: [Handle.Running], [Script.Locals], [Runs].
//   - Learn how one ended: [Ended], [Result], [Run.Outcome].
//
// For scripts of which an entity runs one at a time, see package action.
package script
