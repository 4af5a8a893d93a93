// Caller, Callers, FuncForPC and Stack see inlined frames, and neither wrappers nor the runtime.
package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

type speaker interface{ speak() }
type inner struct{}
type outer struct{ inner }

func (inner) speak() { small() }
func small()         { list() }

func list() {
	counters := make([]uintptr, 16)
	frames := runtime.CallersFrames(counters[:runtime.Callers(0, counters)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "main.") {
			fmt.Println(frame.Function, filepath.Base(frame.File), frame.Line)
		} else {
			fmt.Println(frame.Function)
		}
	}
	counter, _, line, ok := runtime.Caller(1)
	fmt.Println(runtime.FuncForPC(counter).Name(), line, ok)
}

func waiter(ready, never chan bool) {
	ready <- true
	<-never
}

func main() {
	speakers := []speaker{&outer{}}
	speakers[0].speak()
	fmt.Println(runtime.FuncForPC(reflect.ValueOf(small).Pointer()).Name())
	_, _, _, ok := runtime.Caller(100)
	fmt.Println(ok, runtime.FuncForPC(1) == nil)

	ready := make(chan bool)
	go waiter(ready, make(chan bool))
	<-ready
	text, buffer := "", make([]byte, 1<<16)
	for !strings.Contains(text, "[chan receive]") {
		runtime.Gosched()
		text = string(buffer[:runtime.Stack(buffer, true)])
	}
	for _, part := range []string{"goroutine 1 [running]:\nmain.main()\n", "main.waiter(",
		"callers.go:37", "created by main.main in goroutine 1\n"} {
		fmt.Printf("%q %v\n", part, strings.Contains(text, part))
	}
}
