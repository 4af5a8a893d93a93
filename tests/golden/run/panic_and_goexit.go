// A recovery ends the panics begun inside the recovering frame, but never a Goexit.
package main

import (
	"fmt"
	"runtime"
)

func report(label string) { fmt.Println(label, recover()) }

func replaced() {
	defer report("after")
	defer report("replaced by")
	defer panic("second")
	panic("first")
}

func nested() {
	defer report("outer")
	defer func() {
		defer report("inner")
		panic("second")
	}()
	panic("first")
}

func inGoroutine(body func()) {
	done := make(chan bool)
	go func() {
		defer close(done)
		body()
		fmt.Println("returned")
	}()
	<-done
}

func main() {
	inGoroutine(replaced)
	inGoroutine(nested)
	inGoroutine(func() {
		defer report("last")
		defer report("during Goexit")
		defer panic("interruption")
		runtime.Goexit()
	})
	inGoroutine(func() {
		defer report("abandoned")
		defer runtime.Goexit()
		panic("lost")
	})
}
