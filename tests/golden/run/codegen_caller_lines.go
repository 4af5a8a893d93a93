// Like calls on two branches each keep their own line, through an inlined function too.
package main

import (
	"fmt"
	"runtime"
)

//go:noinline
func report(text string) {
	_, _, line, _ := runtime.Caller(2)
	fmt.Println(text, line)
}

func note(text string) { report(text) }

//go:noinline
func choose(first bool) {
	if first {
		note("first")
	} else {
		note("second")
	}
}

func main() {
	choose(true)
	choose(false)
}
