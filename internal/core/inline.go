package core

// The compiler inlines only small functions, but a function literal that is called
// once may be ten times as large. So a function that wraps its body in one of those
// below is inlined whole, and so is a literal that is passed to it.
//
// There are three because the compiler will not inline a function inside itself.

// InlineLoop calls body. It is for a query's loop.
func InlineLoop(body func()) { body() }

func inlineLookup(body func()) { body() }

func inlineGet(body func()) { body() }
