// Package tween takes a number or a vector to another value over time, along an
// easing curve. A tween is plain data, so a save may catch it at any tick.
//
//   - Move an entity: add the plugin [Plugin], then use [Position].
//   - Tween a field of your own component: [Field]. Anything else: [New].
//   - Start one: [Property.To], [Property.By].
//   - Shape it: an [Easing], [Delay], [Yoyo], [Times], [Forever], [Rest].
//   - Stop it, or ask about it: [Handle], [Property.Of].
//   - Wait for it in a script: [Play]. Hear of its end: [Ended].
package tween
