// FuncForPC names the caller for an address from Callers, also when the call ends its function.
package main

import (
	"fmt"
	"runtime"
	"strings"
)

func inner() { panic("stop") }

//go:noinline
func outer() { inner() }

func main() {
	defer func() {
		recover()
		counters := make([]uintptr, 16)
		for _, counter := range counters[:runtime.Callers(2, counters)] {
			name := runtime.FuncForPC(counter).Name()
			if strings.HasPrefix(name, "main.") {
				fmt.Println(name, runtime.FuncForPC(counter-1).Name() == name)
			}
		}
	}()
	outer()
}
