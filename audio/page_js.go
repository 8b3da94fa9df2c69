package audio

import "syscall/js"

func pageHidden() bool { return js.Global().Get("document").Get("hidden").Truthy() }
