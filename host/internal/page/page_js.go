package page

import (
	"flag"
	"os"
	"syscall/js"
)

// init gives the program the page's query as its flags.
func init() {
	flags := flagsOf(js.Global().Get("location").Get("search").String())
	if len(flags) > 0 {
		os.Args = append(os.Args, flags...)
		skipUnknown(flag.CommandLine, os.Args[1:], os.Exit)
	}
}

// Hidden reports whether the page is out of sight, and gets no frames.
func Hidden() bool { return js.Global().Get("document").Get("hidden").Truthy() }

func address() js.Value { return js.Global().Get("URL").New(js.Global().Get("location").Get("href")) }

// Parameter returns a value of the page's query, or "".
func Parameter(name string) string {
	if value := address().Get("searchParams").Call("get", name); value.Truthy() {
		return value.String()
	}
	return ""
}

// SetParameter changes the page's address with no reload. An empty value is left out.
func SetParameter(name, value string) {
	if Parameter(name) == value {
		return
	}
	changed := address()
	if query := changed.Get("searchParams"); value == "" {
		query.Call("delete", name)
	} else {
		query.Call("set", name, value)
	}
	replace(js.Global().Get("history").Get("state"), changed)
}

// Keep stores a text that outlasts a reload, and belongs to this tab alone.
func Keep(text string) {
	if text != Kept() {
		replace(js.ValueOf(text), address())
	}
}

// Kept returns that text, or "".
func Kept() string {
	if state := js.Global().Get("history").Get("state"); state.Type() == js.TypeString {
		return state.String()
	}
	return ""
}

func replace(state, address js.Value) {
	defer func() { _ = recover() }() // a page in a sandbox may not
	js.Global().Get("history").Call("replaceState", state, "", address)
}

// Prompt has the browser ask for a line, which opens a phone's keyboard. The page stands
// still meanwhile. ok is false if the player cancels, or the page may not ask.
func Prompt(question, text string) (answer string, ok bool) {
	if typed := js.Global().Call("prompt", question, text); typed.Type() == js.TypeString {
		return typed.String(), true
	}
	return "", false
}

// CanCopy reports whether there is a clipboard, which takes HTTPS or loopback.
func CanCopy() bool { return js.Global().Get("navigator").Get("clipboard").Truthy() }

// CopyLink copies the page's address without some parameters, and later calls done.
func CopyLink(done func(copied bool), without ...string) {
	link := address()
	for _, name := range without {
		link.Get("searchParams").Call("delete", name)
	}
	var settled js.Func
	settled = js.FuncOf(func(_ js.Value, results []js.Value) any {
		settled.Release()
		done(len(results) == 0 || results[0].IsUndefined()) // or else it is the error
		return nil
	})
	js.Global().Get("navigator").Get("clipboard").Call("writeText", link.Get("href")).Call("then", settled, settled)
}

// SaveFile gives the player a file as a download, and returns its name.
func SaveFile(name string, data []byte) (string, error) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", js.Global().Get("URL").Call("createObjectURL", js.Global().Get("Blob").New([]any{bytes})))
	link.Set("download", name)
	link.Call("click")
	return name, nil
}
