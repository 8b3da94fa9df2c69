package core

// The compiler inlines only small functions, but a function literal that is called
// once may be ten times as large. So a function that wraps its body in one of those
// below is inlined whole.
//
// There are two because the compiler will not inline a function inside itself.

func inlineLookup(body func()) { body() }

func inlineGet(body func()) { body() }
